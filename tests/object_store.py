"""The `s3` fixture: moto's S3 on loopback, with dummy credentials and metadata look-up off."""

import json
import logging
import os
import socket
from contextlib import contextmanager
from itertools import count

import pytest

_NUMBERS = count(1)


class Bucket:
    """A new, empty bucket at `url`. The environment leads s3fs to it, also in a subprocess."""

    def __init__(self, clients, monkeypatch):
        self.client, self._iam = clients
        self._monkeypatch = monkeypatch
        self.name = f"bucket-{next(_NUMBERS)}"
        self.url = f"s3://{self.name}"
        self.client.create_bucket(Bucket=self.name)

    def put(self, objects):
        for key, content in objects.items():
            self.client.put_object(Bucket=self.name, Key=key, Body=content)

    def get(self, key):
        return self.client.get_object(Bucket=self.name, Key=key)["Body"].read()

    def keys(self):
        listing = self.client.list_objects_v2(Bucket=self.name)
        return [each["Key"] for each in listing.get("Contents", [])]

    def buckets(self):
        return [each["Name"] for each in self.client.list_buckets()["Buckets"]]

    @contextmanager
    def allowing_only(self, prefix, *, listing=True):
        """Act as a user who may touch the objects under `prefix`, and create no bucket."""
        from moto import settings

        arn, user = f"arn:aws:s3:::{self.name}", f"user-{next(_NUMBERS)}"
        statements = [{"Effect": "Allow", "Action": "s3:*", "Resource": f"{arn}/{prefix}*"}]
        if listing:
            statements.append({"Effect": "Allow", "Action": "s3:ListBucket", "Resource": "*"})
        policy = json.dumps({"Version": "2012-10-17", "Statement": statements})
        self._iam.create_user(UserName=user)
        self._iam.put_user_policy(UserName=user, PolicyName="prefix", PolicyDocument=policy)
        key = self._iam.create_access_key(UserName=user)["AccessKey"]
        with self._monkeypatch.context() as patch:
            patch.setenv("AWS_ACCESS_KEY_ID", key["AccessKeyId"])
            patch.setenv("AWS_SECRET_ACCESS_KEY", key["SecretAccessKey"])
            patch.setattr(settings, "INITIAL_NO_AUTH_ACTION_COUNT", 0)
            _forget_connections()
            yield
        _forget_connections()

    @contextmanager
    def unreachable(self):
        """Lead s3fs to a port of our own on which nothing listens."""
        with socket.socket() as closed, self._monkeypatch.context() as patch:
            closed.bind(("127.0.0.1", 0))
            patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
            patch.setenv("AWS_MAX_ATTEMPTS", "1")
            _forget_connections()
            yield
        _forget_connections()


def _forget_connections():
    import s3fs

    s3fs.S3FileSystem.clear_instance_cache()


def _use_only(endpoint, patch):
    for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_S3"))]:
        patch.delenv(name)
    patch.setenv("AWS_ENDPOINT_URL", endpoint)
    patch.setenv("AWS_ACCESS_KEY_ID", "dummy")
    patch.setenv("AWS_SECRET_ACCESS_KEY", "dummy")
    patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    patch.setenv("AWS_CONFIG_FILE", os.devnull)
    patch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
    patch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="session")
def moto_server():
    pytest.importorskip("s3fs")
    boto3 = pytest.importorskip("boto3")
    server = pytest.importorskip("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server.start()
    endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    with pytest.MonkeyPatch.context() as patch:
        _use_only(endpoint, patch)
        session = boto3.Session()
        clients = [session.client(service, endpoint_url=endpoint) for service in ("s3", "iam")]
    yield endpoint, clients
    server.stop()


@pytest.fixture
def s3(moto_server, monkeypatch):
    endpoint, clients = moto_server
    _use_only(endpoint, monkeypatch)
    return Bucket(clients, monkeypatch)

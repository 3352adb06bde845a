"""Typed values as JSON, for what is kept on disk."""

import json

import msgspec

_encode = msgspec.json.Encoder().encode


def json_bytes(value: object) -> bytes:
    try:
        return _encode(value)
    except UnicodeEncodeError:
        # A log in JSON can spell half a character, which UTF-8 cannot hold.
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")

"""Open a folder that holds a dataset."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from holdem_audit.dataset.folder import Folder, open_folder
from holdem_audit.dataset.layout import DatasetError
from holdem_audit.dataset.manifest import Input, Manifest
from holdem_audit.dataset.manifest_files import latest_manifest, listed_manifest
from holdem_audit.dataset.staging import Staging, id_of
from holdem_audit.pipeline.entries import FileProblem


class Dataset(NamedTuple):
    folder: Folder
    manifest: Manifest

    @property
    def staging(self) -> Staging:
        """A kill may have left some of its files on their way in."""
        return Staging(self.folder, self.manifest.generation)

    @property
    def is_settled(self) -> bool:
        """Whether the tables are known to hold each hand once."""
        return bool(self.manifest.fingerprint)

    def stamp(self) -> str:
        return id_of([part.id for part in self.manifest.parts + self.manifest.notices])

    def problems(self) -> list[FileProblem]:
        return [problem for each in self.manifest.inputs for problem in each.problems]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Name the cause if a file is not there."""
        try:
            yield
        except FileNotFoundError as error:
            latest = latest_manifest(self.folder)
            replaced = latest is not None and latest.generation != self.manifest.generation
            cause = "an export has just replaced it; read again" if replaced else "export again"
            raise DatasetError(f"{error.filename or error} is missing; {cause}") from None


def find_dataset(folder: Folder) -> Dataset | None:
    manifest = latest_manifest(folder) or listed_manifest(folder)
    if manifest is None:
        return None
    dataset = Dataset(folder, manifest)
    return dataset if dataset.is_settled else Dataset(folder, _completed(dataset))


def open_dataset(place: str | os.PathLike[str]) -> Dataset:
    folder = open_folder(place)
    if dataset := find_dataset(folder):
        return dataset
    if not folder.names(""):
        raise FileNotFoundError(errno.ENOENT, "there is no exported dataset", folder.name)
    raise DatasetError(f"{folder.name} is not a finished export: it has no hands table")


def _completed(dataset: Dataset) -> Manifest:
    """Take from the tables what a manifest of version 1, or a lost one, does not say."""
    import pyarrow as pa
    import pyarrow.compute as pc

    from holdem_audit.dataset.stored_rows import findings_in, read_table, stored_table

    manifest, staging = dataset.manifest, dataset.staging
    choices, inputs = manifest.choices, {each.name: each for each in manifest.inputs}
    is_sampled = False
    for part in manifest.parts + manifest.notices:
        try:
            if "players" in part.sizes and not is_sampled:
                players = stored_table(staging, part, "players")
                has_equity = players["all_in_expected_net"].null_count < len(players)
                money = "float" if pa.types.is_floating(players["net"].type) else "decimal"
                choices = replace(choices, money=money, equity=has_equity)
                is_sampled = players["net"].null_count < len(players)
            findings = read_table(staging, part, "findings", "decimal")
        except FileNotFoundError:
            # Whoever needs the part says so.
            continue
        for found in findings_in(findings.filter(pc.is_null(findings["hand_key"]))):
            if found.rule != "unrecognised-file":
                continue
            name = _input_name(found.file, inputs)
            known = inputs.get(name) or Input(id_of(name), name, "", "")
            problem = FileProblem(found.file, found.line, found.message, found.severity)
            inputs[name] = replace(known, problems=(*known.problems, problem))
    by_key = {each.key: each for each in (*manifest.inputs, *inputs.values())}
    return replace(manifest, choices=choices, inputs=tuple(by_key.values()))


def _input_name(file: str, inputs: dict[str, Input]) -> str:
    """A finding may name a member of an archive."""
    name = file
    while name and name not in inputs:
        name = name.rpartition("/")[0]
    return name or file

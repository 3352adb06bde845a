"""What the paths given to a command or a function name: files of logs, and exported folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from holdem_audit.dataset.choices import Choices, Wishes
from holdem_audit.dataset.folder import open_folder
from holdem_audit.dataset.layout import DatasetError
from holdem_audit.dataset.opening import Dataset, find_dataset
from holdem_audit.pipeline.logs import Item, Log, log_in_file
from holdem_audit.pipeline.options import Options
from holdem_audit.sources.files import STDIN, Source, find_sources, locate
from holdem_audit.sources.urls import is_web, local_path, without_password


class Inputs(NamedTuple):
    """`paths` are those that could be opened; a command goes on without the `missing` ones."""

    paths: list[str]
    sources: list[Source]
    datasets: dict[str, Dataset]
    missing: list[str]
    empty: list[str]
    # Exported folders that are inside a folder of logs, and so are not read.
    passed_over: tuple[str, ...] = ()
    has_output: bool = False

    @property
    def size(self) -> int:
        weights = (part.weight for each in self.datasets.values() for part in each.manifest.parts)
        return sum(source.size for source in self.sources) + sum(weights)

    def choices(self, wishes: Wishes) -> Choices:
        """What is not wished for is as the exported folders have it."""
        remembered = [each.manifest.choices for each in self.datasets.values()]
        first, *others = [wishes.over(each) for each in remembered or [Choices()]]
        if any(each.judging() != first.judging() for each in others):
            names = " and ".join(map(without_password, self.datasets))
            raise DatasetError(f"{names} were judged by different rules; say which to apply")
        return first

    def logs(self, wishes: Wishes, options: Options) -> list[Log]:
        logs = [
            Log(sum(part.weight for part in each.manifest.parts), _items(name, each, wishes))
            for name, each in self.datasets.items()
        ]
        return logs + [log_in_file(source, options) for source in self.sources]

    def notes(self) -> Iterator[str]:
        for name in map(without_password, self.passed_over):
            yield f"{name} is an exported folder among logs, so it is left out; name it to read it"


def find_inputs(
    paths: Iterable[str],
    on_missing: Callable[[OSError], None] | None = None,
    output: str | None = None,
) -> Inputs:
    """Without `on_missing`, a path that cannot be opened raises OSError.

    The `output` of an export is no input to it, though logs may be in that folder.
    """
    inputs = Inputs([], [], {}, [], [])
    sources: dict[str, Source] = {}
    target = locate(output)[1] if output else None
    taken = {target}
    inner: list[str] = []
    for path in paths:
        try:
            found, datasets, among_logs = _at(path)
        except OSError as error:
            if on_missing is None:
                raise
            on_missing(error)
            inputs.missing.append(path)
            continue
        inputs.paths.append(path)
        inner += among_logs
        if not (found or datasets):
            inputs.empty.append(path)
        for name, dataset in datasets.items():
            if (location := locate(name)[1]) not in taken:
                taken.add(location)
                inputs.datasets[name] = dataset
                # Logs may be kept beside their own export.
                held = {(e.location, e.stamp) for e in dataset.manifest.inputs if e.stamp}
                found = [each for each in found if (each.location, each.stamp) not in held]
        for source in found:
            sources.setdefault(source.location, source)
    inputs.sources.extend(sources.values())
    return inputs._replace(
        passed_over=tuple(name for name in inner if locate(name)[1] not in taken),
        has_output=any(locate(path)[1] == target for path in inputs.paths),
    )


def _at(path: str) -> tuple[list[Source], dict[str, Dataset], list[str]]:
    """The logs and the datasets to read, and the exported folders not to.

    An export among logs was most likely made from them, and would give each hand again.
    """
    parts: list[str] = []
    found = find_sources([path], on_part=parts.append)
    # A part is in the folder of its table.
    folders = dict.fromkeys(os.path.dirname(os.path.dirname(part)) for part in parts)
    inner = [each for each in folders if each and locate(each)[1] != locate(path.rstrip("/"))[1]]
    own = [path] if _may_be_folder(path, found) else []
    names, passed_over = (own, inner) if found else (own + inner, [])
    datasets = {name: each for name in names if (each := find_dataset(open_folder(name)))}
    return found, datasets, passed_over


def _may_be_folder(path: str, found: list[Source]) -> bool:
    if (local := local_path(path)) is not None:
        return path != STDIN and os.path.isdir(local)
    is_file = [each.path for each in found] == [path]
    return not (is_file or is_web(path) or set("*?[") & set(path))


def _items(name: str, dataset: Dataset, wishes: Wishes) -> Iterator[Item]:
    # Arrow is loaded only if there is a dataset to read.
    from holdem_audit.dataset.reading import items_as_wished

    return items_as_wished(name, dataset, wishes)

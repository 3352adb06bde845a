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

    def logs(self, options: Options) -> list[Log]:
        logs = [
            Log(sum(part.weight for part in each.manifest.parts), _items(each, options))
            for each in self.datasets.values()
        ]
        return logs + [log_in_file(source, options) for source in self.sources]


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
    taken = {locate(output)[1]} if output else set()
    for path in paths:
        try:
            found = find_sources([path])
            dataset = find_dataset(open_folder(path)) if _may_be_folder(path, found) else None
        except OSError as error:
            if on_missing is None:
                raise
            on_missing(error)
            inputs.missing.append(path)
            continue
        inputs.paths.append(path)
        if dataset and (location := locate(path)[1]) not in taken:
            taken.add(location)
            inputs.datasets[path] = dataset
            # Logs may be kept beside their own export.
            held = {(each.location, each.stamp) for each in dataset.manifest.inputs if each.stamp}
            found = [each for each in found if (each.location, each.stamp) not in held]
        elif not (found or dataset):
            inputs.empty.append(path)
        for source in found:
            sources.setdefault(source.location, source)
    inputs.sources.extend(sources.values())
    return inputs


def _may_be_folder(path: str, found: list[Source]) -> bool:
    if (local := local_path(path)) is not None:
        return path != STDIN and os.path.isdir(local)
    is_file = [each.path for each in found] == [path]
    return not (is_file or is_web(path) or set("*?[") & set(path))


def _items(dataset: Dataset, options: Options) -> Iterator[Item]:
    # Arrow is loaded only if there is a dataset to read.
    from holdem_audit.dataset.reading import items_in

    return items_in(dataset, options)

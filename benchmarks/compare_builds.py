"""List what two builds find or export differently for the same logs, by kind.

    python benchmarks/compare_builds.py BEFORE LOGS... [--after FOLDER] [--equity]

BEFORE is a folder made by `pip install --no-deps --target BEFORE CHECKOUT`. It is compared with
the installed package, or with another such folder. The word `uncompiled` stands for the installed
package without its extensions. Exits with 1 if anything differs.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq
from builds import Build, without_extensions

Row: TypeAlias = dict[str, Any]
# The kind of a difference, and this case of it.
Difference: TypeAlias = tuple[str, str]

# What tells the rows of one hand apart.
KEYS = {
    "hands": (),
    "players": ("player",),
    "actions": ("seq",),
    "pots": ("pot", "board", "player"),
}
# Digests, which mean something only within one dataset.
DIGESTS = ("hand_key", "identity")
WORDING = ("severity", "player", "expected", "actual", "message")


def findings_of(build: Build, logs: list[Path]) -> dict[tuple, list[Row]]:
    report = json.loads(build.output("check", *logs, "--format", "json", "--config", "none"))
    findings = defaultdict(list)
    for each in report["findings"]:
        findings[each["rule"], f"{each['file']}:{each['line']}"].append(each)
    return findings


def finding_differences(before: dict, after: dict) -> Iterator[Difference]:
    for rule, place in sorted(before.keys() | after.keys()):
        old, new = before.get((rule, place), []), after.get((rule, place), [])
        for gone in old[len(new) :]:
            yield f"{rule}: no longer found", f"{place}: {gone['message']}"
        for found in new[len(old) :]:
            yield f"{rule}: newly found", f"{place}: {found['message']}"
        for was, now in zip(old, new, strict=False):
            for field in WORDING:
                if was[field] != now[field]:
                    yield f"{rule}: another {field}", f"{place}: {was[field]!r} -> {now[field]!r}"


def table_differences(before: Path, after: Path) -> Iterator[Difference]:
    """Hands are matched by file and line, and one that only one side has is reported once."""
    old_places, new_places = hand_places(before), hand_places(after)
    old_hands, new_hands = set(old_places.values()), set(new_places.values())
    identities = identities_by_place(before)
    kept = {identities[place] for place in old_hands & new_hands} - {None}
    for place in sorted(old_hands - new_hands):
        yield f"hands: a {'repeat' if identities[place] in kept else 'hand'} is gone", place
    yield from (("hands: a new hand", place) for place in sorted(new_hands - old_hands))
    shared = old_hands & new_hands
    for name, key in KEYS.items():
        old, new = pq.read_table(before / name), pq.read_table(after / name)
        old_rows = row_numbers(old, key, old_places, shared)
        new_rows = row_numbers(new, key, new_places, shared)
        yield from ((f"{name}: a row is gone", str(at)) for at in old_rows if at not in new_rows)
        yield from ((f"{name}: a new row", str(at)) for at in new_rows if at not in old_rows)
        both = [at for at in old_rows if at in new_rows]
        old = old.take(pa.array([old_rows[at] for at in both], pa.int64()))
        new = new.take(pa.array([new_rows[at] for at in both], pa.int64()))
        yield from column_differences(name, old, new, both)


def hand_places(dataset: Path) -> dict[str, str]:
    hands = pq.read_table(dataset / "hands", columns=["hand_key", "file", "line"]).to_pylist()
    return {each["hand_key"]: f"{each['file']}:{each['line']}" for each in hands}


def identities_by_place(dataset: Path) -> dict[str, str | None]:
    hands = pq.read_table(dataset / "hands", columns=["identity", "file", "line"]).to_pylist()
    return {f"{each['file']}:{each['line']}": each["identity"] for each in hands}


def row_numbers(
    table: pa.Table, key: tuple[str, ...], places: dict[str, str], wanted: set[str]
) -> dict[tuple, int]:
    """Rows with one key, such as hands that share a line, are told apart by their order."""
    numbers, seen = {}, Counter[tuple]()
    columns = [table[name].to_pylist() for name in ("hand_key", *key)]
    for number, (hand_key, *rest) in enumerate(zip(*columns, strict=True)):
        if (at := (places[hand_key], *rest))[0] in wanted:
            seen[at] += 1
            numbers[at if seen[at] == 1 else (*at, seen[at])] = number
    return numbers


def column_differences(
    table: str, old: pa.Table, new: pa.Table, rows: list[tuple]
) -> Iterator[Difference]:
    for name in dict.fromkeys([*old.column_names, *new.column_names]):
        if name not in new.column_names:
            yield f"{table}: a column is gone", name
        elif name not in old.column_names:
            yield f"{table}: a new column", name
        elif old[name].type != new[name].type:
            yield f"{table}: another type", f"{name}: {old[name].type} -> {new[name].type}"
        elif name not in DIGESTS and not old[name].equals(new[name]):
            for at, was, now in zip(
                rows, old[name].to_pylist(), new[name].to_pylist(), strict=True
            ):
                if was != now:
                    yield f"{table}.{name}: another value", f"{at}: {was!r} -> {now!r}"


def differences(builds: list[Build], logs: list[Path], flags: list[str]) -> Iterator[Difference]:
    yield from finding_differences(*(findings_of(build, logs) for build in builds))
    with tempfile.TemporaryDirectory() as scratch:
        datasets = [Path(scratch, "before"), Path(scratch, "after")]
        for build, dataset in zip(builds, datasets, strict=True):
            build.output("export", *logs, "-o", dataset, "--config", "none", *flags)
        yield from table_differences(*datasets)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("before", type=Path)
    parser.add_argument("logs", type=Path, nargs="+")
    parser.add_argument("--after", type=Path)
    parser.add_argument("--equity", action="store_true", help="compare the all-in columns too")
    parser.add_argument("--examples", type=int, default=3, help="to show of each kind")
    options = parser.parse_args()
    by_kind = defaultdict(list)
    with tempfile.TemporaryDirectory() as copy:
        uncompiled = options.before == Path("uncompiled")
        before = without_extensions(Path(copy)) if uncompiled else Build(options.before)
        flags = ["--equity"] * options.equity
        for kind, case in differences([before, Build(options.after)], options.logs, flags):
            by_kind[kind].append(case)
    for kind, cases in sorted(by_kind.items()):
        print(f"{len(cases):7,}  {kind}", *cases[: options.examples], sep="\n           ")
    print(f"{sum(map(len, by_kind.values())):,} differences of {len(by_kind)} kinds")
    return 1 if by_kind else 0


if __name__ == "__main__":
    sys.exit(main())

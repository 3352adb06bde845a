"""Whatever happens to the logs and the exports, each hand ever exported is in the tables once."""

import os
import random
import re
import shutil
import signal
from collections import Counter
from decimal import Decimal
from itertools import count
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from small_datasets import as_stored, hands, in_order, unordered, use_small_parts, write
from small_summaries import winamax

import holdem_audit as ha

SEEDS = range(int(os.environ.get("HOLDEM_AUDIT_HISTORIES", "4")))
OPTIONS = [
    *[{}] * 6,
    {"rules": "book"},
    {"rules": "site"},
    {"money": "float"},
    {"money": "decimal"},
    {"ignore": ["button-move"]},
    {"encoding": "utf-8"},
    {"time_zone": "Europe/Paris"},
    {"input_format": "pokerstars"},
    {"input_format": "phh"},
]
pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


class Logs:
    """A folder of logs that a careless user and a poker client keep changing."""

    def __init__(self, folder, dice):
        self.folder, self.dice = folder, dice
        self._dealt, self._names = 0, count()
        # The rest of the hand that each file is in the middle of.
        self._unwritten = {}

    def change(self):
        files = sorted(self.folder.glob("*"))
        changes = [self.append, self.append, self.edit, self.copy, self.move, self.delete]
        changes += [self.shorten, self.rewrite, self.rename_folder]
        if not files or self.dice.random() < 0.15:
            write(self._new_name(), self._new_hands())
        else:
            self.dice.choice(changes)(self.dice.choice(files))

    def append(self, file):
        text = self._unwritten.pop(file.name, "") + self._new_hands()
        cut = len(text) - self.dice.choice([0, self.dice.randrange(500)])
        self._unwritten[file.name] = text[cut:]
        write(file, _text(file) + text[:cut])

    def edit(self, file):
        old, new = self.dice.choice([("folds", "fxlds"), ("fxlds", "folds"), ("calls", "bets")])
        write(file, _text(file).replace(old, new, 1))

    def copy(self, file):
        shutil.copy(file, copy := self._new_name())
        self._unwritten[copy.name] = self._unwritten.get(file.name, "")

    def move(self, file):
        self.copy(file)
        file.unlink()

    def delete(self, file):
        file.unlink()

    def shorten(self, file):
        if len(texts := re.split("(?=PokerStars |Winamax )", _text(file))) > 2:
            write(file, "".join(texts[2:]))

    def rewrite(self, file):
        self._unwritten.pop(file.name, None)
        write(file, self._new_hands())

    def rename_folder(self, _):
        self.folder = self.folder.rename(self.folder.with_name(f"logs-{next(self._names)}"))

    def _new_hands(self):
        start, self._dealt = self._dealt, self._dealt + self.dice.randint(1, 3)
        texts = [hands(start, self._dealt)]
        if self.dice.random() < 0.5:
            # Each is an entry in one of three tournaments, and costs 5.
            ends, played = f"You finished in {start + 2}th place", f"{start}s"
            texts.append(winamax(ends, "You won 7€", number=7500 + start % 3, played=played))
        return "".join(self.dice.sample(texts, len(texts)))

    def _new_name(self):
        return self.folder / f"{self.dice.choice('abcxyz')}{next(self._names)}.txt"


def _text(file):
    return file.read_text(encoding="utf-8")


def entries_in(folder):
    """The tournament and the place of each summary that is there as far as its place."""
    summaries = (re.split("(?=Winamax )", _text(file)) for file in folder.glob("*"))
    found = (re.search(r"(?s)\((75\d\d)\).*?in (\d+)th place", e) for own in summaries for e in own)
    return {each.groups() for each in found if each}


def export_and_be_killed(step, *arguments, **options):
    if not (child := os.fork()):
        try:
            steps, replace = count(), Path.replace

            def dying(*paths):
                if next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
                return replace(*paths)

            Path.replace = dying
            ha.export(*arguments, **options)
        finally:
            os._exit(0)
    os.waitpid(child, 0)


def whole_hands(tables):
    """The key and the nets of each hand that was replayed to its end."""
    nets = {}
    for row in tables["players"]:
        if row["net"] is not None:
            nets.setdefault(row["hand_key"], []).append((row["player"], Decimal(str(row["net"]))))
    whole = (row for row in tables["hands"] if row["verdict"] in ("legal", "illegal"))
    return {row["hand_id"]: (row["hand_key"], nets.get(row["hand_key"])) for row in whole}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_hand_that_was_ever_exported_is_in_the_tables_once(seed, tmp_path, monkeypatch):
    use_small_parts(monkeypatch, 4_000)
    dice, out = random.Random(seed), tmp_path / "out"
    logs, ever, settled = Logs(tmp_path / "logs", dice), set(), {}
    entries, seen, is_restricted = set(), set(), False
    for _ in range(14):
        for _ in range(dice.randint(1, 3)):
            logs.change()
        options = dice.choice(OPTIONS)
        seen |= entries_in(logs.folder)
        is_restricted |= "input_format" in options
        if dice.random() < 0.25:
            export_and_be_killed(dice.randrange(40), logs.folder, out, **options)
            if dice.random() < 0.5:
                continue
        ha.export(logs.folder, out, **options)
        if options.get("input_format") != "phh":
            ever |= {result.hand.hand_id for result in ha.audit(logs.folder) if result.hand}
        # A file that was once given a format keeps it, which may leave its summaries unread.
        entries |= set() if is_restricted else entries_in(logs.folder)
        paid = pq.read_table(out / "tournaments", columns=["tournament_id", "cost"]).to_pylist()
        assert len(paid) == len({row["tournament_id"] for row in paid})
        counted = Counter({row["tournament_id"]: row["cost"] / 5 for row in paid})
        assert Counter(key for key, _ in entries) <= counted <= Counter(key for key, _ in seen)
        tables = as_stored(out)
        ids = Counter(row["hand_id"] for row in tables["hands"] if row["hand_id"])
        assert set(ids.values()) <= {1}
        assert ever - {None} <= set(ids)
        keys = [row["hand_key"] for row in tables["hands"]]
        assert len(set(keys)) == len(keys)
        assert {row["hand_key"] for name in tables for row in tables[name]} <= {*keys, None}
        seats = Counter((row["hand_key"], row["seat"]) for row in tables["players"])
        assert set(seats.values()) <= {1}
        now = whole_hands(tables)
        assert {key: now.get(key) for key in settled} == settled
        settled = {key: value for key, value in now.items() if value[1]}

    ha.export(logs.folder, out, money="decimal")
    assert unordered(in_order(out)) == unordered(as_stored(out))
    assert {result.hand.hand_id for result in ha.audit(out) if result.hand} >= ever - {None}

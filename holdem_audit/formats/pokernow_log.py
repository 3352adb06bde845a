"""Cut a PokerNow log into hands, each with what the rest of the log knows about it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from holdem_audit.formats.base import MAX_HAND_LINES, Record, UnreadableFileError
from holdem_audit.formats.pieces import numbered_lines
from holdem_audit.formats.pokernow_rows import ENDS, STACKS, STARTS, Layout, Row, logs_in

MAX_LOG_CHARS = 100_000_000
_EMPTY_CELLS = ' \t,;|"'
# Shorter than any row that has its time.
_SCRAP_CHARS = 20
PLAYER = re.compile(r'"(.{1,200}? @ [\w-]+)"(?![^ .)\n])')
_STAKE_CHANGE = re.compile(
    r"The game's (small blind|big blind|ante) was changed from \S+ to (\S+)\."
)
_BIG_BLIND = '" posts a big blind of '
_OWN_CARDS, _SHOWS = "Your hand is ", '" shows a '
_PLAY = re.compile(r'" (?:posts|folds|checks|calls|bets|raises|collected \S+ from pot)\b')
# One show says more about who owns the log than any number of row numbers.
_WEIGHT_OF_A_SHOW = 1 << 20


class Context(NamedTuple):
    """`lines` are the hand's, oldest first. `stakes` are those that the log last announced."""

    layout: Layout
    lines: list[int]
    at: str
    stakes: dict[str, str]
    last_big_blind: str | None
    hero: str | None
    misplaced_line: int | None


def split_log(name: str, file: str, chunks: Iterator[str]) -> Iterator[Record]:
    """The newest row comes first, so the whole file is read before its first hand."""
    lines = _filled_lines(chunks)
    for layout, rows in logs_in(lines):
        for context in _contexts(layout, list(_hands(rows))):
            first, last = min(context.lines), max(context.lines)
            # Of a hand that is too long, just enough for the reader to see that it is.
            numbers = [*range(first, min(last, first + MAX_HAND_LINES + 1)), last]
            text = "\n".join([lines.get(number, "") for number in numbers])
            yield Record(name, file, first, text, json.dumps(context))


def _filled_lines(chunks: Iterator[str]) -> dict[int, str]:
    """The lines by number. A spreadsheet may add a million empty rows, which are not kept."""
    lines: dict[int, str] = {}
    size = scraps = 0
    for number, line in numbered_lines(chunks):
        size += len(line) + 1
        if size > MAX_LOG_CHARS:
            limit = f"{MAX_LOG_CHARS:,} characters"
            raise UnreadableFileError(f"the log is longer than the limit of {limit}")
        if line.strip(_EMPTY_CELLS):
            # So many scraps in a row put their hand past its limit, with or without the rest.
            scraps = scraps + 1 if len(line) < _SCRAP_CHARS else 0
            if scraps <= MAX_HAND_LINES:
                lines[number] = line
    return lines


def _hands(rows: list[Row]) -> Iterator[list[Row]]:
    """What comes before the first hand, then each hand with what follows it up to the next."""
    hand: list[Row] = []
    ended = seated = False
    for row in rows:
        entry = row.entry
        stacks = entry.startswith(STACKS)
        # Play after the end of a hand belongs to one that has lost its first row.
        if entry.startswith(STARTS) or (stacks and seated) or (ended and _PLAY.search(entry)):
            yield hand
            hand, ended, seated = [], False, False
        hand.append(row)
        seated = seated or stacks
        ended = ended or entry.startswith(ENDS)
    yield hand


def _contexts(layout: Layout, hands: list[list[Row]]) -> Iterator[Context]:
    owners = _owners(hands)
    stakes: dict[str, str] = {}
    big_blind = None
    for rows in hands:
        texts = [row.entry for row in rows]
        seats = next((text for text in texts if text.startswith(STACKS)), "")
        if seats or any(text.startswith((STARTS, ENDS)) or _PLAY.search(text) for text in texts):
            hero = next((name for name in owners if f'"{name}"' in seats), None)
            lines = [row.line for row in rows]
            yield Context(layout, lines, rows[0].at, stakes, big_blind, hero, _misplaced(rows))
        for text in texts:
            if text.startswith("The game's") and (change := _STAKE_CHANGE.fullmatch(text)):
                stakes[change[1]] = change[2]
            elif _BIG_BLIND in text and text[-1].isdecimal():
                big_blind = text.rpartition(" ")[2]


def _misplaced(rows: list[Row]) -> int | None:
    """The line of a row that the order column puts somewhere else."""
    for before, row in pairwise(rows):
        if before.order and row.order and before.order > row.order:
            return row.line
    return None


def _owners(hands: list[list[Row]]) -> list[str]:
    """Whose cards "Your hand is" may give, likeliest first: the log never says."""
    evidence: Counter[str] = Counter()
    for rows in hands:
        own: set[str] = set()
        for before, row in pairwise(rows):
            if row.entry.startswith(_OWN_CARDS):
                own = set(row.entry.removeprefix(_OWN_CARDS).split(", "))
                evidence.update(_dealt_by_order(before, row))
            elif own and _SHOWS in row.entry:
                name, _, cards = row.entry[1:-1].rpartition(_SHOWS)
                matches = own.issuperset(cards.split(", "))
                evidence[name] += _WEIGHT_OF_A_SHOW if matches else -_WEIGHT_OF_A_SHOW
    return [name for name, weight in evidence.most_common() if weight > 0]


def _dealt_by_order(stacks: Row, own: Row) -> list[str]:
    """Each player is sent a row of cards in turn, and the numbers of the others' are skipped."""
    if not (stacks.order and own.order and stacks.entry.startswith(STACKS)):
        return []
    place = own.order - stacks.order
    return PLAYER.findall(stacks.entry)[place - 1 : place] if place > 0 else []

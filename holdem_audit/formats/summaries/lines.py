"""Read a summary line by line. Lark parses each line's outline once.

In an outline every digit is 0 and a placeholder stands for the player's name, so a list of
thousands of places has few of them.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from holdem_audit.formats.base import MAX_LINE_CHARS, Record
from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.listings import ReadSummary
from holdem_audit.formats.summaries.values import (
    read_count,
    read_moment,
    read_price,
    read_prize,
    read_prizes,
)
from holdem_audit.model.result import Severity
from holdem_audit.model.tournament import Standing
from holdem_audit.parsing.endings import UNKNOWN_HANDS, first_seat_of_play
from holdem_audit.parsing.grammars import parse_shape, plain_name
from holdem_audit.parsing.placeholders import NAME

# The text of each rule that is directly inside a line's own, and the `player`.
Said: TypeAlias = dict[str, str]
Builder: TypeAlias = Callable[[SummaryDraft, Said], None]

_OUTLINE = str.maketrans("123456789", "0" * 9)
_DIGIT = re.compile("[0-9]")


class SummaryInLines:
    """Each of `names` captures a player's name from the start of a line; the first to fit counts.

    The aliases of the grammar's top rule name `builders`. `finish` runs after the last line.
    """

    def __init__(
        self,
        site: str,
        *,
        names: tuple[str, ...],
        builders: dict[str, Builder],
        finish: Callable[[SummaryDraft], None],
    ) -> None:
        self._site, self._grammar = site, f"{site}_summary.lark"
        self._names = [re.compile(each) for each in names]
        self._builders, self._finish = _BUILDERS | builders, finish

    def read(self, record: Record) -> ReadSummary:
        draft = SummaryDraft(record, self._site)
        lines = record.text.split("\n")
        for draft.line, line in enumerate(lines, record.line):
            try:
                self._read_line(draft, line.strip())
            except ValueError as error:
                draft.complain(str(error))
        standings = draft.standings
        if standings and standings[-1].line == draft.line and not _is_last(draft):
            standings.pop()
            draft.complain("the summary is cut short here", "incomplete-hand")
        if draft.bulletin.problems and (seat := first_seat_of_play(record.text)) >= 0:
            number = record.line + record.text.count("\n", 0, seat)
            draft.bulletin.problems += ((number, "syntax", UNKNOWN_HANDS, Severity.ERROR),)
        self._finish(draft)
        return draft.to_summary()

    def _read_line(self, draft: SummaryDraft, line: str) -> None:
        parsed = self._parse(line) if 0 < len(line) <= 4 * MAX_LINE_CHARS else None
        if parsed:
            self._builders[parsed[0]](draft, parsed[1])
        elif _DIGIT.search(line):
            # Without a figure a line states no place and no money. Summaries that came by mail
            # have many such.
            draft.complain("this line is not part of the summary's format", "unknown-line")

    def _parse(self, line: str) -> tuple[str, Said] | None:
        line = line.replace(NAME, "\ufffd")
        for pattern in self._names:
            if match := pattern.match(line):
                masked = line[: match.start(1)] + NAME + line[match.end(1) :]
                if parsed := self._parse_masked(masked):
                    return parsed[0], parsed[1] | {"player": match[1]}
        return self._parse_masked(line)

    def _parse_masked(self, line: str) -> tuple[str, Said] | None:
        plan = _plan(self._grammar, line.translate(_OUTLINE))
        if plan is None:
            return None
        return plan[0], {rule: line[start:end] for rule, start, end in plan[1]}


@lru_cache(maxsize=1 << 12)
def _plan(grammar: str, outline: str) -> tuple[str, list[tuple[str, int, int]]] | None:
    """The line's statement, and where each rule's text is."""
    tree = parse_shape(grammar, outline)
    if tree is None:
        return None
    spans = []
    for child in tree.children:
        if not isinstance(child, str):
            tokens = list(child.scan_values(bool))
            start, end = (tokens[0].start_pos, tokens[-1].end_pos) if tokens else (0, 0)
            spans.append((plain_name(str(child.data)), start or 0, end or 0))
    return plain_name(str(tree.data)), spans


def _is_last(draft: SummaryDraft) -> bool:
    """Whether the list's last line, which has no line feed, is that of the last place."""
    return len(draft.standings) >= (draft.bulletin.entrants or 0) and not draft.standings[-1].prizes


def _details(draft: SummaryDraft, said: Said) -> None:
    bulletin = draft.bulletin
    draft.tournament_id = said.get("tournament", draft.tournament_id)
    draft.hero.player = said.get("player", draft.hero.player)
    bulletin.name = said.get("name", bulletin.name)
    if "buy_in" in said:
        bulletin.buy_in, bulletin.buy_in_line = read_price(said["buy_in"]), draft.line
    if "entrants" in said:
        bulletin.entrants = read_count(said["entrants"])
    if "pool" in said:
        bulletin.prize_pool, bulletin.pool_line = read_prize(said["pool"]), draft.line
    if "started" in said:
        bulletin.started_at = read_moment(said["started"])


def standing(draft: SummaryDraft, said: Said) -> None:
    listed = Standing(draft.line, said["player"], entry=read_count(said.get("entry", "")) or 1)
    if "still_in" in said:
        listed.is_out = False
    else:
        listed.place, listed.prizes = read_count(said["place"]), read_prizes(said.get("prize", ""))
        listed.prizes += (draft.ticket,) if "qualified" in said else ()
    draft.standings.append(listed)


def hero_finishes(draft: SummaryDraft, said: Said) -> None:
    _details(draft, said)
    draft.hero_finishes(read_count(said.get("place", "")))


def _kind_of_purchase(said: Said) -> str:
    return "add-on" if "add_on" in said else "rebuy"


def _purchase_price(draft: SummaryDraft, said: Said) -> None:
    price = read_price(said["price"])
    # One figure is all for the pool.
    draft.prices[_kind_of_purchase(said)] = replace(price, fee=price.fee or 0)
    draft.bulletin.has_rebuys = True


def _purchases(draft: SummaryDraft, said: Said) -> None:
    _details(draft, said)
    draft.taken[_kind_of_purchase(said)] += read_count(said["count"]) or 0


def _in_progress(draft: SummaryDraft, _: Said) -> None:
    draft.is_in_progress = True


_BUILDERS: dict[str, Builder] = {
    "details": _details,
    "standing": standing,
    "hero_finishes": hero_finishes,
    "purchase_price": _purchase_price,
    "purchases": _purchases,
    "in_progress": _in_progress,
    "note": lambda draft, said: None,
}

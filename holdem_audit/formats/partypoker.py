"""partypoker and its skins, as the client writes a hand while it is played."""

import re
from decimal import Decimal
from typing import Any

from holdem_audit.formats import partypoker_shared as shared
from holdem_audit.formats.inference.attendance import acting_order, chips_put_in, settle_attendance
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import require_every_winner, require_whole_payments
from holdem_audit.formats.partypoker_aliases import resolve_aliases
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.lines import LineParser
from holdem_audit.formats.text.statements import Details
from holdem_audit.formats.text.templates import numbered
from holdem_audit.model.events import Collect, Marker, Post, PostKind
from holdem_audit.model.money import WHOLE, Money
from holdem_audit.parsing.draft import Draft

# Tournament logs have had lines for the blinds since some time in this year.
_LAST_YEAR_WITHOUT_BLINDS = 2013
_LAST_YEAR_OF_UNMATCHED_POTS = 2021
# Jackpot tables take a flat fee that the log does not state, and that is large in a small pot.
_MOST_WITH_JACKPOT_FEE = Decimal(25)
# The small blind of a limit game is half the small bet, except at 15/30.
_UNEVEN_SMALL_BLINDS = {15 * WHOLE: 10 * WHOLE}
_JOINED = re.compile(
    r"( is sitting out| does not show cards\.| the table\.|(?: with |\])[A-Za-z ,]+\.)(?=[^\s.])"
)
_888_STAKES = r".*\s+.* - \*\*\* \d"


def _game_line(
    title: str,
    month: str,
    day: int,
    clock: tuple[int, ...],
    zone: str,
    year: int,
    low: Price | None = None,
    high: Price | None = None,
    code: str | None = None,
    tournament_id: str | None = None,
) -> Details:
    fields = shared.game_fields(title) | {
        "played_at": shared.played_at(month, day, clock, zone, year),
        # A tracker's copy of a tournament hand has no number for it.
        "tournament_id": tournament_id or ("unnumbered" if title.startswith("Tourney") else None),
        "currency": code or (high and high[1]),
    }
    if low and high and fields["game"] == "short-deck":
        fields |= {"ante": low[0], "big_blind": low[0]}
    elif low and high:
        fields |= {"small_blind": low[0], "big_blind": high[0]}
    return Details(0, fields)


def _level_line(small: Money, big: Money, ante: Money | None = None) -> Details:
    return Details(0, {"small_blind": small, "big_blind": big, "ante": ante})


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    if _leaves_out_blinds(draft):
        _post_implied_blinds(draft)
    shared.restate_remarks(draft)
    resolve_aliases(draft)
    settle_attendance(draft)
    require_whole_payments(draft)
    require_every_winner(draft)
    rules = draft.fields.get("house_rules", ())
    if _may_leave_out_unmatched_bet(draft):
        rules += (("unreturned_bet", "either"),)
    if (draft.fields.get("table") or "").startswith("Jackpot"):
        rules += (("unstated_rake_percent", _MOST_WITH_JACKPOT_FEE),)
    draft.fields["house_rules"] = rules


def _may_leave_out_unmatched_bet(draft: Draft) -> bool:
    """At a showdown an unmatched bet is won as a side pot, but newer logs have no line for it."""
    pots = [event.pot for event in draft.events if type(event) is Collect]
    if not pots or None in pots:
        return False
    played_at = draft.fields.get("played_at")
    return not any(pots) or bool(played_at and played_at.year > _LAST_YEAR_OF_UNMATCHED_POTS)


def _leaves_out_blinds(draft: Draft) -> bool:
    fields = draft.fields
    return (
        bool(fields.get("tournament_id") and fields.get("big_blind") and fields.get("played_at"))
        and fields["played_at"].year <= _LAST_YEAR_WITHOUT_BLINDS
        and not any(type(event) is Post and event.kind != "ante" for event in draft.events)
    )


def _post_implied_blinds(draft: Draft) -> None:
    """The level's line stands for both blinds, which the two players after the button post."""
    fields, events = draft.fields, draft.events
    deal = next((e for e in events if type(e) is Marker and e.kind == "deal"), None)
    played = {*acting_order(events), *(event.player for event in events if type(event) is Post)}
    button, big = fields.get("button") or 0, fields["big_blind"]
    seats = [seat for seat in draft.seats if seat.player in played or draft.problems]
    seats.sort(key=lambda seat: (seat.number <= button, seat.number))
    if deal is None or len(seats) < 2:
        return
    small = fields["small_blind"] or _UNEVEN_SMALL_BLINDS.get(big, big // 2)
    blinds: list[tuple[PostKind, Money]] = [("small-blind", small), ("big-blind", big)]
    if any(type(event) is shared.NoSmallBlind for event in events):
        del blinds[0]
    elif len(seats) == 2:
        seats.reverse()
    start, posts = events.index(deal), []
    for seat, (kind, blind) in zip(seats, blinds, strict=False):
        amount = min(blind, seat.stack - chips_put_in(draft, seat.player, start))
        if amount > 0:
            posts.append(Post(deal.line, seat.player, kind, amount))
    events[start:start] = posts


class _ClientFormat(TextFormat):
    def parse(self, text: str, first_line: int, parser: LineParser | None = None) -> list[Any]:
        """The Mac client, which writes "seat" in lower case, joins some lines together."""
        if "\nseat" not in text:
            return super().parse(text, first_line, parser)
        pieces = [
            (number, piece)
            for number, line in enumerate(text.split("\n"), first_line)
            for piece in (line if ":" in line else _JOINED.sub("\\1\n", line)).split("\n")
        ]
        statements = super().parse("\n".join(piece for _, piece in pieces), 0, parser)
        return [numbered(each, pieces[each.line][0], None) for each in statements]


FORMATS = (
    _ClientFormat(
        name="partypoker",
        family="partypoker",
        site="partypoker",
        grammar="partypoker.lark",
        opening=rf"{shared.BANNER}(?!{shared.EXPORT_TITLE}|{_888_STAKES})",
        landmark=rf"{shared.TABLE_LINE}\s+Seat \d+ is the button\s+.*\s+[Ss]eat ?\d",
        in_landmark="is the button",
        landmark_offset=2,
        seat=shared.SEAT,
        before_name=shared.BEFORE_NAME,
        builders=shared.BUILDERS | {"game_line": _game_line, "level_line": _level_line},
        notation=shared.NOTATION,
        finish=_finish,
        ends_with_summary=False,
    ),
)

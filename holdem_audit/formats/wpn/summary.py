"""Read WPN's summary of a tournament, which is JSON in the Open Tournament Summary format."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal

import msgspec
from msgspec import Struct

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.pages import SummaryPage
from holdem_audit.model.money import money_from_decimal
from holdem_audit.model.tournament import Price, Standing, Sum

_ZERO = Decimal(0)
_NETWORK = re.compile(r"winning|americas|black ?chip|\bacr\b|\bwpn\b", re.IGNORECASE)


class _Finish(Struct):
    player_name: str
    finish_position: int | None = None
    still_playing: bool | None = None
    prize: Decimal | None = None
    ticket_value: Decimal | None = None


class _Summary(Struct):
    tournament_number: str | int
    tournament_finishes_and_winnings: list[_Finish]
    site_name: str = ""
    network_name: str = ""
    tournament_name: str | None = None
    start_date_utc: str | None = None
    currency: str | None = None
    buyin_amount: Decimal | None = None
    fee_amount: Decimal | None = None
    bounty_value_amount: Decimal | None = None
    bounty_fee_amount: Decimal | None = None
    rebuy_cost: Decimal | None = None
    add_on_cost: Decimal | None = None
    prize_pool: Decimal | None = None
    player_count: int | None = None


def _cut(text: str) -> Iterator[tuple[int, int, str]]:
    """Files may have been joined."""
    starts = [0, *(each.end() for each in re.finditer(r"\}\s*(?=\{)", text))]
    return ((start, end, "") for start, end in zip(starts, [*starts[1:], len(text)], strict=True))


def _fill(draft: SummaryDraft) -> None:
    try:
        said = msgspec.json.decode(draft.record.text.encode(errors="replace"), type=_Summary)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the summary cannot be read: {error}") from None
    bulletin, names = draft.bulletin, f"{said.network_name} {said.site_name}".strip()
    is_wpn = not names or _NETWORK.search(names)
    draft.site = "wpn" if is_wpn else (said.site_name or names).lower()
    unit = said.currency or ("USD" if is_wpn else None)
    draft.tournament_id = str(said.tournament_number).removeprefix("T#")
    bulletin.name, bulletin.entrants = said.tournament_name, said.player_count
    if said.start_date_utc:
        moment = datetime.fromisoformat(said.start_date_utc)
        bulletin.started_at = (
            moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        )
    if said.buyin_amount is not None:
        fee = _units(said.fee_amount) + _units(said.bounty_fee_amount)
        bounty = _units(said.bounty_value_amount)
        bulletin.buy_in = Price(_units(said.buyin_amount) + bounty + fee, fee, bounty, unit)
    bulletin.has_rebuys = bool(said.rebuy_cost or said.add_on_cost)
    if said.prize_pool is not None:
        bulletin.prize_pool = Sum(_units(said.prize_pool), unit)
    _list_finishes(draft, said.tournament_finishes_and_winnings, unit)
    # The room gives the guarantee as the pool, so the prizes need not add up to it.
    draft.is_in_progress = True


def _list_finishes(draft: SummaryDraft, finishes: list[_Finish], unit: str | None) -> None:
    """The room writes the file when the hero goes out, and ranks those who play on with no prize.

    So a player is known to be out only at or below a place that was paid.
    """
    is_marked = any(each.still_playing for each in finishes)
    is_paid = False
    for each in sorted(finishes, key=lambda each: each.finish_position or 0):
        won = (Sum(_units(each.prize), unit), Sum(_units(each.ticket_value), unit, is_ticket=True))
        prizes = tuple(prize for prize in won if prize.amount)
        is_paid |= bool(prizes)
        is_out = not each.still_playing if is_marked else is_paid or None
        place = each.finish_position if 0 < (each.finish_position or 0) < 10**9 else None
        draft.standings.append(Standing(draft.line, each.player_name, place, prizes, is_out))


def _units(amount: Decimal | None) -> int:
    return money_from_decimal(amount or _ZERO)


FORMAT = SummaryPage("wpn", _cut, _fill)

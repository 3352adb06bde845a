"""Read Run It Once's hands."""

from datetime import UTC, datetime
from typing import Final

from holdem_audit.formats.inference.chips import chips_put_in, stack_of
from holdem_audit.formats.inference.unfinished import doubt_last_total, doubt_last_winnings
from holdem_audit.formats.runitonce import LISTING
from holdem_audit.model.events import Action, Claim, Collect, HouseMoney, PotTotal, Remark
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.format import TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.stars_style import AFTER_SEATS, SEAT, table_line
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

# "Raises to" gives the chips added in February and April 2019, and the total from June.
_TOTALS_SINCE: Final = datetime(2019, 6, 1, tzinfo=UTC)


def _header(line: Line) -> Details:
    game, structure = read_title(line.text("title"))
    tournament = line.optional_text("tournament")
    fields = {
        "site": "runitonce",
        "hand_id": line.text("hand_id"),
        "played_at": read_time(line.integers("time"), line.text("zone")),
        "game": game,
        "structure": structure,
        "tournament_id": tournament,
        "currency": None if tournament else line.currency("high"),
    }
    details, low, high = Details(line.number, fields), line.money("low"), line.money("high")
    if "Cub3d" in line.text("kind"):
        # The header may give the same stakes at every level, so the posts decide.
        details.claims = (Claim("stakes", low), Claim("stakes", high))
    else:
        details.fields["small_blind"], details.fields["big_blind"] = low, high
    return details


def _pot_total(line: Line) -> PotTotal:
    """The listed pots are before rake, and without the splash."""
    stated = PotTotal(line.number, line.money("total"), line.money("rake"))
    listed = line.amounts("pot_list")
    stated.claims = tuple([Claim("pot-size", amount) for amount in listed])
    return stated


def _finish(draft: Draft) -> None:
    played_at = draft.fields.get("played_at")
    if played_at is not None and played_at.tzinfo and played_at < _TOTALS_SINCE:
        _read_raises_as_added(draft)
    _pass_over_all_in_checks(draft)
    doubt_last_total(draft)
    _pay_splash_once(draft)
    _restate_pots(draft)
    doubt_last_winnings(draft)


def _read_raises_as_added(draft: Draft) -> None:
    for event in draft.events:
        if isinstance(event, Action) and event.to is not None:
            event.amount, event.to = event.to, None


def _pass_over_all_in_checks(draft: Draft) -> None:
    """When the betting is over, the log may still have everyone check each street."""
    for index, event in enumerate(draft.events):
        if not isinstance(event, Action) or event.kind != "check":
            continue
        if chips_put_in(draft, event.player, index) == stack_of(draft, event.player):
            draft.events[index] = Remark(event.line, event.player, "news", claims=(Claim("check"),))


def _restate_pots(draft: Draft) -> None:
    """The log lists a side pot even if it is empty, and only one even if there are more."""
    if any(isinstance(each, Collect) and (each.pot or 0) > 1 for each in draft.events):
        return
    for event in draft.events:
        if isinstance(event, PotTotal):
            pots = [claim.amount or 0 for claim in event.claims if claim.kind == "pot-size"]
            if len(pots) == 2 and pots[1] and pots[0] > (event.rake or 0):
                event.pots = (pots[0] + _splash(draft) - (event.rake or 0), pots[1])


def _splash(draft: Draft) -> Money:
    return sum([each.amount for each in draft.events if isinstance(each, HouseMoney)])


def _pay_splash_once(draft: Draft) -> None:
    """The splash goes with the main pot, but a side pot's line may count it again."""
    splash = _splash(draft)
    payments = [each for each in draft.events if isinstance(each, Collect)]
    of_side_pots = [each for each in payments if each.pot and each.amount > splash]
    stated = next((each for each in draft.events if isinstance(each, PotTotal)), None)
    if not (splash and of_side_pots) or stated is None:
        return
    excess = sum([each.amount for each in payments]) + (stated.rake or 0) - (stated.total or 0)
    if excess == splash * len(of_side_pots):
        for payment in of_side_pots:
            payment.claims += (Claim("winnings", payment.amount),)
            payment.amount, payment.inferred = payment.amount - splash, True


FORMATS = (
    TextFormat(
        LISTING,
        opening=r"Run It Once Poker Hand #",
        landmark=r"Table ID '.*is the button",
        in_landmark="is the button",
        seat=SEAT,
        after_seats=AFTER_SEATS,
        builders={"header": _header, "table_line": table_line, "pot_total": _pot_total},
        finish=_finish,
    ),
)

"""Read Full Tilt's summary of a tournament."""

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.lines import Said, SummaryInLines
from holdem_audit.formats.summaries.values import FREE, read_count, read_price
from holdem_audit.model.tournament import Price, Sum

_ENTRY = r"(?: [(\[](?:Entry )?#?\d+[)\]])?"
# A Matrix is four matches at once. Each has a summary and a share of the buy-in, as has the
# ranking over all four.
_OVERALL = "overall"


def _header(draft: SummaryDraft, said: Said) -> None:
    draft.tournament_id, draft.bulletin.name = said["tournament"], said.get("name")
    title = f"{said.get('name')} {said.get('game')}"
    draft.bulletin.part = said.get("match", _OVERALL if "Matrix" in title else "")
    # Players may leave with a share of the pool, so the list is never all of it.
    draft.is_in_progress = "cashout" in title.lower()


def _bounty(draft: SummaryDraft, said: Said) -> None:
    draft.prices["knockout"] = read_price(said["price"])
    draft.bulletin.has_bounties = True


def _knockouts(draft: SummaryDraft, said: Said) -> None:
    won = draft.prices.get("knockout", Price(None)).times(read_count(said["count"]) or 0)
    draft.hero.player, draft.hero.bounties = said["player"], (Sum(won.total, won.unit),)


def _seats(draft: SummaryDraft, _: Said) -> None:
    draft.awards_seats = True


def _finish(draft: SummaryDraft) -> None:
    # In a Double Chance the second stack is a rebuy without a price.
    draft.charge_hero(FREE)
    draft.hero.bounties = draft.hero.bounties or ()
    if draft.bulletin.part not in ("", _OVERALL):
        for each in (draft.hero, *draft.standings):
            each.place = None


FORMAT = SummaryInLines(
    "fulltilt",
    names=(
        rf"\d+: ([^,]+?){_ENTRY}(?:,|$)",
        rf"Still Playing - (.+?){_ENTRY}$",
        rf"(.{{1,60}}?){_ENTRY} (?:finished in|performed|received) \d",
    ),
    builders={"header": _header, "bounty": _bounty, "knockouts": _knockouts, "seats": _seats},
    finish=_finish,
)

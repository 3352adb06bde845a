"""Read Winamax's summary of one entry in a tournament."""

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.lines import Said, SummaryInLines
from holdem_audit.formats.summaries.values import read_prizes, read_sum
from holdem_audit.model.tournament import Price, Sum


def _played(draft: SummaryDraft, said: Said) -> None:
    """Each re-entry has a summary of its own, and only this tells it from a copy."""
    draft.bulletin.part = f"played {said.get('duration', '')}"


def _won(draft: SummaryDraft, said: Said) -> None:
    # Unknown, unless the line can be read.
    draft.hero.prizes = (Sum(None),)
    draft.hero.prizes = read_prizes(said.get("prize", "")) + read_prizes(said.get("more", ""))
    if "bounty" in said:
        draft.hero.bounties = (read_sum(said["bounty"]),)


def _finish(draft: SummaryDraft) -> None:
    hero = draft.hero
    draft.charge_hero(Price(None))
    if hero.place and not draft.bulletin.problems:
        hero.bounties = hero.bounties or ()
        # A winner always gets something, though it may be a seat that is not mentioned.
        if hero.prizes is None and hero.place > 1:
            hero.prizes = ()


FORMAT = SummaryInLines(
    "winamax",
    names=(r"Player : (.+)",),
    builders={"played": _played, "won": _won},
    finish=_finish,
)

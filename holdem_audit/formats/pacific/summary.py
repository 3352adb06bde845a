"""Read 888's summary of one entry in a tournament."""

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.lines import Said, SummaryInLines, hero_finishes
from holdem_audit.formats.summaries.values import read_prizes
from holdem_audit.model.tournament import Price


def _result(draft: SummaryDraft, said: Said) -> None:
    """Two entries of one player cannot end in the same place."""
    hero_finishes(draft, said)
    draft.bulletin.part = f"place {draft.hero.place}"
    draft.hero.prizes = read_prizes(said.get("prize", ""))


FORMAT = SummaryInLines(
    "888",
    names=(r"(.{1,60}?) (?:finished|performed) \d",),
    builders={"result": _result},
    finish=lambda draft: draft.charge_hero(Price(None)),
)

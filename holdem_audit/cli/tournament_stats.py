"""`holdem-audit stats --tournaments`."""

from collections.abc import Sequence

from holdem_audit.analysis.period import Period
from holdem_audit.analysis.tournament_totals import TournamentTotals
from holdem_audit.cli.console import fail, tell
from holdem_audit.dataset.opening import Dataset
from holdem_audit.dataset.reading import tournaments_in, tournaments_played
from holdem_audit.reports import tournaments as report


def tournament_stats(
    dataset: Dataset,
    by: Sequence[str],
    players: Sequence[str],
    *,
    everyone: bool,
    period: Period,
    layout: str,
    top: int,
) -> str:
    for problem in dataset.problems():
        tell(f"{problem.file}:{problem.line}: unrecognised-file: {problem.text}")
    totals = TournamentTotals(
        lambda: tournaments_in(dataset),
        by,
        players,
        everyone=everyone,
        period=period,
        played=() if players else tournaments_played(dataset),
    )
    for name in sorted(set(players) - totals.seen):
        tell(f"no player is named {name!r}")
    if not (totals.by_currency or totals.outside_period or players):
        fail("no result of a tournament was found; most rooms give them only in their summaries")
    if layout == "json":
        return report.tournaments_as_json(totals)
    if layout == "csv":
        return report.tournaments_as_csv(totals)
    return report.tournaments_as_text(totals, top)

"""`holdem-audit stats`."""

from enum import StrEnum
from typing import Annotated

import typer

from holdem_audit.cli import options as shared
from holdem_audit.cli.console import COULD_NOT_RUN, Progress, fail, tell, write
from holdem_audit.cli.settings import Settings, with_settings
from holdem_audit.dataset.export import Running, as_dataset

_GROUPINGS = ("player", "stake", "position", "game", "site")


class Layout(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


@with_settings(without=("select", "ignore"))
def stats(
    settings: Settings,
    paths: shared.Paths,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="A row for each player (the default), stake, position, game or site. Combine "
            "them with commas. Rows that are not by player count the hero, if the logs have one.",
        ),
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Count only this player. Repeat it for several."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="Count every player, not only the hero.")
    ] = False,
    min_hands: Annotated[
        int, typer.Option(metavar="N", min=1, help="Leave out rows with fewer hands.")
    ] = 1,
    top: Annotated[
        int, typer.Option(metavar="N", min=0, help="The most rows in a text table; 0 shows all.")
    ] = 25,
    equity: Annotated[
        bool, typer.Option("--equity", help="Add all-in expected winnings, which takes longer.")
    ] = False,
    fairness: Annotated[
        bool,
        typer.Option("--fairness", help="Test whether the deal is fair. It implies --equity."),
    ] = False,
    layout: Annotated[
        Layout, typer.Option("--format", metavar="FORMAT", help="text, json or csv.")
    ] = Layout.TEXT,
) -> None:
    """Show winnings and playing statistics, and test the deal.

    A PATH may also be a folder written by `export`. A repeated hand counts once, and chips and
    each currency are kept apart.
    """
    from holdem_audit.analysis.fairness.report import Fairness
    from holdem_audit.analysis.summary import Summary
    from holdem_audit.dataset.reading import facts_of
    from holdem_audit.reports.statistics import Counts, as_csv, as_json, as_text

    inputs = shared.open_inputs(paths)
    if inputs.missing and not (inputs.sources or inputs.datasets):
        raise typer.Exit(COULD_NOT_RUN)
    wishes = settings.wishes._replace(equity=equity or fairness or None)
    groupings = shared.chosen("by", by, _GROUPINGS) or ("player",)
    summary = Summary(groupings, player or (), everyone=everyone)
    counts, tests, without_equity = Counts(), Fairness() if fairness else None, 0
    with (
        Progress("Counting", inputs.size) as progress,
        as_dataset(inputs, wishes, Running(settings.jobs, on_progress=progress.reach)) as dataset,
    ):
        for problem in dataset.problems():
            tell(f"{problem.file}:{problem.line}: unrecognised-file: {problem.text}")
        for facts in facts_of(dataset):
            counts.hands += 1
            counts.illegal += not facts.is_legal
            without_equity += facts.players[0].all_in_expected_net is None
            summary.add(facts)
            if tests:
                tests.add(facts)
    counts.repeated = sum(part.repeats for part in dataset.manifest.parts)
    counts.without_outcome = dataset.manifest.verdicts().total() - counts.hands
    if wishes.equity and without_equity:
        tell(f"{without_equity:,} hands have no equity or text; export their logs with --equity")
    if not counts.hands:
        fail(
            "no hand could be replayed to its end"
            if counts.without_outcome
            else "no hand was found"
        )
    for name in summary.unseen_players():
        tell(f"no player is named {name!r}")
    rows, report = summary.rows(min_hands), tests.report() if tests else None
    pieces = {
        Layout.TEXT: as_text(counts, rows, report, top, summary.heroes_only),
        Layout.JSON: as_json(counts, rows, report),
        Layout.CSV: as_csv(rows, report),
    }
    for piece in pieces[layout]:
        write(piece)
    if inputs.missing:
        raise typer.Exit(COULD_NOT_RUN)

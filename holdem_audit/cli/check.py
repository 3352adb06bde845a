"""`holdem-audit check`."""

import io
import sys
from typing import Annotated, Protocol

import typer

from holdem_audit.cli import options as shared
from holdem_audit.cli.console import COULD_NOT_RUN, FOUND_ERRORS, Progress, fail, paint, write
from holdem_audit.cli.options import CheckFormat
from holdem_audit.cli.settings import Settings, with_settings
from holdem_audit.pipeline.driver import audit_batches
from holdem_audit.reports.outcome import Outcome, every_outcome, notable_outcomes
from holdem_audit.reports.tally import Tally
from holdem_audit.reports.text import TextReport


class Report(Protocol):
    def add(self, outcome: Outcome) -> None: ...

    def finish(self) -> None: ...


@with_settings()
def check(
    settings: Settings,
    paths: shared.Paths,
    layout: Annotated[
        CheckFormat | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="text (the default), json, junit (a test per hand) or github (annotations).",
        ),
    ] = None,
    strict: Annotated[
        bool | None,
        typer.Option("--strict/--no-strict", help="Let warnings fail the run too."),
    ] = None,
    max_per_rule: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="Show only the first N findings of each rule; all are counted."
        ),
    ] = None,
) -> None:
    """Replay every hand and report each broken rule.

    Exits 0 if there is no error, 1 if there is one, and 2 if it could not run: bad usage, a
    missing path, or no hand found.
    """
    settings = settings.overridden(strict=strict, format=layout, max_per_rule=max_per_rule)
    inputs = shared.open_inputs(paths)
    options, layout = settings.options(inputs, with_ledger=False), CheckFormat(settings.format)
    logs = inputs.logs(settings.wishes, options)
    if inputs.missing and not logs and layout in (CheckFormat.TEXT, CheckFormat.GITHUB):
        raise typer.Exit(COULD_NOT_RUN)
    terms = settings.terms(inputs, options)
    tally = Tally(strict=settings.strict, max_per_rule=settings.max_per_rule, terms=terms)
    digest = every_outcome if layout is CheckFormat.JUNIT else notable_outcomes
    report = _report(layout, tally)
    with Progress("Checking", inputs.size) as progress:
        for batch, across, items in audit_batches(
            logs, options, digest, jobs=settings.jobs, on_progress=progress.reach
        ):
            tally.count(batch)
            for outcome in batch.with_findings(across, items):
                report.add(outcome)
    report.finish()
    if not tally.hands:
        fail("no hand was found")
    raise typer.Exit(COULD_NOT_RUN if inputs.missing else FOUND_ERRORS if tally.failed else 0)


def _report(layout: CheckFormat, tally: Tally) -> Report:
    if layout is CheckFormat.JSON:
        from holdem_audit.reports.json_report import JsonReport

        return JsonReport(tally, write)
    if layout is CheckFormat.JUNIT:
        from holdem_audit.reports.junit import JunitReport

        return JunitReport(tally, write)
    if layout is CheckFormat.GITHUB:
        from holdem_audit.reports.github import GithubReport

        if isinstance(sys.stdout, io.TextIOWrapper):
            # The runner reads UTF-8, on Windows too.
            sys.stdout.reconfigure(encoding="utf-8")
        return GithubReport(tally, write)
    if sys.stdout.isatty():
        return TextReport(tally, write, paint)
    return TextReport(tally, sys.stdout.write)

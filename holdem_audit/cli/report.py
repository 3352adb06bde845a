"""`holdem-audit report`."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from holdem_audit.cli import options as shared
from holdem_audit.cli.console import COULD_NOT_RUN, Progress, fail, tell, write
from holdem_audit.cli.output_file import STDOUT, is_input, open_output, output_exists
from holdem_audit.cli.settings import Settings, with_settings
from holdem_audit.dataset.choices import Choices
from holdem_audit.dataset.export import Running, as_dataset
from holdem_audit.pipeline.driver import audit_batches
from holdem_audit.pipeline.logs import Log
from holdem_audit.reports.assurance import assurance_lines
from holdem_audit.reports.escaping import visible
from holdem_audit.sources.files import locate
from holdem_audit.sources.urls import local_path, without_password

_PROFILES = {"site": "each room's own rules", "book": "the book"}


@with_settings()
def report(
    settings: Settings,
    paths: shared.Paths,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE.html",
            help="The file or URL to write, or - for standard output.",
        ),
    ],
    title: Annotated[str, typer.Option(metavar="TEXT", help="The heading.")] = "Hand history audit",
    max_per_rule: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="List the first N findings of each rule."),
    ] = 100,
    equity: Annotated[
        bool, typer.Option(help="Work out each all-in's expectation. It is quicker without.")
    ] = True,
) -> None:
    """Write the audit as one HTML file to send to someone.

    It has the verdicts, a list of findings to filter, a replayer, winnings against all-in
    expectation and tests of the deal. Exits 0 once it is written, whatever the verdicts.
    """
    from holdem_audit.dataset.reading import facts_of, items_in
    from holdem_audit.reports.dossier import Dossier, digest
    from holdem_audit.reports.html_report import render_report

    inputs = shared.open_inputs(paths)
    if output != STDOUT and (local := local_path(output)):
        _check_target(Path(local))
    if is_input(output, inputs.sources) and not output.lower().endswith((".html", ".htm")):
        fail(f"{without_password(output)} is among the logs; write somewhere else")
    if output_exists(output) and inputs.missing:
        fail(f"some input is missing, so {without_password(output)} was left as it is")
    # An earlier report in the folder of logs is not one of them.
    place = None if output == STDOUT else locate(output)[1]
    inputs = inputs._replace(sources=[each for each in inputs.sources if each.location != place])
    options, wishes = settings.options(inputs), settings.wishes._replace(equity=equity)
    dossier = Dossier(options, max_per_rule, equity)
    with ExitStack() as stack:
        with Progress("Counting", inputs.size) as progress:
            running = Running(settings.jobs, on_progress=progress.reach)
            dataset = stack.enter_context(as_dataset(inputs, wishes, running))
            for facts in facts_of(dataset):
                dossier.count(facts)
        # A stream cannot be read twice, so the logs' records are taken from the dataset too.
        logs = [Log(inputs.size, items_in(dataset, every_record=bool(inputs.sources)))]
        work = partial(digest, max_per_rule)
        with Progress("Auditing", inputs.size) as progress:
            for audited in audit_batches(
                logs, options, work, jobs=settings.jobs, on_progress=progress.reach
            ):
                dossier.add(audited)
    if not dossier.tally.hands:
        for listing in dossier.listed:
            tell(str(listing.finding))
        fail("no hand was found, so no report was written")
    choices = inputs.choices(wishes)
    judged_by = _PROFILES.get(choices.rules, f"the rules of {choices.rules}")
    omissions = _omissions(choices, [without_password(path) for path in inputs.missing])
    if settings.file:
        omissions.insert(0, f"Settings were taken from {settings.file}.")
    page = render_report(dossier, title=title, judged_by=judged_by, omissions=omissions)
    with open_output(output) as stream:
        stream.write(page.encode())
    if output != STDOUT:
        tally, terms = dossier.tally, settings.terms(inputs, options)
        lines = [*terms.sentences(), *assurance_lines(tally.owed, tally.unverified), str(tally)]
        lines.append(f"Wrote {without_password(output)}")
        write("".join(f"{visible(line)}\n" for line in lines))
    raise typer.Exit(COULD_NOT_RUN if inputs.missing else 0)


def _check_target(target: Path) -> None:
    """Refuse before the work is done, and never write over a log."""
    if target.is_dir():
        fail(f"{target} is a folder; name a file, such as {target / 'report.html'}")
    if (
        target.is_file()
        and target.stat().st_size
        and target.suffix.lower() not in (".html", ".htm")
    ):
        fail(f"{target} exists and is not an HTML file, so it was left as it is")


def _omissions(choices: Choices, missing: list[str]) -> list[str]:
    lists = {
        "These paths could not be opened": missing,
        "Only these rules were applied": choices.select,
        "These rules were not applied": choices.ignore,
    }
    return [f"{lead}: {', '.join(names)}." for lead, names in lists.items() if names]

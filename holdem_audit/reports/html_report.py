"""One HTML file that needs nothing else: no network, and no other file."""

import base64
import hashlib
import os
from collections.abc import Iterable
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from holdem_audit.model.result import UNVERIFIED, Severity, Verdict
from holdem_audit.reports.assurance import in_unit
from holdem_audit.reports.dossier import Counts, Dossier
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import counted
from holdem_audit.rules.catalogue import RULES

MAX_FILES = 100
MAX_CREDITORS = 100
_SCRIPTS = ("uPlot.iife.min.js", "replayer.js", "findings.js", "charts.js")
_STYLES = ("uPlot.min.css", "report.css")
_MEANINGS = {
    Verdict.LEGAL: "Replayed to the end with no error",
    Verdict.ILLEGAL: "Breaks a rule",
    Verdict.UNREADABLE: "Could not be parsed",
    Verdict.INCOMPLETE: "Cut short or cancelled, or the log lacks what a replay needs",
    Verdict.UNSUPPORTED: "Another game, such as stud or draw",
}


def render_report(dossier: Dossier, *, title: str, judged_by: str, omissions: list[str]) -> str:
    """`omissions` are sentences on what the run itself left out."""
    licence = f"/*\n{_asset('uPlot.LICENSE')}*/"
    script = "\n".join([licence, *map(_asset, _SCRIPTS)])
    by_rule = dossier.tally.by_rule()
    unlisted = sum(count.omitted for count in by_rule)
    listed = sorted(dossier.listed, key=lambda each: list(Severity).index(each.finding.severity))
    curves, fairness = dossier.winnings.curves(), dossier.fairness.report()
    tests = [test for test in fairness.tests if test.p_value is not None]
    data = {
        "findings": [listing.entry for listing in listed],
        "hands": dossier.exhibits,
        "unlisted": unlisted,
        "equity": dossier.equity,
        "rules": {each.rule: RULES[each.rule].explanation for each in by_rule},
        "curves": [
            {"unit": visible(curve.unit), "columns": _rounded(*zip(*curve.points, strict=True))}
            for curve in curves
        ],
        "tests": [
            {"labels": test.labels, "columns": _rounded(test.observed, test.expected)}
            for test in tests
        ],
    }
    template = _environment(_common_folder(dossier.files)).get_template("report.html")
    return template.render(
        title=title,
        scope=_scope(dossier, judged_by),
        tally=dossier.tally,
        verdicts=[verdict for verdict in Verdict if dossier.tally.verdicts[verdict]],
        meanings=_MEANINGS,
        rules=RULES,
        by_rule=by_rule,
        by_room=_worst_first(dossier.rooms),
        by_file=_worst_first(dossier.files)[:MAX_FILES],
        creditors=_most_owed(dossier),
        unverified=UNVERIFIED,
        listed=listed,
        curves=curves,
        equity=dossier.equity,
        fairness=fairness,
        tests=tests,
        untested=[test for test in fairness.tests if test.p_value is None],
        left_out=omissions + _left_out(dossier, unlisted),
        version=version("holdem-audit"),
        data=data,
        style=Markup("\n".join(map(_asset, _STYLES))),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files("holdem_audit.reports.page").joinpath(name).read_text(encoding="utf-8")


def _environment(folder: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "number": "{:,}".format,
        "signed": lambda amount: f"{amount:+z,.2f}".removesuffix(".00"),
        "in_unit": in_unit,
        "share": _share,
        "p_value": _p_value,
        "short": lambda file: file.removeprefix(folder),
    }
    return environment


def _common_folder(names: Iterable[str]) -> str:
    """Empty, or with its closing separator."""
    start = os.path.commonprefix(list(names))  # noqa: RUF071
    return start[: max(start.rfind("/"), start.rfind(os.sep)) + 1]


def _share(count: int, whole: int) -> str:
    """Never rounds a few faults away to 0%, or the rest up to 100%."""
    if not count:
        return ""
    text = f"{count / whole:.1%}"
    if count == whole:
        return "100%"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(text, text)


def _p_value(value: float) -> str:
    return "< 0.0001" if value < 0.0001 else f"{value:.2g}"


def _rounded(*columns: Any) -> list[list[float]]:
    return [[round(float(value), 2) for value in column] for column in columns]


def _worst_first(counts: dict[str, Counts]) -> list[tuple[str, Counts]]:
    def faults(each: Counts) -> tuple[int, int, int]:
        errors = each.verdicts[Verdict.ILLEGAL] + each.verdicts[Verdict.UNREADABLE]
        return errors, each.findings, each.verdicts.total()

    return sorted(counts.items(), key=lambda item: faults(item[1]), reverse=True)


def _most_owed(dossier: Dossier) -> list[tuple[tuple[str, str, str], int]]:
    """Money before chips, and in each unit the largest debt first."""
    ranked = sorted(dossier.creditors.items(), key=lambda each: (each[0][0], -each[1], each[0]))
    return ranked[:MAX_CREDITORS]


def _scope(dossier: Dossier, judged_by: str) -> list[str]:
    scope = [counted(len(dossier.files), "file"), f"judged by {judged_by}"]
    if days := dossier.days:
        scope.insert(1, "played " + " to ".join(dict.fromkeys(map(str, (min(days), max(days))))))
    return scope


def _left_out(dossier: Dossier, unlisted: int) -> list[str]:
    limit, curves = dossier.tally.max_per_rule, dossier.winnings.left_out
    cut = ", ".join(f"{c.omitted:,} {c.rule}" for c in dossier.tally.by_rule() if c.omitted)
    more_files = max(0, len(dossier.files) - MAX_FILES)
    more_creditors = max(0, len(dossier.creditors) - MAX_CREDITORS)
    sentences = [
        (
            unlisted,
            f"The list holds the first {limit:,} findings of each rule. It leaves out {cut}. "
            "`holdem-audit check` prints them all.",
        ),
        (
            dossier.without_exhibit,
            f"{counted(dossier.without_exhibit, 'listed finding')} cannot be opened in the "
            "replayer, to keep this file small. `holdem-audit show` replays any hand.",
        ),
        (
            more_files,
            f"The table of files has the {MAX_FILES} with the most errors and findings, and "
            f"leaves out {more_files:,} more.",
        ),
        (
            more_creditors,
            f"The table of what is owed leaves out {more_creditors:,} more players, who are in "
            "its total. `holdem-audit export` gives them all.",
        ),
        (not dossier.equity, "All-ins were not compared with their equity."),
        (curves, f"Winnings are drawn for those with the most hands, and not for {curves:,} more."),
    ]
    always = "Hands without a finding are counted, but their text is not included."
    return [*(sentence for count, sentence in sentences if count), always]

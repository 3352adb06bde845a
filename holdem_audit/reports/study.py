"""The part of the HTML report that counts each hand once: winnings, fairness and leads."""

from typing import Any

from holdem_audit.analysis.fairness.report import Fairness
from holdem_audit.analysis.screening.leads import CAVEAT
from holdem_audit.analysis.starting_hands import GRID, StartingHands
from holdem_audit.analysis.tournament_totals import TournamentTotals
from holdem_audit.analysis.winnings import Curve, Winnings
from holdem_audit.dataset.opening import Dataset
from holdem_audit.dataset.reading import facts_of, tournaments_in, tournaments_played
from holdem_audit.dataset.screening import screen_dataset
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import counted
from holdem_audit.reports.tournaments import section_of

MAX_LEADS = 50


class Study:
    def __init__(self, dataset: Dataset) -> None:
        self._winnings, self._starting_hands, fairness = Winnings(), StartingHands(), Fairness()
        for facts in facts_of(dataset):
            self._winnings.add(facts)
            self._starting_hands.add(facts)
            fairness.add(facts)
        self._curves, self._fairness = self._winnings.curves(), fairness.report()
        self._tests = [test for test in self._fairness.tests if test.p_value is not None]
        self._screening = screen_dataset(dataset)
        self._leads = self._screening.leads[:MAX_LEADS]
        played = tournaments_played(dataset)
        totals = TournamentTotals(lambda: tournaments_in(dataset), played=played)
        self._tournaments = section_of(totals)

    @property
    def lead_keys(self) -> set[str]:
        return {key for lead in self._leads for key in lead.hand_keys}

    def for_script(self) -> dict[str, Any]:
        return {
            "curves": [_as_lines(curve) for curve in self._curves],
            "tests": [
                {"labels": test.labels, "columns": [*map(_rounded, (test.observed, test.expected))]}
                for test in self._tests
            ],
        }

    def for_template(self) -> dict[str, Any]:
        return {
            "curves": self._curves,
            "grid": GRID,
            "starting_hands": self._starting_hands,
            "fairness": self._fairness,
            "tests": self._tests,
            "untested": [test for test in self._fairness.tests if test.p_value is None],
            "screening": self._screening,
            "leads": self._leads,
            "caveat": CAVEAT,
            "tournaments": self._tournaments,
        }

    def left_out(self) -> list[str]:
        sentences = []
        if curves := self._winnings.left_out:
            sentences.append(
                f"Winnings are drawn for those with the most hands, and not for {curves:,} more."
            )
        if (leads := len(self._screening.leads) - MAX_LEADS) > 0:
            sentences.append(f"`holdem-audit screen` gives {counted(leads, 'weaker lead')} more.")
        return sentences


def _as_lines(curve: Curve) -> dict[str, Any]:
    hands, net, expected, net_bb, expected_bb, showdown, showdown_bb = zip(
        *curve.points, strict=True
    )
    return {
        "unit": visible(curve.unit),
        "hands": hands,
        "money": [*map(_rounded, (net, expected, showdown))],
        "blinds": [*map(_rounded, (net_bb, expected_bb, showdown_bb))],
    }


def _rounded(column: Any) -> list[float]:
    return [round(float(value), 2) for value in column]

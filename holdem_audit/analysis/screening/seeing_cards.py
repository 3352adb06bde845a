"""Does a player act on cards that they should not know?

An honest decision depends on the player's own cards and on the betting, so among spots that are
alike in those, it tells little of the opponent's cards. Luck does not come into it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from holdem_audit.analysis.screening.census import Census
from holdem_audit.analysis.screening.leads import Kind
from holdem_audit.analysis.screening.play import BET, CALL, FOLD, Play
from holdem_audit.analysis.screening.roster import NOBODY
from holdem_audit.analysis.screening.showdowns import TESTS as SHOWDOWN_TESTS
from holdem_audit.analysis.screening.showdowns import Showdowns, showdowns_in
from holdem_audit.analysis.screening.signals import Findings, Signal, strongest
from holdem_audit.analysis.screening.significance import CONTRAST, compare, contrast_tail
from holdem_audit.analysis.screening.tally import Tally
from holdem_audit.engine.scores import Numbers
from holdem_audit.model.games import PREFLOP, RIVER

# The player's own hand is put in a grade. Opponents are measured against the grade and not the
# hand, or a slightly better hand would explain both the decision and their being behind.
_GRADES = np.array([20, 35, 45, 53, 60, 66, 72, 77, 81, 85, 88, 91, 93.5, 96, 98]) / 100
_YARDSTICKS = (np.append(0, _GRADES) + np.append(_GRADES, 1)) / 2
# A hand below this is worth bluffing, whatever the player holds.
_WEAK = 0.45
_PRICES = (0.27, 0.36)
_LEAST_DECISIONS = 30
# Situations are alike within this step of the log odds that the opponents are weak.
_OUTLOOK_STEP = 0.6
_GRADES_POOLED = 2
_PRIOR_DECISIONS = 10
_SITUATION = ["is_late", "is_facing", "grade", "opponents", "pressure", "temper", "street"]


class _Test(NamedTuple):
    """Reading opponents is skill, so the test grants the odds `allowance`; a lead needs `least`."""

    condition: str
    deed: str
    allowance: float
    least: float


_TESTS = (
    # Players who have not acted have given nothing away.
    _Test("not is_late", "Before the flop and any raise, {} entered the pot", 1.25, 2),
    _Test("is_late", "After the flop, {} put chips in", 1.6, 3.5),
    _Test("is_late and is_facing", "Facing a bet after the flop, {} played on", 2.5, 5),
    _Test("is_late and not is_facing", "With the chance after the flop, {} bet", 1.6, 3.5),
    _Test(f"street == {RIVER}", "On the river, {} put chips in", 1.8, 4),
    _Test(f"street == {RIVER} and is_facing", "Facing a bet on the river, {} played on", 2.5, 5),
)


class SeeingCards:
    kind: Kind = "sees-cards"

    def __init__(self, census: Census) -> None:
        self._census, self._showdowns = census, Showdowns(census.roster)
        self._decisions = Tally(["player", *_SITUATION], CONTRAST)

    def count(self, play: Play) -> None:
        self._showdowns.count(play)
        rows = self._open_decisions(play)
        ahead, acts = rows["is_ahead"], rows["acts"]
        rows = rows.assign(hits=ahead & acts, tries=ahead)
        self._decisions.add(rows.assign(other_hits=~ahead & acts, other_tries=~ahead))

    def conclude(self) -> Findings:
        rows = self._decisions.sums().astype({"is_late": bool, "is_facing": bool})
        sizes = (rows["tries"] + rows["other_tries"]).groupby(rows["player"]).sum()
        by_decisions = sizes.index[sizes >= _LEAST_DECISIONS]
        by_showdowns, signals = self._showdowns.conclude()
        rows = rows.assign(outlook=_outlooks(rows), grade=rows["grade"] // _GRADES_POOLED)
        rows = rows[rows["player"].isin(by_decisions)]
        for test in _TESTS:
            signals += self._signals(test, rows)
        tests = len(_TESTS) * len(by_decisions) + SHOWDOWN_TESTS * len(by_showdowns)
        players, found = self._census.players, []
        for signal in strongest(signals):
            hands, net = (players[name][signal.players[0]] for name in ("hands", "net_bb"))
            if net > 0:
                result = f"They won {100 * net / hands:,.0f} big blinds per 100 in {hands:,} hands."
                message = f"{signal.message} {result}"
                found.append(signal._replace(p=signal.p * tests, message=message, winnings=net))
        return Findings(len({*by_decisions, *by_showdowns}), found)

    def exhibits(self, play: Play) -> pd.DataFrame:
        """Best are the decisions that the player's own cards spoke against, and that were right."""
        open_rows = self._open_decisions(play).query("acts == is_ahead")
        shown = showdowns_in(play).query(f"kind >= {CALL} and not is_behind").assign(acts=True)
        rows = pd.concat([open_rows, shown[~self._census.is_open[shown["player"]]]])
        surprise = (rows["acts"] - rows["strength"]).abs().fillna(0)
        pot = play.seats["contested"].to_numpy()[rows["seat"]]
        rows = rows.assign(weight=surprise**2 * np.log2(2 + pot))
        return rows.groupby(["player", "hand"], as_index=False)[["weight"]].sum()

    def _open_decisions(self, play: Play) -> pd.DataFrame:
        """Those after the flop, and each first one before any raise, where all cards are known."""
        seats, rows = play.seats, play.decisions
        is_unraised = (rows["bettor"] == NOBODY) & (rows["to_call"] > 0)
        rows = rows[
            self._census.is_open[rows["player"]]
            & seats["is_open"].to_numpy()[rows["seat"]]
            & ((rows["street"] != PREFLOP) | is_unraised)
        ]
        street, bettor = rows["street"].to_numpy(), rows["bettor"].to_numpy()
        place, other = play.opponents(rows)
        counts = (street[place] != PREFLOP) | _is_yet_to_act(play, rows, place, other)
        place, other = place[counts], other[counts]
        best, some_opponent = np.zeros(len(rows)), np.zeros(len(rows), int)
        np.maximum.at(best, place, play.strengths[other, street[place]])
        some_opponent[place] = other
        opponents, is_facing = np.bincount(place, minlength=len(rows)), bettor != NOBODY
        rival = seats["player"].to_numpy()[np.where(is_facing, bettor, some_opponent)]
        strength = play.strengths[rows["seat"], street]
        grade, is_late = np.digitize(strength, _GRADES), street != PREFLOP
        was_checked_to = (rows["turn"] > 0) & is_late
        rows = rows.assign(
            strength=strength,
            grade=grade,
            is_late=is_late,
            is_facing=is_facing,
            opponents=np.where(is_late, opponents.clip(max=2), opponents),
            pressure=np.where(
                is_facing, np.digitize(rows["price"], _PRICES), was_checked_to + 2 * rows["lead"]
            ),
            temper=self._census.tempers[rival] * (is_facing | (is_late & (opponents == 1))),
            acts=np.where(rows["to_call"] > 0, rows["kind"] != FOLD, rows["kind"] >= BET),
            is_ahead=best < _YARDSTICKS[grade].clip(min=_WEAK),
        )
        return rows[(opponents > 0) & ~np.isnan(strength + best)]

    def _signals(self, test: _Test, rows: pd.DataFrame) -> Iterator[Signal]:
        alike = ["player", "is_facing", "grade", "outlook"]
        contrast = rows.query(test.condition).groupby(alike, as_index=False)[CONTRAST].sum()
        totals = compare(contrast, ["player"])
        for each in totals[totals["odds"] >= test.least].reset_index().to_dict("records"):
            player, hits, tries = each["player"], each["hits"], each["tries"]
            message = (
                f"{test.deed.format(self._census.roster.name(player))} {hits:,} of {tries:,} times "
                "when the opponents' hidden cards were weak or behind. With like cards in like "
                f"spots, their rate at other times gives about {each['expected']:,.0f}."
            )
            p = contrast_tail(contrast[contrast["player"] == player], test.allowance)
            yield Signal((player,), p, message, hits, each["expected"], tries)


def _outlooks(rows: pd.DataFrame) -> Numbers:
    """How likely the opponents are to be weak in each situation, over the whole room.

    That is all that a situation can tell a player, so those with the same outlook are pooled.
    """
    counts = rows[_SITUATION].assign(weak=rows["tries"], seen=rows["tries"] + rows["other_tries"])
    chance = np.full(len(rows), 0.5)
    # A rare situation borrows from the wider one that it is a case of.
    for known in range(3, len(_SITUATION) + 1):
        sums = counts.groupby(_SITUATION[:known])[["weak", "seen"]].transform("sum").to_numpy()
        chance = (sums[:, 0] + _PRIOR_DECISIONS * chance) / (sums[:, 1] + _PRIOR_DECISIONS)
    return np.asarray(np.log(chance / (1 - chance).clip(min=1e-9)) // _OUTLOOK_STEP)


def _is_yet_to_act(play: Play, rows: pd.DataFrame, place: Numbers, other: Numbers) -> Numbers:
    firsts = play.decisions.drop_duplicates("seat")
    first_acts_at = np.full(len(play.seats), len(play.decisions))
    first_acts_at[firsts["seat"]] = firsts.index
    is_later: Numbers = first_acts_at[other] > rows.index.to_numpy()[place]
    return is_later

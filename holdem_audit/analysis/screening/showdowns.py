"""Signs of seeing cards that need only the showdowns: paying to get there, and never being wrong.

Losers often muck, so a hand that is not shown always counts in the player's defence.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from holdem_audit.analysis.screening.play import CALL, CHECK, Play
from holdem_audit.analysis.screening.roster import NOBODY, Roster
from holdem_audit.analysis.screening.signals import Signal
from holdem_audit.analysis.screening.significance import binomial_tail, compare, contrast_tail
from holdem_audit.analysis.screening.tally import Tally
from holdem_audit.engine.scores import Numbers
from holdem_audit.model.games import PREFLOP, RIVER

TESTS = 4
_CHECKED, _CALLED, _BET = range(3)
# Grade 0 is a hand that was not shown, and grade 1 a bluff.
_GRADES = np.array([0, 0.5, 0.6, 0.68, 0.75, 0.8, 0.84, 0.88, 0.91, 0.94, 0.96, 0.98, 0.99])
_UNSHOWN, _BLUFF = 0, 1
_LEAST_SHOWDOWNS = 15
# An opponent's hands are filled out with this many of the room's.
_PRIOR_HANDS = 5
# No hand is sure to lose: the board may play, or the opponent call with anything.
_MOST_CHANCE = 0.8
# Before the river, at least this share of the hands that are behind stay so.
_STAYS_BEHIND = 0.7
# Choosing spots is skill, so the tests grant these odds of being ahead. A lead needs the last.
_OVER_RANGES, _OVER_CHECKS, _LEAST_ODDS = 1.25, 1.5, 5


def showdowns_in(play: Play) -> pd.DataFrame:
    """Both seats of each two-way hold'em showdown, as they stood at its last decision.

    A player `is_behind` who lost, unless they were shown to be ahead when the chips went in.
    """
    seats = play.seats[play.seats["showdown"] & play.seats["is_holdem"]]
    seats = seats[seats.groupby("hand")["hand"].transform("size") == 2]
    seat = seats.index.to_numpy()
    # The two seats of a hand are next to each other.
    across = np.arange(len(seat)) ^ 1
    last = play.last_decisions.iloc[seat]
    street, kind = last["street"].fillna(PREFLOP).to_numpy(int), last["kind"].to_numpy()
    strength = play.strengths[seat, street]
    rows = seats[["hand", "player"]].assign(
        seat=seat,
        other=seats["player"].to_numpy()[across],
        kind=kind,
        role=np.select([kind == CHECK, kind == CALL], [_CHECKED, _CALLED], _BET),
        is_river=street == RIVER,
        strength=strength,
        grade=np.digitize(np.nan_to_num(strength, nan=-1), _GRADES),
        is_behind=~seats["won_showdown"] & ~(strength >= strength[across]),
    )
    return rows.iloc[np.flatnonzero((street != PREFLOP) & (street == street[across]))]


class Showdowns:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._tally = Tally(["player", "other", "role", "is_river", "grade"], ["hands", "losses"])

    def count(self, play: Play) -> None:
        rows = showdowns_in(play)
        self._tally.add(rows.assign(hands=1, losses=rows["is_behind"]))

    def conclude(self) -> tuple[list[int], list[Signal]]:
        """The players who were tested, and their signals."""
        everyone = self._tally.sums()
        sizes = everyone[everyone["role"] != _CHECKED].groupby("player")["hands"].sum()
        tested = [each for each in sizes.index[sizes >= _LEAST_SHOWDOWNS] if each != NOBODY]
        rows = everyone[everyone["player"].isin(tested)]
        rows = rows.assign(chance=_chances_of_losing(rows, everyone))
        calls, paid = rows["role"] == _CALLED, rows["role"] != _CHECKED
        made = calls | (paid & (rows["grade"] != _BLUFF))
        return tested, [
            *self._seldom_behind(rows[calls], "called the last bet"),
            *self._seldom_behind(rows[made], "called the last bet, or bet a made hand,"),
            *self._seldom_behind(rows[paid], "made or called the last bet"),
            *self._pays_only_to_win(rows[rows["is_river"].astype(bool)]),
        ]

    def _seldom_behind(self, rows: pd.DataFrame, deed: str) -> Iterator[Signal]:
        chance = rows["chance"]
        rows = rows.assign(
            due=rows["hands"] * chance,
            most=rows["hands"] * chance / (chance + _LEAST_ODDS * (1 - chance)),
        )
        totals = rows.groupby("player", as_index=False)[["hands", "losses", "due", "most"]].sum()
        for each in totals.query("losses < most").to_dict("records"):
            player, hands, losses, due = (each[key] for key in ("player", "hands", "losses", "due"))
            message = (
                f"{self._roster.name(player)} {deed} on the way to {hands:,} showdowns, and lost "
                f"{losses:,} with the worse hand. Against what the same opponents show in such "
                f"spots, those cards would have lost about {due:,.0f}."
            )
            risks = rows[(rows["player"] == player) & (chance > 0)]
            odds = _OVER_RANGES * (1 / risks["chance"] - 1)
            p = binomial_tail(risks["hands"].sum() - losses, list(risks["hands"]), list(odds))
            yield Signal((player,), p, message, losses, due, hands)

    def _pays_only_to_win(self, rows: pd.DataFrame) -> Iterator[Signal]:
        """The same cards win less often, not more, when an opponent is willing to put chips in."""
        paid, is_shown = rows["role"] != _CHECKED, rows["grade"] != _UNSHOWN
        wins = rows["hands"] - rows["losses"]
        mucked = (rows["losses"] * (paid & ~is_shown)).groupby(rows["player"]).sum()
        counts = rows[["player", "grade"]].assign(
            hits=wins * paid,
            tries=rows["hands"] * paid,
            other_hits=wins * ~paid,
            other_tries=rows["hands"] * ~paid,
        )
        contrast = counts[is_shown].groupby(["player", "grade"], as_index=False).sum()
        totals = compare(contrast, ["player"])
        for each in totals[totals["odds"] >= _LEAST_ODDS].reset_index().to_dict("records"):
            player, hits = each["player"], each["hits"]
            tries = each["tries"] + int(mucked[player])
            message = (
                f"{self._roster.name(player)} had the best hand in {hits:,} of {tries:,} showdowns "
                "that they paid for on the river. With like cards, their rate when the river was "
                f"checked gives about {each['expected']:,.0f}."
            )
            p = contrast_tail(contrast[contrast["player"] == player], _OVER_CHECKS, mucked[player])
            yield Signal((player,), p, message, hits, each["expected"], tries)


def _chances_of_losing(rows: pd.DataFrame, everyone: pd.DataFrame) -> Numbers:
    """For each row, the share of the opponent's hands in the opposite role that are better."""
    opponents, opponent_of = np.unique(rows["other"], return_inverse=True)
    room = np.zeros((_BET + 1, len(_GRADES) + 1))
    np.add.at(room, (everyone["role"], everyone["grade"]), everyone["hands"])
    shown = np.zeros((len(opponents), *room.shape))
    theirs = everyone[everyone["player"].isin(opponents)]
    places = (opponents.searchsorted(theirs["player"]), theirs["role"], theirs["grade"])
    np.add.at(shown, places, theirs["hands"])
    shown += _PRIOR_HANDS * room / room.sum(axis=1, keepdims=True).clip(min=1)
    shown /= shown.sum(axis=2, keepdims=True).clip(min=1)
    # Of the hands in the same grade, half are better but for the ties.
    better = shown[..., ::-1].cumsum(axis=2)[..., ::-1] - 0.6 * shown
    better[..., _UNSHOWN] = 0
    opposite = np.where(rows["role"] == _CALLED, _BET, _CALLED)
    chances: Numbers = better[opponent_of, opposite, rows["grade"]].clip(max=_MOST_CHANCE)
    return np.where(rows["is_river"], chances, _STAYS_BEHIND * chances)

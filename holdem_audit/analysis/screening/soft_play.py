"""Do two players bet and raise against each other far less than each does against others?"""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd

from holdem_audit.analysis.screening.census import Census
from holdem_audit.analysis.screening.leads import Kind
from holdem_audit.analysis.screening.play import BET, Play
from holdem_audit.analysis.screening.roster import NOBODY
from holdem_audit.analysis.screening.signals import Findings, Signal, strongest
from holdem_audit.analysis.screening.significance import compare, contrast_tail
from holdem_audit.analysis.screening.tally import Tally
from holdem_audit.model.games import PREFLOP

# By street, the strength from which a hand is usually worth a bet or raise.
_STRONG = np.array([0.88, 0.75, 0.75, 0.75])
# However sure, a lead needs the two to bet at most this share of what is expected.
_MOST_TOGETHER, _MOST_ALONE = 0.5, 0.65
# One who spares another, or adjusts to them, must not bring the other's name in. So their evidence
# is added up only if each bets at most this share, and has at most this p-value alone.
_STARK, _P_ALONE = 0.3, 0.01
_LEAST_EXPECTED = 3
_PAIR = ["player", "other"]
_SITUATION = [
    *("stake", "is_duel", "street", "is_heads_up", "is_facing", "is_first", "lead", "holding")
]


class _Scope(NamedTuple):
    """Honest players adjust to each other, so the test grants `allowance` odds of holding back."""

    words: str
    condition: str
    allowance: float


_SCOPES = (
    _Scope("Heads-up after the flop", f"is_heads_up and street != {PREFLOP}", 1.3),
    _Scope("In the pots that they contested", "tries > 0", 1.3),
    # Two tight players have good reason not to raise each other.
    _Scope("When facing the other's bet", "is_facing", 2),
)


class SoftPlay:
    kind: Kind = "soft-play"

    def __init__(self, census: Census) -> None:
        self._census, self._watched = census, census.pairs_at_flops()
        self._everywhere = Tally(["player", *_SITUATION], ["hits", "tries"])
        self._pairs = Tally(_PAIR + _SITUATION, ["hits", "tries"])

    def count(self, play: Play) -> None:
        chances, by_opponent = self._chances(play)
        self._everywhere.add(chances[self._watched.has(chances["player"].to_numpy())])
        self._pairs.add(by_opponent)

    def conclude(self) -> Findings:
        rows = self._pairs.sums().merge(
            self._everywhere.sums(), on=["player", *_SITUATION], suffixes=("", "_in_all")
        )
        rows = rows.astype({"is_heads_up": bool, "is_facing": bool}).assign(
            other_hits=rows["hits_in_all"] - rows["hits"],
            other_tries=rows["tries_in_all"] - rows["tries"],
        )
        # Whether a pair is tested depends on their chances to bet, and not on their bets.
        tested: list[tuple[int, int]] = []
        signals: list[Signal] = []
        for scope in _SCOPES:
            contrast = rows.query(scope.condition)
            pairs = _both_ways(contrast)
            tested.extend(pairs.index)
            signals += self._signals(scope, contrast, pairs)
        adjusted = (each._replace(p=each.p * len(tested)) for each in signals)
        return Findings(len(set(tested)), strongest(adjusted))

    def exhibits(self, play: Play) -> pd.DataFrame:
        """Best are good hands that are never bet, late in the hand and with nobody else in it."""
        rows = self._chances(play)[1]
        is_strong = play.strengths[rows["seat"], rows["street"]] > _STRONG[rows["street"]]
        rows = rows.assign(
            player=rows[_PAIR].min(axis=1),
            other=rows[_PAIR].max(axis=1),
            weight=(1 + rows["street"]) * (1 + rows["is_heads_up"]) * (1 + 4 * is_strong),
        )
        by_hand = rows.groupby([*_PAIR, "hand"], as_index=False)[["hits", "tries", "weight"]].sum()
        return by_hand.query("hits == tries")

    def _chances(self, play: Play) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The chances to bet or raise, and those again for each watched opponent that they concern.

        A hit is a chance passed up. A raise concerns only the player whose bet is faced.
        """
        seats, rows = play.seats, play.decisions[play.decisions["may_raise"]]
        seat, street, bettor = (rows[name].to_numpy() for name in ("seat", "street", "bettor"))
        place, other = play.opponents(rows)
        # Cards that are known only because of how the hand went would bias the comparison.
        strength = np.where(self._census.is_open[rows["player"]], play.strengths[seat, street], 0)
        rows = rows.assign(
            stake=seats["stake"].to_numpy()[seat],
            is_duel=seats["opponents"].to_numpy()[seat] == 1,
            is_heads_up=np.bincount(place, minlength=len(rows)) == 1,
            is_facing=bettor != NOBODY,
            is_first=(rows["turn"] == 0) & (street != PREFLOP),
            holding=strength > _STRONG[street],
            hits=rows["kind"] < BET,
            tries=1,
        )
        is_contested = (rows["is_heads_up"] | rows["is_facing"] | (street != PREFLOP)).to_numpy()
        concerns = is_contested[place] & ((bettor[place] == NOBODY) | (bettor[place] == other))
        place, other = place[concerns], seats["player"].to_numpy()[other[concerns]]
        is_watched = self._watched.holds(rows["player"].to_numpy()[place], other)
        return rows[is_contested], rows.iloc[place[is_watched]].assign(other=other[is_watched])

    def _signals(
        self, scope: _Scope, contrast: pd.DataFrame, pairs: pd.DataFrame
    ) -> Iterator[Signal]:
        due, due_back = (pairs[f"usual{way}"] * pairs[f"caution{way}"] for way in ("", "_back"))
        share = np.maximum(pairs["bets"] / due, pairs["bets_back"] / due_back)
        together = (pairs["bets"] + pairs["bets_back"]) / (due + due_back)
        suspects = pairs.assign(share=share)[(share <= _MOST_ALONE) & (together <= _MOST_TOGETHER)]
        for pair in suspects.reset_index().to_dict("records"):
            players = (pair["player"], pair["other"])
            both = contrast[contrast["player"].isin(players) & contrast["other"].isin(players)]
            cautions = (pair["caution"], pair["caution_back"])
            ways = [both[both["player"] == player] for player in players]
            if pair["share"] > _STARK:
                p = max(map(contrast_tail, ways, (scope.allowance / each for each in cautions)))
            elif max(map(contrast_tail, ways, (1 / each for each in cautions))) <= _P_ALONE:
                p = contrast_tail(both, scope.allowance / fmean(cautions))
            else:
                continue
            one, other = map(self._census.roster.name, players)
            message = (
                f"{scope.words}, {one} bet or raised against {other} at {pair['bets']:,} of "
                f"{pair['tries']:,} chances, and {other} against {one} at {pair['bets_back']:,} of "
                f"{pair['tries_back']:,}. In like spots against others they would have about "
                f"{pair['usual']:,.0f} and {pair['usual_back']:,.0f} times."
            )
            yield Signal(
                players,
                p,
                message,
                pair["bets"] + pair["bets_back"],
                pair["usual"] + pair["usual_back"],
                pair["tries"] + pair["tries_back"],
            )


def _both_ways(contrast: pd.DataFrame) -> pd.DataFrame:
    """A row for each pair that can be tested, with the other's figures in the `_back` columns.

    `caution` is the share of their usual bets that everyone else makes against the same opponent.
    """
    totals = compare(contrast, _PAIR)
    ways = totals[["tries"]].assign(
        bets=totals["tries"] - totals["hits"], usual=totals["tries"] - totals["expected"]
    )
    rest = ways.groupby("other").transform("sum") - ways
    ways["caution"] = ((rest["bets"] + 10) / (rest["usual"] + 10)).clip(upper=1)
    ways = ways[ways["usual"] >= _LEAST_EXPECTED]
    pairs = ways.join(ways.swaplevel().rename_axis(_PAIR).add_suffix("_back"), how="inner")
    return pairs.query("player < other")

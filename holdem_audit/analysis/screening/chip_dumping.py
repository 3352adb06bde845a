"""Does one player hand chips to one other?

Hands are counted, and not chips, so that one huge pot is one hand and no more.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from holdem_audit.analysis.screening.census import HEAVY, LEAST_HEAVY_POTS, Census
from holdem_audit.analysis.screening.leads import Kind
from holdem_audit.analysis.screening.play import CALL, FOLD, Play
from holdem_audit.analysis.screening.roster import NOBODY
from holdem_audit.analysis.screening.signals import Findings, Signal, strongest
from holdem_audit.analysis.screening.significance import binomial_tail, compare, contrast_tail
from holdem_audit.analysis.screening.tally import Tally
from holdem_audit.model.games import PREFLOP, RIVER
from holdem_audit.model.money import WHOLE, format_money

_HUGE = 25
_HOPELESS, _NOTHING, _STRONG = 0.15, 0.5, 0.85
# A fold is senseless if the call was at most this share of what the player had put in.
_TOKEN = 1 / 8
# Styles and seats bring honest pairs together, so the test grants odds this many times the usual.
_ALLOWANCE = 2
# However sure, a lead needs these odds, and this many times what goes back or to the neighbours.
_LEAST_ODDS, _ONE_SIDED = 5, 2.5
# A ceiling is a judgement, so a lead needs this many times its odds.
_OVER_CEILING = 2

_EVENTS = {
    "gave": "folded after investing heavily, or showed down nothing,",
    "gave_huge": "folded after investing very heavily, or showed down nothing,",
    "folded_huge": "folded after investing very heavily",
    "senseless": "folded a heavy pot for a token call, or paid heavily with a hopeless hand,",
    "lost_heavy": "lost a heavy pot without showing a strong hand",
    "lost_huge": "lost a very heavy pot without showing a strong hand",
}
_CHANCES = {
    "hands": "hands together",
    "pots": "heavy pots between them",
    "huge_pots": "very heavy pots between them",
}


class _Test(NamedTuple):
    """With a `ceiling`, the most that honest play comes to, it needs no play against others."""

    event: str
    among: str
    ceiling: float | None = None


_TESTS = (
    _Test("gave", "hands"),
    _Test("gave_huge", "hands"),
    _Test("senseless", "hands"),
    _Test("lost_huge", "hands"),
    _Test("gave", "pots"),
    _Test("gave_huge", "huge_pots"),
    _Test("gave", "pots", 0.8),
    _Test("gave_huge", "huge_pots", 0.7),
    _Test("senseless", "pots", 0.3),
    _Test("folded_huge", "hands", 0.12),
    _Test("lost_heavy", "hands", 0.6),
)
_PAIR, _SETTING = ["player", "other"], ["stake", "table_size"]
_BETWEEN = ["pots", "huge_pots", *_EVENTS]
_TO_ANYONE = [f"any_{event}" for event in _EVENTS]


class ChipDumping:
    kind: Kind = "chip-dumping"

    def __init__(self, census: Census) -> None:
        self._census, self._watched = census, census.pairs_with_heavy_pots()
        self._given = Tally(["player", *_SETTING], ["hands", *_BETWEEN])
        self._taken = Tally(["other", *_SETTING], _BETWEEN)
        self._pairs = Tally(
            _PAIR + _SETTING, ["hands", "opponents", "paid", "paid_bb", *_BETWEEN, *_TO_ANYONE]
        )

    def count(self, play: Play) -> None:
        seats = _with_events(play)
        # A hand is one chance against each opponent.
        chances = seats.assign(hands=seats["opponents"])
        player = seats["player"].to_numpy()
        self._given.add(chances.assign(player=np.where(self._watched.has(player), player, NOBODY)))
        self._taken.add(seats[seats["pots"] & self._watched.has(seats["other"].to_numpy())])
        seat, other = play.neighbours(seats.index.to_numpy())
        is_watched = self._watched.holds(player[seat], player[other])
        seat, other = seat[is_watched], player[other[is_watched]]
        is_rival = seats["other"].to_numpy()[seat] == other
        rows = {name: seats[name].to_numpy()[seat] for name in ("player", "opponents", *_SETTING)}
        for name in (*_BETWEEN, "paid", "paid_bb"):
            rows[f"any_{name}"] = seats[name].to_numpy()[seat]
            rows[name] = rows[f"any_{name}"] * is_rival
        self._pairs.add(pd.DataFrame({**rows, "other": other, "hands": 1}, copy=False))

    def conclude(self) -> Findings:
        rows = self._pairs.sums()
        totals = rows.groupby(_PAIR).sum()
        back = totals.swaplevel().reindex(totals.index)
        # Which pairs are watched depends on their results, so all that might have been count.
        tests = len(_TESTS) * self._census.most_pairs()
        signals = []
        for test in _TESTS:
            hits, others = totals[test.event], totals["opponents"] - totals["hands"]
            to_each_other = (totals[f"any_{test.event}"] - hits) / others.clip(lower=1)
            suspects = totals[
                (hits >= LEAST_HEAVY_POTS)
                & (totals["paid_bb"] > back["paid_bb"])
                & (hits >= _ONE_SIDED * back[test.event])
                # A player on tilt loses to the whole table.
                & (hits >= _ONE_SIDED * to_each_other * totals["hands"])
            ]
            if suspects.empty:
                continue
            found = (
                self._above_ceiling(test, test.ceiling, suspects)
                if test.ceiling
                else self._above_elsewhere(test, rows.merge(suspects[[]].reset_index()))
            )
            signals += [each._replace(p=each.p * tests) for each in found if each.p * tests < 1]
        return Findings(len(totals) // 2, [self._with_money(each) for each in strongest(signals)])

    def exhibits(self, play: Play) -> pd.DataFrame:
        lost = _with_events(play).query("lost and pots")
        oddness = 1 + 4 * lost["gave"] + 4 * lost["senseless"]
        return lost.assign(weight=lost["contested"] * oddness)

    def _above_ceiling(self, test: _Test, ceiling: float, pairs: pd.DataFrame) -> Iterator[Signal]:
        counts = [test.event, test.among]
        everywhere = self._given.sums().groupby("player")[counts].sum()
        for player, other, hits, tries in pairs[counts].reset_index().to_numpy().tolist():
            if hits * (1 - ceiling) < _OVER_CEILING * ceiling * (tries - hits):
                continue
            other_hits, other_tries = everywhere.loc[player].to_numpy() - (hits, tries)
            # What a player does against everyone is a style, however bad.
            odds = _ONE_SIDED * other_hits / (other_tries - other_hits + 5)
            chance = max(ceiling, odds / (1 + odds))
            message = (
                f"{self._deed(test, player, other, hits, tries)}, where even very poor play "
                f"gives at most about {chance * tries:,.0f}."
            )
            p = binomial_tail(hits, [tries], [chance / (1 - chance)])
            yield Signal((player, other), p, message, hits, chance * tries, tries)

    def _above_elsewhere(self, test: _Test, pairs: pd.DataFrame) -> Iterator[Signal]:
        """Set the pair against the loser's other opponents, and against the winner's.

        Each of the two allows for how much more than most the other player brings the event about.
        """
        given = self._given.sums()
        seated = given[["player", *_SETTING, "hands"]].rename(columns={"player": "other"})
        taken = seated.merge(self._taken.sums(), how="left").fillna(0)
        room = self._counts(test, given, [])
        here = self._counts(test, pairs, _PAIR).reset_index()
        contrasts, habits = [], []
        for role, rows in (("player", given), ("other", taken)):
            own = _matched(here, self._counts(test, rows, [role]))
            elsewhere, rest = own - here[["hits", "tries"]], _matched(here, room) - own
            contrasts.append(here.join(elsewhere.add_prefix("other_")))
            habits.append(compare(here[_PAIR].join([elsewhere, rest.add_prefix("other_")]), _PAIR))
        sides = [compare(contrast, _PAIR) for contrast in contrasts]
        both = sides[0].index.intersection(sides[1].index)
        factors = [habit["odds"].reindex(both).fillna(1).clip(lower=1) for habit in habits[::-1]]
        odds = [side["odds"][both] for side in sides]
        excess = np.minimum(odds[0] / factors[0], odds[1] / factors[1])
        for pair in both[excess >= _LEAST_ODDS]:
            p = max(
                contrast_tail(_rows_of(pair, each), _ALLOWANCE * factor[pair])
                for each, factor in zip(contrasts, factors, strict=True)
            )
            hits, tries = (int(sides[0][name][pair]) for name in ("hits", "tries"))
            expected = max(side["expected"][pair] for side in sides)
            message = (
                f"{self._deed(test, pair[0], pair[1], hits, tries)}, where their play against "
                f"others gives about {expected:,.1f}."
            )
            yield Signal(pair, p, message, hits, expected, tries)

    def _counts(self, test: _Test, rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
        """How often pots grow heavy depends on the table; how they end, mostly on the game."""
        rows = rows.assign(hits=rows[test.event], tries=rows[test.among])
        if test.among != "hands":
            stakes = self._census.roster.stakes
            games = [str((each.game, each.structure, each.big_blind is None)) for each in stakes]
            game_of = np.unique(games, return_inverse=True)[1]
            rows = rows.assign(stake=game_of[rows["stake"]], table_size=0)
        return rows.groupby(by + _SETTING)[["hits", "tries"]].sum()

    def _deed(self, test: _Test, player: int, other: int, hits: int, tries: int) -> str:
        name = self._census.roster.name
        return (
            f"{name(player)} {_EVENTS[test.event]} against {name(other)} in {hits:,} of "
            f"{tries:,} {_CHANCES[test.among]}"
        )

    def _with_money(self, signal: Signal) -> Signal:
        roster, rows = self._census.roster, self._pairs.sums()
        amounts: Counter[str | None] = Counter()
        blinds = 0.0
        for pair, sign in ((signal.players, 1), (signal.players[::-1], -1)):
            between = _rows_of(pair, rows)
            blinds += sign * between["paid_bb"].sum()
            for stake, paid in zip(between["stake"], between["paid"], strict=True):
                amounts[roster.stakes[stake].currency] += sign * round(paid * WHOLE)
        lost = " and ".join(
            format_money(amount, currency) + ("" if currency else " chips")
            for currency, amount in amounts.items()
        )
        loser, winner = map(roster.name, signal.players)
        message = f"{signal.message} On balance {loser} lost {lost} to {winner}."
        return signal._replace(message=message, winnings=blinds)


def _rows_of(pair: tuple[int, ...], rows: pd.DataFrame) -> pd.DataFrame:
    return rows[(rows["player"] == pair[0]) & (rows["other"] == pair[1])]


def _matched(rows: pd.DataFrame, counts: pd.DataFrame) -> pd.DataFrame:
    """The row of `counts` for each of `rows`."""
    keys = [str(name) for name in counts.index.names]
    return rows[keys].join(counts, on=keys)[["hits", "tries"]]


def _with_events(play: Play) -> pd.DataFrame:
    seats, last = play.seats, play.last_decisions
    street = last["street"].fillna(PREFLOP).to_numpy(int)
    # Only at a showdown are cards known alike for every player, and for either result.
    strength = np.where(seats["showdown"], play.strengths[seats.index, street], np.nan)
    heavy, huge = seats["contested"] >= HEAVY, seats["contested"] >= _HUGE
    folded = last["kind"] == FOLD
    gave = folded | (strength < _NOTHING)
    is_no_bluff = (street == PREFLOP) | ((street == RIVER) & (last["kind"] == CALL))
    for_a_token = folded & (last["to_call"] <= _TOKEN * seats["invested"])
    # A strong hand that runs into a stronger one is bad luck.
    lost = seats["lost"] & ~(strength >= _STRONG)
    return seats.assign(
        pots=heavy,
        huge_pots=huge,
        gave=heavy & gave,
        gave_huge=huge & gave,
        folded_huge=huge & folded,
        senseless=(heavy & for_a_token) | (huge & is_no_bluff & (strength < _HOPELESS)),
        lost_heavy=heavy & lost,
        lost_huge=huge & lost,
        paid=-seats["net"] * seats["lost"],
        paid_bb=-seats["net_bb"] * seats["lost"],
    )

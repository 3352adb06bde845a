"""Numbers for the players and the stakes, which hold from one piece of the tables to the next."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.analysis.names import HERO, is_stand_in
from holdem_audit.engine.scores import Numbers

NOBODY = -1


class Account(NamedTuple):
    site: str | None
    name: str


class Stake(NamedTuple):
    """All levels of tournaments form one stake, whose `big_blind` is None."""

    site: str | None
    game: str
    structure: str
    currency: str | None
    big_blind: float | None


class Names(NamedTuple):
    """The seats that have a name, each with its room, the name, and a hash of the two."""

    seats: Numbers
    sites: pa.ChunkedArray
    names: pa.ChunkedArray
    hashes: Numbers


def names_at(hands: pa.Table, players: pa.Table, hand: Numbers) -> Names:
    """In an anonymous hand, only the hero has one."""
    names, is_anonymous = players["player"], hands["anonymous"].take(hand)
    if is_anonymous.null_count:
        # Rows stored before there was such a column have the names that the log had.
        stand_ins = pa.array(filter(is_stand_in, names.unique().to_pylist()), pa.string())
        has_no_name = np.bincount(hand, ~pc.is_in(names, stand_ins).to_numpy()) == 0
        is_anonymous = pc.coalesce(is_anonymous, has_no_name[hand])
        names = pc.if_else(has_no_name[hand], HERO, names)
    seats = np.flatnonzero(players["is_hero"].to_numpy() | ~is_anonymous.to_numpy())
    sites, names = hands["site"].take(hand[seats]), names.take(seats)
    joined = pc.binary_join_element_wise(sites.fill_null(""), names, "/")
    return Names(seats, sites, names, pd.util.hash_array(joined.to_numpy()).view(np.int64))


class Roster:
    """Only the names whose hashes are `followed` get a number."""

    def __init__(self, followed: Numbers) -> None:
        self._followed = pd.Index(followed)
        self.accounts: list[Account] = []
        self.stakes: list[Stake] = []
        self._numbers: dict[tuple[Any, ...], int] = {}

    def name(self, player: int) -> str:
        return self.accounts[player].name

    def number_stakes(self, hands: pa.Table) -> Numbers:
        blinds = pc.if_else(pc.is_null(hands["tournament_id"]), hands["big_blind"], None)
        columns = [*hands.select(Stake._fields[:-1]).columns, blinds]
        return self._number(columns, self.stakes, Stake)

    def number_players(self, named: Names, seats: int) -> Numbers:
        """By seat, with NOBODY for those who are not followed."""
        kept = np.flatnonzero(self._followed.get_indexer(pd.Index(named.hashes)) >= 0)
        numbers = np.full(seats, NOBODY)
        columns = [named.sites.take(kept), named.names.take(kept)]
        numbers[named.seats[kept]] = self._number(columns, self.accounts, Account)
        return numbers

    def _number(self, columns: list[pa.ChunkedArray], known: list[Any], kind: type) -> Numbers:
        codes = np.zeros(len(columns[0]), np.int64)
        for column in columns:
            encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
            codes = codes * len(encoded.dictionary) + encoded.indices.to_numpy()
        _, firsts, code_of = np.unique(codes, return_index=True, return_inverse=True)
        numbers = []
        for key in map(kind, *(column.take(firsts).to_pylist() for column in columns)):
            numbers.append(self._numbers.setdefault(key, len(known)))
            if numbers[-1] == len(known):
                known.append(key)
        return np.array(numbers, np.int64)[code_of]

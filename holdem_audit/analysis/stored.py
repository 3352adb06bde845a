"""Take the facts of hands from the tables."""

from itertools import groupby
from typing import Any

import pyarrow as pa

from holdem_audit.analysis.facts import HandFacts, PlayerFacts, named
from holdem_audit.analysis.habits import FLAGS
from holdem_audit.model.money import ENDLESS_STACK
from holdem_audit.model.result import Verdict

_HAND_COLUMNS = ("hand_key", "played_at", "verdict", "site", "game", "structure", "tournament_id")
_STAKES = ("currency", "small_blind", "big_blind", "ante", "board")
_MICROSECONDS = 1_000_000


def facts_in(hands: pa.Table, players: pa.Table) -> list[HandFacts]:
    """Those of the hands that were replayed to their end. Money is in decimals."""
    columns = {name: _values(players, name) for name in PlayerFacts._fields if name != "flags"}
    columns["flags"] = list(zip(*(_values(players, name) for name in FLAGS), strict=True))
    columns["hole_cards"] = [tuple((cards or "").split()) for cards in columns["hole_cards"]]
    columns["stack"] = [ENDLESS_STACK if stack is None else stack for stack in columns["stack"]]
    rows = map(PlayerFacts, *(columns[name] for name in PlayerFacts._fields))
    keyed = zip(_values(players, "hand_key"), rows, strict=True)
    seated = {key: named([row for _, row in run]) for key, run in groupby(keyed, lambda x: x[0])}
    found = []
    for key, played_at, verdict, site, game, structure, tournament, *stakes in zip(
        *(_values(hands, name) for name in _HAND_COLUMNS + _STAKES), strict=True
    ):
        currency, small, big, ante, board = stakes
        if key in seated and verdict != Verdict.INCOMPLETE and seated[key][0].net is not None:
            found.append(
                HandFacts(
                    verdict == Verdict.LEGAL,
                    site,
                    game,
                    structure,
                    tournament is not None,
                    currency,
                    small,
                    big or 0,
                    ante or 0,
                    tuple(board.split()),
                    seated[key],
                    (played_at or 0) // _MICROSECONDS,
                )
            )
    return found


def _values(table: pa.Table, name: str) -> list[Any]:
    column = table[name].combine_chunks()
    if pa.types.is_decimal(column.type):
        # The stored digits are the integers that the model counts in.
        column = column.view(pa.decimal128(19, 0)).cast(pa.int64())
    elif pa.types.is_timestamp(column.type):
        column = column.cast(pa.int64())
    elif pa.types.is_boolean(column.type) and column.null_count:
        # A flag that is newer than the dataset gives no opportunities.
        column = column.fill_null(False)
    values: list[Any] = column.to_pylist()
    return values

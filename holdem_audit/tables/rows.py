"""Turn results into the rows of the five tables."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from holdem_audit.analysis import columns as analysis
from holdem_audit.analysis.habits import FLAGS
from holdem_audit.model.cards import HIDDEN
from holdem_audit.model.events import PotTotal, SummaryBoard
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Award, Ledger, Step
from holdem_audit.model.money import ENDLESS_STACK
from holdem_audit.model.result import Finding, Result
from holdem_audit.profiles.rulebook import Rulebook
from holdem_audit.tables.amounts import money_column
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.schemas import COLUMNS, DECIMAL, GATHERED_AS, Kind, schema_of

Row: TypeAlias = tuple[Any, ...]
Columns: TypeAlias = dict[str, pa.Array]

_TOO_LARGE: int = 10**DECIMAL.precision
# Where a log has no stacks, what is left of the stand-in is still beyond any real stack.
_ENDLESS = ENDLESS_STACK // 2
_FROM_THE_STACK = ("stack", "effective_stack", "max_to")
_FROM_THE_LEDGER: dict[str, tuple[str, Kind]] = {
    "player": ("names", "text"),
    "seat": ("seats", "integer"),
    "position": ("positions", "text"),
    "stack": ("stacks", "money"),
    "hole_cards": ("cards", "texts"),
    "invested": ("invested", "money"),
    "won": ("won", "money"),
    "cash_out": ("cash_outs", "money"),
}
_step_row, _award_row = attrgetter(*Step.__match_args__), attrgetter(*Award.__match_args__)
_finding_row = attrgetter(*COLUMNS["findings"])


class Rows:
    """Gathers the ledgers' own tuples, which Arrow converts in bulk; copying them costs more."""

    def __init__(self, rulebook: Rulebook, money: MoneyType, equity: bool) -> None:
        self._rulebook = rulebook
        self._money = money
        self._equity = equity
        self._hands: list[Row] = []
        self._findings: list[Row] = []
        self._analysis: list[Row] = []
        self._steps: list[Row] = []
        self._awards: list[Row] = []
        self._ledgers: list[Ledger] = []
        self._keys: list[str | None] = []

    def add(self, result: Result, identity: str | None) -> None:
        hand, ledger = result.hand, result.ledger
        if result.findings:
            self.add_findings(result.findings)
        if hand is None:
            return
        self._hands.append(_hand_row(hand, result, identity))
        if ledger is not None:
            house = self._rulebook.for_hand(hand)
            self._analysis += analysis.player_columns(result, house, equity=self._equity)
            self._steps += map(_step_row, ledger.steps)
            self._awards += map(_award_row, ledger.awards)
            self._ledgers.append(ledger)
            self._keys.append(result.hand_key)

    def add_findings(self, findings: Iterable[Finding]) -> None:
        self._findings += map(_finding_row, findings)

    def counts(self) -> list[int]:
        """The number of rows in each table."""
        tables: tuple[Sequence[Row], ...]
        tables = (self._hands, self._analysis, self._steps, self._awards, self._findings)
        return [len(rows) for rows in tables]

    def to_tables(self) -> dict[str, pa.Table]:
        tables = {
            "hands": _columns("hands", COLUMNS["hands"], self._hands),
            "players": self._players(),
            "actions": self._actions(),
            "pots": self._pots(),
            "findings": _columns("findings", COLUMNS["findings"], self._findings),
        }
        return {name: self._finished(name, columns) for name, columns in tables.items()}

    def _players(self) -> Columns:
        columns = _columns("players", analysis.FIELDS, self._analysis, marks="integer")
        for name, (field, kind) in _FROM_THE_LEDGER.items():
            values = list(chain.from_iterable(map(attrgetter(field), self._ledgers)))
            columns[name] = _array(values, GATHERED_AS[kind])
        columns["net"] = pc.subtract(
            pc.add(columns["won"], columns["cash_out"]), columns["invested"]
        )
        marks = columns["marks"].to_numpy()
        columns |= {name: pa.array(marks & 1 << bit != 0) for bit, name in enumerate(FLAGS)}
        cards = pc.binary_join(columns["hole_cards"], " ")
        unseen = pc.equal(pc.utf8_trim(cards, f"{HIDDEN} "), "")
        owners = self._owners("names")
        big_blinds = [float(ledger.big_blind) or None for ledger in self._ledgers]
        big_blind = pa.array(big_blinds, pa.float64()).take(owners)
        heroes = np.array([sum(1 << at for at in each.heroes) for each in self._ledgers], np.int64)
        return columns | {
            "hand_key": self._keys_of(owners),
            "is_hero": pa.array(heroes[owners] >> _places(owners) & 1 == 1),
            "hole_cards": pc.if_else(unseen, None, cards),
            "net_bb": pc.divide(columns["net"].cast(pa.float64(), safe=False), big_blind),
        }

    def _actions(self) -> Columns:
        owners = self._owners("steps")
        seq = _places(owners) + 1
        columns = _columns("actions", Step.__match_args__, self._steps)
        return columns | {"hand_key": self._keys_of(owners), "seq": pa.array(seq, pa.int64())}

    def _pots(self) -> Columns:
        columns = _columns("pots", Award.__match_args__, self._awards)
        return columns | {"hand_key": self._keys_of(self._owners("awards"))}

    def _owners(self, field: str) -> NDArray[np.int64]:
        """For each entry in this field of the ledgers, the index of its ledger."""
        sizes = [len(getattr(ledger, field)) for ledger in self._ledgers]
        return np.repeat(np.arange(len(sizes)), sizes)

    def _keys_of(self, owners: NDArray[np.int64]) -> pa.Array:
        return pa.array(self._keys, pa.string()).take(owners)

    def _finished(self, table: str, columns: Columns) -> pa.Table:
        for name, kind in COLUMNS[table].items():
            if kind == "money":
                units = _below(_ENDLESS if name in _FROM_THE_STACK else _TOO_LARGE, columns[name])
                columns[name] = money_column(units, self._money)
        return pa.Table.from_pydict(columns, schema_of(table, self._money))


def _hand_row(hand: Hand, result: Result, same_as: str | None) -> Row:
    ledger, played_at = result.ledger, hand.played_at
    small, big, ante = hand.small_blind, hand.big_blind, hand.ante
    if ledger is None:
        boards = tuple(event.cards for event in hand.events if type(event) is SummaryBoard)
        player_count = sum(seat.status == "in" for seat in hand.seats) or None
    else:
        small, big, ante = ledger.small_blind or small, ledger.big_blind or big, ledger.ante
        boards, player_count = ledger.boards, len(ledger.names)
    if ledger is None or ledger.total_pot is None:
        stated = next((event for event in hand.events if type(event) is PotTotal), None)
        pot = (stated.total, stated.rake, stated.fees) if stated else (None, None, None)
    else:
        pot = (ledger.total_pot, ledger.rake, ledger.fees or 0)
    texts = [" ".join(board) for board in boards]
    return (
        result.hand_key,
        hand.site,
        hand.hand_id,
        hand.file,
        hand.line,
        played_at,
        played_at is not None and played_at.tzinfo is not None,
        hand.game,
        hand.structure,
        hand.table,
        hand.tournament_id,
        hand.currency,
        small,
        big,
        ante,
        hand.fast_fold,
        hand.max_seats,
        player_count,
        texts[0] if texts else "" if ledger else None,
        texts,
        *pot,
        result.verdict,
        same_as,
    )


def _columns(table: str, names: Iterable[str], rows: Sequence[Row], **kinds: Kind) -> Columns:
    """`names` are the fields of the rows, and `kinds` those that differ from the table's."""
    kinds = COLUMNS[table] | kinds
    row_type = pa.struct([(name, GATHERED_AS[kinds[name]]) for name in names])
    return dict(zip(names, _array(rows, row_type).flatten(), strict=True))


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except (OverflowError, UnicodeError, pa.ArrowInvalid):
        return pa.array(_storable(values), kind)


def _places(owners: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each entry's place among those of its ledger, from 0."""
    return np.arange(len(owners)) - np.searchsorted(owners, owners)


def _below(limit: int, units: pa.Array) -> pa.Array:
    if (pc.max(sizes := pc.abs(units)).as_py() or 0) < limit:
        return units
    return pc.if_else(pc.less(sizes, limit), units, None)


def _storable(value: Any) -> Any:
    """A damaged hand may hold a number too large for its column, or half a character."""
    if isinstance(value, tuple | list):
        return tuple(map(_storable, value))
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return None if isinstance(value, int) and abs(value) >= _TOO_LARGE else value

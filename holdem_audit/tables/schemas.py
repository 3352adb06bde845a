"""The columns of the five tables. A released column keeps its name, type and meaning."""

from functools import cache
from typing import Literal, cast

import pyarrow as pa

from holdem_audit.analysis import columns
from holdem_audit.model.money import DECIMALS
from holdem_audit.tables.names import SCHEMA_VERSION, MoneyType

VERSION_KEY = b"holdem_audit.schema_version"
DECIMAL = pa.decimal128(18, DECIMALS)

Kind = Literal["text", "texts", "integer", "float", "bool", "time", "money"]


def _columns(**kinds: Kind) -> dict[str, Kind]:
    return kinds


COLUMNS = {
    "hands": _columns(
        hand_key="text",
        site="text",
        hand_id="text",
        file="text",
        line="integer",
        played_at="time",
        time_zone_known="bool",
        game="text",
        structure="text",
        table="text",
        tournament_id="text",
        currency="text",
        small_blind="money",
        big_blind="money",
        ante="money",
        fast_fold="bool",
        max_seats="integer",
        player_count="integer",
        board="text",
        boards="texts",
        total_pot="money",
        rake="money",
        fees="money",
        verdict="text",
        identity="text",
    ),
    "players": _columns(
        hand_key="text",
        player="text",
        seat="integer",
        position="text",
        is_hero="bool",
        stack="money",
        hole_cards="text",
        invested="money",
        won="money",
        net="money",
        net_bb="float",
        **{name: cast(Kind, kind) for name, kind in columns.COLUMNS},
    ),
    "actions": _columns(
        hand_key="text",
        seq="integer",
        line="integer",
        street="text",
        player="text",
        action="text",
        amount="money",
        to="money",
        all_in="bool",
        pot_before="money",
        to_call="money",
        min_to="money",
        max_to="money",
    ),
    "pots": _columns(
        hand_key="text",
        pot="integer",
        board="integer",
        amount="money",
        eligible="texts",
        player="text",
        won="money",
    ),
    "findings": _columns(
        hand_key="text",
        hand_id="text",
        file="text",
        line="integer",
        rule="text",
        severity="text",
        player="text",
        expected="text",
        actual="text",
        message="text",
    ),
}

# Money is gathered as the integers that the model counts in.
GATHERED_AS: dict[Kind, pa.DataType] = {
    "text": pa.string(),
    "texts": pa.list_(pa.field("element", pa.string())),
    "integer": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "time": pa.timestamp("us", tz="UTC"),
    "money": pa.int64(),
}


@cache
def schema_of(table: str, money: MoneyType) -> pa.Schema:
    types = GATHERED_AS | {"money": DECIMAL if money == "decimal" else pa.float64()}
    fields = [pa.field(name, types[kind]) for name, kind in COLUMNS[table].items()]
    return pa.schema(fields, metadata={VERSION_KEY: str(SCHEMA_VERSION)})


def empty_table(table: str, money: MoneyType) -> pa.Table:
    return pa.Table.from_batches([], schema_of(table, money))

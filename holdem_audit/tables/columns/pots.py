"""The `pots` table."""

from librt.vecs import vec
from mypy_extensions import i64

from holdem_audit.tables.columns.hands import HandRow
from holdem_audit.tables.table import Table


def add_pots(table: Table, rows: list[HandRow]) -> None:
    awards = [award for row in rows for award in row.awards]
    table.text("hand_key", "The hand", [row.key for row in rows for _ in row.awards])
    table.integer(
        "pot",
        "0 for the main pot, then the side pots from 1",
        vec[i64]([each.pot for each in awards]),
    )
    table.integer("board", "From 1", vec[i64]([each.board for each in awards]))
    table.money(
        "amount",
        "This pot's share on this board, before rake; it repeats for each winner of a split",
        vec[i64]([each.amount for each in awards]),
    )
    table.texts("eligible", "The players who could win it", [each.eligible for each in awards])
    table.text("player", "The winner", [each.player for each in awards])
    table.money("won", "What the winner was paid from it", vec[i64]([each.won for each in awards]))

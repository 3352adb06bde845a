"""The `actions` table."""

from librt.vecs import vec
from mypy_extensions import i64

from holdem_audit.tables.columns.hands import HandRow
from holdem_audit.tables.table import Table, or_null


def add_actions(table: Table, rows: list[HandRow]) -> None:
    spots = [spot for row in rows for spot in row.spots]
    steps = [spot.step for spot in spots]
    players = [row.players[spot.place] for row in rows for spot in row.spots]
    table.text("hand_key", "The hand", [row.key for row in rows for _ in row.spots])
    table.integer(
        "seq",
        "The order within the hand, from 1",
        vec[i64]([index + 1 for row in rows for index in range(i64(len(row.spots)))]),
    )
    table.integer("line", "The line in the file", vec[i64]([step.line for step in steps]))
    table.text("street", "`preflop`, `flop`, `turn` or `river`", [step.street for step in steps])
    table.text("player", "Who acts", [each.player for each in players])
    table.text(
        "action",
        "A post: `ante`, `small-blind`, `big-blind`, `both-blinds`, `dead-blind`, `button-blind` "
        "or `straddle`. A decision: `fold`, `check`, `call`, `bet` or `raise`",
        [step.action for step in steps],
    )
    table.money("amount", "The chips that it adds", vec[i64]([step.amount for step in steps]))
    table.money(
        "to",
        "The player's total for the round afterwards, without antes and dead blinds",
        vec[i64]([step.to for step in steps]),
    )
    table.flag(
        "all_in", "Whether it leaves the player without chips", [step.all_in for step in steps]
    )
    table.money(
        "pot_before",
        "All the chips in the middle before it, this round's bets included",
        vec[i64]([step.pot_before for step in steps]),
    )
    table.money(
        "to_call",
        "What the player owed; null for a post",
        vec[i64]([or_null(step.to_call) for step in steps]),
    )
    table.money(
        "min_to",
        "The least legal `to` for a bet or raise; null if the player could make none",
        vec[i64]([or_null(step.min_to) for step in steps]),
    )
    table.stack(
        "max_to",
        "The most; also null if it has no bound",
        vec[i64]([or_null(step.max_to) for step in steps]),
    )
    table.stack(
        "stack_before",
        "The chips that the player had behind",
        vec[i64]([spot.stack for spot in spots]),
    )
    table.stack(
        "effective_stack",
        "The most that the player could still put in and have matched by someone left, within any "
        "cap. A call is part of it",
        vec[i64]([spot.effective_stack for spot in spots]),
    )
    table.integer(
        "players_left",
        "Those who had not folded, with this player and any who were all-in",
        vec[i64]([spot.players_left for spot in spots]),
    )
    table.text("position", "The player's, as in `players`", [each.position for each in players])
    table.integer(
        "raises_before",
        "The bets and raises so far on this street. Blinds and straddles do not count",
        vec[i64]([spot.raises for spot in spots]),
    )
    table.text(
        "board",
        "The first board as it stood; empty before the flop",
        [spot.board for spot in spots],
    )

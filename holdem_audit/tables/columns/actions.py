"""The `actions` table."""

from holdem_audit.tables.columns.hands import HandRow
from holdem_audit.tables.table import Table


def add_actions(table: Table, rows: list[HandRow]) -> None:
    steps = [step for row in rows for step in row.steps]
    table.text("hand_key", "The hand", [row.key for row in rows for _ in row.steps])
    table.integer(
        "seq",
        "The order within the hand, from 1",
        [index + 1 for row in rows for index in range(len(row.steps))],
    )
    table.integer("line", "The line in the file", [step.line for step in steps])
    table.text("street", "`preflop`, `flop`, `turn` or `river`", [step.street for step in steps])
    table.text("player", "Who acts", [step.player for step in steps])
    table.text(
        "action",
        "A post: `ante`, `small-blind`, `big-blind`, `both-blinds`, `dead-blind`, `button-blind` "
        "or `straddle`. A decision: `fold`, `check`, `call`, `bet` or `raise`",
        [step.action for step in steps],
    )
    table.money("amount", "The chips that it adds", [step.amount for step in steps])
    table.money(
        "to",
        "The player's total for the round afterwards, without antes and dead blinds",
        [step.to for step in steps],
    )
    table.flag(
        "all_in", "Whether it leaves the player without chips", [step.all_in for step in steps]
    )
    table.money(
        "pot_before",
        "All the chips in the middle before it, this round's bets included",
        [step.pot_before for step in steps],
    )
    table.money(
        "to_call", "What the player owed; null for a post", [step.to_call for step in steps]
    )
    table.money(
        "min_to",
        "The least legal `to` for a bet or raise; null if the player could make none",
        [step.min_to for step in steps],
    )
    table.stack("max_to", "The most; also null if it has no bound", [step.max_to for step in steps])

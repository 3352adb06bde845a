"""The `tournaments` table."""

from librt.vecs import vec
from mypy_extensions import i64

from holdem_audit.analysis.tournament_results import TournamentResult
from holdem_audit.tables.table import Table, or_null


def add_tournaments(table: Table, rows: list[TournamentResult]) -> None:
    table.text("site", "The room", [row.site for row in rows])
    table.text(
        "tournament_id",
        "With `site`, it joins `hands`. [Tournaments](tournaments.md) says when a figure is null",
        [row.tournament_id for row in rows],
    )
    table.text(
        "name", "The room's name for it; on PokerStars, the game", [row.name for row in rows]
    )
    table.time(
        "started_at",
        "When it started; if no summary says, when its first hand in the logs did",
        [row.started_at for row in rows],
    )
    table.text(
        "currency",
        "Of every amount in the row: `USD`, or points such as `FPP`; null for play money",
        [row.currency for row in rows],
    )
    table.integer(
        "entrants", "The players, as the room counts them", _numbers([row.entrants for row in rows])
    )
    table.money("prize_pool", "As the room states it", _numbers([row.prize_pool for row in rows]))
    table.text("player", 'Null if the log only calls the hero "you"', [row.player for row in rows])
    table.flag(
        "is_hero", "Whether a summary or a hand is this player's own", [row.is_hero for row in rows]
    )
    table.integer(
        "place", "From 1; of several entries, the best", _numbers([row.place for row in rows])
    )
    table.money(
        "cost",
        "All that the player paid: every entry, rebuy and add-on, with their fees",
        _numbers([row.cost for row in rows]),
    )
    table.money("fee", "The part of `cost` that the room kept", _numbers([row.fee for row in rows]))
    table.money(
        "prize",
        "What the places paid, with tickets at their face value",
        _numbers([row.prize for row in rows]),
    )
    table.money("bounty_won", "What knockouts paid", _numbers([row.bounty_won for row in rows]))
    table.money(
        "net", "`prize` plus `bounty_won`, less `cost`", _numbers([row.net for row in rows])
    )
    table.money(
        "buy_in", "The price of one entry, with its fee", _numbers([row.buy_in for row in rows])
    )


def _numbers(values: list[int | None]) -> vec[i64]:
    return vec[i64]([or_null(value) for value in values])

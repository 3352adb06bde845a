"""Antes, blinds and straddles: who posts them, and how much."""

from collections.abc import Iterator
from itertools import takewhile

from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Event, Post
from holdem_audit.model.money import Money
from holdem_audit.rules.base import Rule, Violation, violation_at, wrong_amount

_GROUP = "Forced bets"


def _blind_position(table: Table, event: Event) -> Violation | None:
    blinds = table.blinds
    if table.betting_is_over() and all(post.kind == "ante" for post in table.posts):
        return None
    for name, owner, posted in (
        ("small blind", blinds.small, table.small_post),
        ("big blind", blinds.big, table.big_post),
    ):
        if owner and not posted and owner.stack > 0:
            return _missing_blind(table, event, name, owner)
    for post in table.posts:
        if post.kind == "ante" or post is table.small_post or post is table.big_post:
            continue
        if reason := _why_not_allowed(table, post):
            kind = post.kind.replace("-", " ")
            return violation_at(post, f"{post.player} posts a {kind}; {reason}", post.player)
    return None


def _missing_blind(table: Table, event: Event, name: str, owner: Player) -> Violation:
    reason = f"with the button in seat {table.hand.button}, " if table.hand.button else ""
    if len(table.players) == 2:
        reason = "heads-up the button posts the small blind, so "
    kind = name.replace(" ", "-")
    for post in table.posts:
        if post.kind == kind:
            message = f"{post.player} posts the {name}; {reason}it is {owner.name}'s"
            return violation_at(post, message, post.player, owner.name, post.player)
    message = f"nobody posts the {name}; {reason}it is {owner.name}'s"
    return violation_at(event, message, owner.name, owner.name)


def _why_not_allowed(table: Table, post: Post) -> str | None:
    """Why a post besides the two blinds may not be made."""
    if post.kind == "straddle":
        return _why_no_straddle(table, post)
    if table.hand.tournament_id:
        return "in a tournament only the two blinds post"
    live = ("big-blind", "both-blinds", "button-blind")
    for other in _before(table, post):
        same = other.kind == post.kind or (other.kind in live and post.kind in live)
        if same and other.player == post.player and other is not table.small_post:
            return "they have posted it already"
    return None


def _why_no_straddle(table: Table, post: Post) -> str | None:
    allowed, big = table.house.straddles, table.blinds.big
    if allowed == "none":
        return "the house allows none"
    if allowed == "under-the-gun" and big:
        place = [each for each in table.posts if each.kind == "straddle"].index(post)
        owner = table.players[(big.index + 1 + place) % len(table.players)]
        if owner.name != post.player:
            return f"only {owner.name}, who is next to act, may"
    return None


def _blind_amount(table: Table, post: Post) -> Violation | None:
    if post.kind == "ante" or not (player := table.by_name.get(post.player)):
        return None
    if post is table.small_post:
        return _unless_posted(table, player, post, "the small blind", table.blinds.small_amount)
    if post.kind in ("big-blind", "button-blind"):
        return _unless_posted(table, player, post, "the big blind", table.blinds.big_amount)
    least = min(2 * table.blinds.big_amount, player.wager + player.stack)
    if post.kind == "straddle" and post.amount < least:
        money = table.hand.money
        message = (
            f"{post.player} straddles for {money(post.amount)}; "
            f"a straddle is at least two big blinds, {money(2 * table.blinds.big_amount)}"
        )
        return wrong_amount(table, post, message, post.player, least, post.amount)
    return None


def _ante_amount(table: Table, post: Post) -> Violation | None:
    if post.kind != "ante" or not (player := table.by_name.get(post.player)):
        return None
    if any(e.kind == "ante" and e.player == post.player for e in _before(table, post)):
        return violation_at(post, f"{post.player} posts a second ante", post.player)
    return _unless_posted(table, player, post, "the ante", table.blinds.ante)


def _missing_ante(table: Table, event: Event) -> Violation | None:
    blinds = table.blinds
    if not blinds.ante or blinds.shared_ante:
        return None
    paid = {post.player for post in table.posts if post.kind == "ante"}
    if not paid and table.house.header_level_may_lead:
        return None
    for player in table.players:
        if player.name not in paid and player.stack > 0:
            message = f"{player.name} posts no ante; the ante is {table.hand.money(blinds.ante)}"
            return wrong_amount(table, event, message, player.name, blinds.ante, 0)
    return None


def _dead_blind(table: Table, post: Post) -> Violation | None:
    if post.kind in ("ante", "big-blind", "button-blind", "straddle") or post is table.small_post:
        return None
    small, big = table.blinds.small_amount, table.blinds.big_amount
    if small is None or not (player := table.by_name.get(post.player)):
        return None
    if post.kind == "both-blinds":
        owed = "a live big blind plus a dead small blind"
        return _unless_posted(table, player, post, owed, big + small)
    with_big = any(p.player == post.player and p.kind == "big-blind" for p in table.posts)
    costs_big = table.house.missed_small_blind_costs == "big-blind" and not with_big
    return _unless_posted(table, player, post, "a missed small blind", big if costs_big else small)


def _before(table: Table, post: Post) -> Iterator[Post]:
    return takewhile(lambda other: other is not post, table.posts)


def _unless_posted(
    table: Table, player: Player, post: Post, what: str, full: Money | None
) -> Violation | None:
    """A post must be the full amount, or else all that the player has."""
    if full is None or post.amount == full or post.amount == player.stack < full:
        return None
    own = sum(each.amount for each in table.posts if each.player == post.player)
    if post.amount < full and own == player.seat.stack and table.blinds.shared_ante:
        return None
    money = table.hand.money
    message = f"{post.player} posts {money(post.amount)}; {what} is {money(full)}"
    owed = min(full, player.stack)
    return wrong_amount(table, post, message, post.player, owed, post.amount)


RULES = (
    Rule(
        name="blind-position",
        group=_GROUP,
        summary="A blind is missing, or is posted by the wrong player.",
        explanation="The two players left of the button post the blinds; heads-up, the button "
        "posts the small one. The small blind may be dead, and a player whom the ante has put "
        "all-in posts nothing. In cash games others may post to join, or straddle.",
        halts=True,
        checks={"blinds": _blind_position},
    ),
    Rule(
        name="blind-amount",
        group=_GROUP,
        summary="A blind or straddle is the wrong size.",
        explanation="A blind is the amount in the header, or all that the player has left. "
        "A straddle is at least two big blinds.",
        halts=True,
        checks={"post": _blind_amount},
    ),
    Rule(
        name="ante-amount",
        group=_GROUP,
        summary="An ante is missing or the wrong size.",
        explanation="Everyone dealt in posts the same ante, or all that they have, unless the big "
        "blind or the button antes for the table. Where the header names no ante, the amount "
        "that most players post is taken as right.",
        halts=True,
        checks={"post": _ante_amount, "blinds": _missing_ante},
    ),
    Rule(
        name="dead-blind",
        group=_GROUP,
        summary="A player who makes up missed blinds posts the wrong amount.",
        explanation="A missed small blind costs a dead small blind. A missed big blind costs a "
        "live big blind as well. Dead chips go to the main pot and are no part of the player's "
        "bet.",
        halts=True,
        checks={"post": _dead_blind},
    ),
)

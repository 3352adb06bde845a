"""Forced bets that a log writes as something else."""

from holdem_audit.model.events import Action, Event, Post, PostKind


def name_all_in_posts(events: list[Event], deal: int) -> None:
    """An all-in before the event at `deal` is whichever forced bet the player owed."""
    for index in range(deal):
        event = events[index]
        if isinstance(event, Action) and event.kind == "wager":
            kind = _owed(event.player, events[:index], events[index + 1 : deal])
            events[index] = Post(
                event.line, event.player, kind, event.amount, True, event.label, inferred=True
            )


def _owed(player: str, before: list[Event], after: list[Event]) -> PostKind:
    posts = [each for each in before + after if isinstance(each, Post)]
    anted = [post.player for post in posts if post.kind == "ante"]
    if anted and player not in anted:
        return "ante"
    if any(isinstance(each, Post) and each.kind != "ante" for each in before):
        return "big-blind"
    for each in after:
        if isinstance(each, Post) and each.kind == "small-blind":
            return "big-blind"
        if isinstance(each, Post) and each.kind == "big-blind":
            return "small-blind"
        if isinstance(each, Action) and each.kind == "wager":
            return "small-blind"
    return "big-blind"

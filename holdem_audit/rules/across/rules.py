"""Rules that compare one hand with another, which `watcher` applies, and those of `prizes`."""

from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule

_GROUP = "Across hands"

BUTTON_MOVE = Rule(
    name="button-move",
    group=_GROUP,
    severity=Severity.NOTICE,
    summary="The button does not move one player clockwise.",
    explanation="Two hands in a row at one table are compared. When players come or go, the "
    "button may stay, pass one player or be dead. A hand missing from the log looks the same as "
    "a wrong button, so this is only a notice. Fast-fold pools are not checked.",
)
STACK_CONTINUITY = Rule(
    name="stack-continuity",
    group=_GROUP,
    severity=Severity.NOTICE,
    summary="A player starts a hand with other chips than the last hand left them.",
    explanation="A tournament stack carries over exactly, apart from rebuys, add-ons and "
    "re-entries. A cash stack may rise, since top-ups are seldom logged, but may not fall. A hand "
    "missing from the log looks the same, so this is only a notice. Fast-fold pools are not "
    "checked.",
)
MISSED_BLIND = Rule(
    name="missed-blind",
    group=_GROUP,
    severity=Severity.NOTICE,
    summary="A returning player posts something other than the blinds they missed.",
    explanation="Missing only the small blind costs a dead small blind. Missing the big blind "
    "costs a live big blind and a dead small blind. Missing neither is free, as is waiting for "
    "the big blind. Only a post that was made is checked, never an absent one.",
)
DUPLICATE_HAND = Rule(
    name="duplicate-hand",
    group=_GROUP,
    severity=Severity.NOTICE,
    summary="A hand is in the logs more than once.",
    explanation="A second copy, or another player's view of the hand, is a notice, and statistics "
    "count the hand once. Two records of one room's hand that disagree on a stack, on what a "
    "player put in or on a payment are an error, since one of them is false. Any other "
    "contradiction between records that share an id is a warning.",
)
PRIZE_POOL = Rule(
    name="prize-pool",
    group=_GROUP,
    summary="The prizes in a tournament's summary do not add up to its pool.",
    explanation="Only a finished tournament is checked, whose summary lists every place and pays "
    "cash alone. Rounding may cost each prize a cent, or a chip.",
)
TOURNAMENT_MISMATCH = Rule(
    name="tournament-mismatch",
    group=_GROUP,
    summary="A tournament's summary contradicts its hands, or another summary.",
    explanation="They give another buy-in, or another place or prize for a player. A summary that "
    "was written before the end may lag behind, late entries may push a place outside the money "
    "down, and the winners of seats may all be given first place.",
)

RULES = (
    BUTTON_MOVE,
    STACK_CONTINUITY,
    MISSED_BLIND,
    DUPLICATE_HAND,
    PRIZE_POOL,
    TOURNAMENT_MISMATCH,
)

"""The chances that each player had in a hand, and which of them they took."""

from functools import cache

from holdem_audit.model.ledger import Ledger, Step

HABITS = (
    "vpip",
    "pfr",
    "three_bet",
    "fold_to_three_bet",
    "steal",
    "cbet",
    "saw_flop",
    "went_to_showdown",
    "won_at_showdown",
)
FLAGS = tuple(name for habit in HABITS for name in (habit, f"{habit}_opportunity"))

# A player's marks have a bit for each of FLAGS. Doing a thing also marks the chance to do it.
_VPIP, _PFR, _THREE_BET, _FOLD_TO_THREE_BET, _STEAL, _CBET, _FLOP, _SHOWDOWN, _WON = (
    0b11 << 2 * index for index in range(len(HABITS))
)
_CHANCE = sum(0b10 << 2 * index for index in range(len(HABITS)))
_STEALING_POSITIONS = ("CO", "BTN", "SB")


@cache
def flags_of(marks: int) -> tuple[bool, ...]:
    return tuple(bool(marks >> bit & 1) for bit in range(len(FLAGS)))


def mark_players(ledger: Ledger) -> tuple[dict[str, int], dict[str, str]]:
    """Each player's marks, and the street on which each player who folded did so."""
    marks = dict.fromkeys(ledger.names, _FLOP & _CHANCE)
    folds: dict[str, str] = {}
    raiser, later_steps = _mark_preflop(ledger, marks, folds)
    if not ledger.boards:
        return marks, folds
    for step in later_steps:
        if step.action == "fold":
            folds[step.player] = step.street
    if raiser is not None:
        marks[raiser] |= _continuation(later_steps, raiser)
    showdown = len(marks) - len(folds) > 1
    for name, paid in zip(ledger.names, ledger.won, strict=True):
        if folds.get(name) != "preflop":
            marks[name] |= _FLOP | _SHOWDOWN & _CHANCE
        if showdown and name not in folds:
            # A winner who cashed out is paid nothing from the pot, but still has its award.
            won = paid or any(award.player == name for award in ledger.awards)
            marks[name] |= _SHOWDOWN | (_WON if won else _WON & _CHANCE)
    return marks, folds


def _mark_preflop(
    ledger: Ledger, marks: dict[str, int], folds: dict[str, str]
) -> tuple[str | None, list[Step]]:
    """Mark the preflop decisions and folds. Give the last raiser, and the steps that follow."""
    position_of = dict(zip(ledger.names, ledger.positions, strict=True))
    raisers: list[str] = []
    unopened, with_chips = True, len(marks)
    steps, later_steps = iter(ledger.steps), []
    for step in steps:
        street, player, action, all_in = step.street, step.player, step.action, step.all_in
        if street != "preflop":
            later_steps = [step, *steps]
            break
        if step.to_call is None:
            with_chips -= all_in
            continue
        on_raise, on_fold = _PFR, 0
        if unopened and position_of[player] in _STEALING_POSITIONS:
            on_raise |= _STEAL
        elif len(raisers) == 1 and (action == "raise" or (step.min_to and with_chips > 1)):
            on_raise |= _THREE_BET
        elif len(raisers) == 2 and player == raisers[0]:
            on_fold = _FOLD_TO_THREE_BET
        mark = (_VPIP | on_raise | on_fold) & _CHANCE
        if action == "fold":
            mark |= on_fold
            folds[player] = street
            with_chips -= 1
        else:
            unopened = False
            with_chips -= all_in
            if action == "call":
                mark |= _VPIP
            elif action != "check":
                mark |= _VPIP | on_raise
                raisers.append(player)
        marks[player] |= mark
    return (raisers[-1] if raisers else None), later_steps


def _continuation(steps: list[Step], raiser: str) -> int:
    for step in steps:
        if step.street == "flop":
            if step.player == raiser:
                return _CBET if step.action == "bet" else _CBET & _CHANCE
            if step.action == "bet":
                break
    return 0

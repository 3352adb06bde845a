"""The chances that each player had in a hand, and which of them they took."""

from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.ledger import Ledger

HABITS: Final = (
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
FLAGS: Final = tuple([name for habit in HABITS for name in (habit, f"{habit}_opportunity")])


@final
class Habits:
    """Whether one player did each of HABITS in one hand; None if they had no opportunity."""

    def __init__(self, position: str) -> None:
        self.position = position
        self.folded_on: str | None = None
        self.vpip: bool | None = None
        self.pfr: bool | None = None
        self.three_bet: bool | None = None
        self.fold_to_three_bet: bool | None = None
        self.steal: bool | None = None
        self.cbet: bool | None = None
        self.saw_flop: bool | None = None
        self.went_to_showdown: bool | None = None
        self.won_at_showdown: bool | None = None


def habits_in(ledger: Ledger) -> dict[str, Habits]:
    """By player, for a hand that was replayed to its end."""
    players = {name: Habits(ledger.positions[place]) for place, name in enumerate(ledger.names)}
    raiser = _note_preflop(ledger, players)
    if ledger.boards:
        _note_later_streets(ledger, players, raiser)
        _note_showdown(ledger, players)
    else:
        for player in players.values():
            player.saw_flop = False
    return players


def _note_preflop(ledger: Ledger, players: dict[str, Habits]) -> Habits | None:
    """Gives the last player to raise."""
    raisers: list[Habits] = []
    unopened = True
    with_chips: i64 = len(players)
    for step in ledger.steps:
        if step.street != "preflop":
            break
        is_decision, folds = step.to_call is not None, step.action == "fold"
        if is_decision:
            player = players[step.player]
            raises = step.action in ("raise", "bet")
            player.vpip = player.vpip or raises or step.action == "call"
            player.pfr = player.pfr or raises
            if unopened and player.position in ("CO", "BTN", "SB"):
                player.steal = player.steal or raises
            elif len(raisers) == 1 and (step.action == "raise" or (step.min_to and with_chips > 1)):
                player.three_bet = player.three_bet or raises
            elif len(raisers) == 2 and player is raisers[0]:
                player.fold_to_three_bet = player.fold_to_three_bet or folds
            if folds:
                player.folded_on = step.street
            else:
                unopened = False
            if raises:
                raisers.append(player)
        if folds or step.all_in:
            with_chips -= 1
    return raisers[-1] if raisers else None


def _note_later_streets(ledger: Ledger, players: dict[str, Habits], raiser: Habits | None) -> None:
    for step in ledger.steps:
        if step.street == "preflop":
            continue
        player = players[step.player]
        if step.action == "fold":
            player.folded_on = step.street
        if raiser is not None and step.street == "flop":
            if player is raiser:
                player.cbet = step.action == "bet"
            if player is raiser or step.action == "bet":
                raiser = None


def _note_showdown(ledger: Ledger, players: dict[str, Habits]) -> None:
    left = [player for player in players.values() if player.folded_on is None]
    for place, name in enumerate(ledger.names):
        player = players[name]
        player.saw_flop = player.folded_on != "preflop"
        if player.saw_flop:
            player.went_to_showdown = player.folded_on is None and len(left) > 1
        if player.went_to_showdown:
            # A winner who cashed out is paid nothing from the pot, but still has its award.
            awarded = any(award.player == name for award in ledger.awards)
            player.won_at_showdown = awarded or bool(ledger.won[place])

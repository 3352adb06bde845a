"""A hand as a series of frames: the table after each thing that the log says happened."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from holdem_audit.model import events
from holdem_audit.model.cards import Cards, format_cards, known
from holdem_audit.model.games import BOARD_SIZE, STREET_NAMES
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger, Step
from holdem_audit.model.money import ENDLESS_STACK, Money
from holdem_audit.model.result import Finding

# Who acted, what they did, and what they faced.
_Scene: TypeAlias = tuple[str | None, str, Step | None]


class Place(NamedTuple):
    """A player's place at the table; `wager` is in front of them in this round."""

    stack: Money
    wager: Money = 0
    folded: bool = False
    cards: Cards = ()


class Frame(NamedTuple):
    """`pot` includes the wagers. `places` follow the ledger's accounts."""

    line: int
    player: str | None
    text: str
    step: Step | None
    pot: Money
    boards: tuple[Cards, ...]
    places: tuple[Place, ...]
    findings: tuple[Finding, ...] = ()
    label: str = ""


def frames_of(hand: Hand, ledger: Ledger, findings: tuple[Finding, ...]) -> list[Frame]:
    """Each finding goes with the frame of its line, or else with the last one before that line."""
    frames = list(_Stage(hand, ledger, {finding.line for finding in findings}).frames())
    for finding in findings:
        index = max(range(len(frames)), key=lambda index: _fit(frames[index], index, finding))
        frames[index] = frames[index]._replace(findings=(*frames[index].findings, finding))
    return frames


def stack_text(hand: Hand, stack: Money) -> str:
    return "unknown" if _is_endless(stack) else hand.money(stack)


def legal_range(hand: Hand, step: Step) -> str:
    """What a player could bet or raise to, in words."""
    if step.to_call is None:
        return ""
    if step.min_to is None or step.max_to is None:
        return "call or fold only" if step.to_call else "check or fold only"
    opens = step.street != "preflop" and not step.to_call and step.to == step.amount
    least = f"{'bet' if opens else 'raise to'} {hand.money(step.min_to)}"
    if _is_endless(step.max_to):
        return f"{least} or more"
    return least if step.max_to == step.min_to else f"{least} - {hand.money(step.max_to)}"


def _is_endless(amount: Money) -> bool:
    return amount > ENDLESS_STACK // 2


def _fit(frame: Frame, index: int, finding: Finding) -> tuple[bool, int, bool, int]:
    """Where a format puts many actions on one line, the message names the action."""
    line = frame.line
    named = bool(frame.label) and finding.message.endswith(f" ({frame.label})")
    nearness = line - finding.line if line <= finding.line else -line - finding.line
    return named, nearness, frame.player == finding.player and not frame.label, index


class _Stage:
    """Moves chips and cards as the ledger and the log say, and judges nothing."""

    def __init__(self, hand: Hand, ledger: Ledger, flagged_lines: set[int]) -> None:
        self._hand = hand
        self._ledger = ledger
        self._flagged_lines = flagged_lines
        self._steps = list(reversed(ledger.steps))
        self._places = {account.player: Place(account.stack) for account in ledger.accounts}
        self._boards: dict[int, Cards] = {0: ()}
        self._pot = 0

    def frames(self) -> Iterator[Frame]:
        line = self._hand.line
        yield self._frame(line, (None, "The players take their seats", None))
        for event in self._hand.events:
            scene = self._play(event)
            if scene is None and event.line in self._flagged_lines and event.line != line:
                scene = getattr(event, "player", None), self._unplayed(event), None
            if scene:
                line = event.line
                yield self._frame(line, scene)._replace(label=event.label)
        if all(account.net is not None for account in self._ledger.accounts):
            self._settle()
            last_line = max((event.line for event in self._hand.events), default=line)
            yield self._frame(last_line, (None, "The hand is over", None))

    def _frame(self, line: int, scene: _Scene) -> Frame:
        boards = tuple(cards for _, cards in sorted(self._boards.items()))
        return Frame(line, *scene, self._pot, boards, tuple(self._places.values()))

    def _play(self, event: events.Event) -> _Scene | None:
        money = self._hand.money
        match event:
            case events.Post() | events.Action():
                return self._act(event)
            case events.HouseMoney():
                self._pot += event.amount
                return None, f"The room adds {money(event.amount)}", None
            case events.Board():
                return self._deal_board(event)
            case events.Dealt() if known(event.cards):
                self._turn_over(event.player, event.cards)
                return event.player, f"is dealt {format_cards(event.cards)}", None
            case events.Show() | events.Muck():
                self._turn_over(event.player, event.cards)
                verb = "shows" if type(event) is events.Show else "mucks"
                cards = f" {format_cards(event.cards)}" if event.cards else ""
                return event.player, verb + cards, None
            case events.Return():
                self._pay(event.player, event.amount)
                return event.player, f"takes back {money(event.amount)}", None
            case events.Collect():
                self._gather()
                self._pay(event.player, event.amount)
                return event.player, f"collects {money(event.amount)}", None
            case events.CashOut():
                verb = "cashes out for" if event.amount >= 0 else "pays the room"
                return event.player, f"{verb} {money(abs(event.amount))}", None
        return None

    def _act(self, event: events.Post | events.Action) -> _Scene | None:
        if not self._steps or (self._steps[-1].line, self._steps[-1].player) != (
            event.line,
            event.player,
        ):
            return None
        step = self._steps.pop()
        place = self._places[step.player]
        folded = place.folded or step.action == "fold"
        self._places[step.player] = Place(place.stack - step.amount, step.to, folded, place.cards)
        self._pot = step.pot_before + step.amount
        return step.player, self._wording(step) + (", all-in" if step.all_in else ""), step

    def _wording(self, step: Step) -> str:
        money = self._hand.money
        if step.action in ("fold", "check"):
            return f"{step.action}s"
        if step.action == "raise":
            return f"raises to {money(step.to)}"
        if step.action in ("call", "bet"):
            return f"{step.action}s {money(step.amount)}"
        return f"posts {step.action.replace('-', ' ')} {money(step.amount)}"

    def _unplayed(self, event: events.Event) -> str:
        """Words for a line that moves nothing on the table but has a finding."""
        if type(event) is events.Action:
            return f"acts ({event.kind})"
        if type(event) is events.Post:
            return f"posts {event.kind.replace('-', ' ')} {self._hand.money(event.amount)}"
        if type(event) is events.PotTotal and event.total is not None:
            return f"The log states a pot of {self._hand.money(event.total)}"
        if type(event) is events.SummaryBoard:
            return f"The log restates the board as {format_cards(event.cards)}"
        if type(event) is events.NetResult:
            return f"is said to net {self._hand.money(event.net)}"
        if type(event) is events.SeatSummary:
            return "is summed up"
        return "is mentioned" if hasattr(event, "player") else "The log moves on"

    def _deal_board(self, deal: events.Board) -> _Scene:
        self._gather()
        shared = self._boards[0][: BOARD_SIZE[deal.street - 1]]
        self._boards[deal.run] = self._boards.get(deal.run, shared) + deal.cards
        run = f" of board {deal.run + 1}" if deal.run else ""
        street = STREET_NAMES[deal.street].capitalize()
        return None, f"{street}{run} {format_cards(self._boards[deal.run])}", None

    def _turn_over(self, player: str, cards: Cards) -> None:
        if (place := self._places.get(player)) and len(known(cards)) >= len(known(place.cards)):
            self._places[player] = place._replace(cards=cards)

    def _pay(self, player: str, amount: Money) -> None:
        self._pot -= amount
        if place := self._places.get(player):
            wager = max(0, place.wager - amount)
            self._places[player] = place._replace(stack=place.stack + amount, wager=wager)

    def _gather(self) -> None:
        self._places = {name: place._replace(wager=0) for name, place in self._places.items()}

    def _settle(self) -> None:
        self._pot = 0
        for account in self._ledger.accounts:
            folded = self._places[account.player].folded
            stack = account.stack + (account.net or 0)
            self._places[account.player] = Place(stack, 0, folded, account.hole_cards)

"""Summaries that list the seats again, each with its new stack and its net result."""

from typing import final

from holdem_audit.formats.inference.unfinished import is_half_written
from holdem_audit.model.events import Claim, Event, Marker, NetResult, Seat, SeatSummary
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.statements import seat


@final
class _Closing(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.seat, self.cards = seat(line), line.cards("cards")
        self.net: Money = line.money("gain") - line.money("loss")


def seat_or_closing(line: Line) -> Event:
    """Without a net or cards, only its place in the hand tells a closing line from a seat's."""
    is_closing = line.has("gain") or line.has("loss") or line.has("cards")
    return _Closing(line) if is_closing else seat(line)


def restate_closing_lines(draft: Draft) -> None:
    summaries = [e.line for e in draft.events if isinstance(e, Marker) and e.kind == "summary"]
    unchanged = [each for each in draft.seats if summaries and each.line > summaries[0]]
    draft.seats = draft.seats[: len(draft.seats) - len(unchanged)]
    events: list[Event] = []
    for event in draft.events:
        if isinstance(event, _Closing):
            summary = _summary(event.seat)
            summary.cards, summary.claims = event.cards, summary.claims + event.claims
            events += [summary, *_nets(draft, event.seat, event.net)]
        else:
            events.append(event)
    for each in unchanged:
        events += [_summary(each), *_nets(draft, each, 0)]
    events.sort(key=_line_of)
    draft.events = events


def _line_of(event: Event) -> int:
    return event.line


def _summary(closing: Seat) -> SeatSummary:
    claim = Claim("closing-stack", closing.stack)
    return SeatSummary(closing.line, closing.player, closing.number, claims=(claim,))


def _nets(draft: Draft, closing: Seat, net: Money) -> list[Event]:
    """Where the two stacks differ by something else than the net, the play decides between them."""
    line, player = closing.line, closing.player
    if is_half_written(draft, line):
        return [Marker(line, "note", claims=(Claim("net", net),))]
    nets: list[Event] = [NetResult(line, player, net)]
    for opening in draft.seats:
        if opening.player == player and closing.stack - opening.stack != net:
            nets.append(NetResult(line, player, closing.stack - opening.stack, inferred=True))
    return nets

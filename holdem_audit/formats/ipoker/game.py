"""From the elements of an iPoker game to seats and events."""

import re
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.formats.containers.limits import bounded_sum
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.ipoker.elements import Element, Fragment
from holdem_audit.formats.ipoker.session import (
    read_amount,
    read_session,
    read_start,
    read_suit_first,
)
from holdem_audit.model.cards import known
from holdem_audit.model.events import (
    Action,
    ActionKind,
    Board,
    Claim,
    Collect,
    Dealt,
    Event,
    Post,
    PostKind,
    PotTotal,
    Remark,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit.model.games import FLOP, RIVER, TURN
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import read_integer

_POSTS: Final[dict[str, PostKind]] = {"1": "small-blind", "2": "big-blind", "15": "ante"}
# These give the chips that they add. Only type 23 gives the total that it raises to.
_ACTIONS: Final[dict[str, ActionKind]] = {
    "0": "fold",
    "3": "call",
    "4": "check",
    "5": "bet",
    "6": "raise",
}
_RAISE_TO: Final = "23"
_ALL_IN: Final = "7"
_SITS_OUT: Final = ("8", "9")
_STREETS: Final = {"Flop": FLOP, "Turn": TURN, "River": RIVER}
_GAME_BY_HOLE_CARDS: Final = {2: "holdem", 4: "omaha", 5: "omaha5", 6: "omaha6"}
_STAKE_TAGS: Final = {"smallblind": "small_blind", "bigblind": "big_blind", "ante": "ante"}


@final
class _Move:
    """An <action>, with its number and that of its round."""

    def __init__(self, element: Element, round_number: i64) -> None:
        self.line, self.said, self.round = element.line, element.attributes, round_number
        self.number: i64 = read_integer(self.said["no"])


@final
class GameReader:
    """Gathers a game's elements, which stand by player and not in the order of play."""

    def __init__(self, draft: Draft, fragment: Fragment) -> None:
        self.draft, self.fragment = draft, fragment
        self.sums_raises = False
        # The line of the element being read, to which any fault in it belongs.
        self.line: i64 = draft.record.line
        self.round: i64 = -1
        self.players: list[Element] = []
        self.pockets: list[Dealt] = []
        self.boards: list[tuple[int, Board]] = []
        self.moves: list[_Move] = []

    def read(self) -> None:
        draft, fragment = self.draft, self.fragment
        if fragment.elements:
            draft.fields["hand_id"] = fragment.elements[0].attributes.get("gamecode")
        try:
            session = read_session(draft.record.context)
            draft.fields.update(session.fields)
            self.sums_raises = session.sums_raises
            if fragment.problem:
                draft.problems.append(fragment.problem)
                return
            self._gather()
            self._name_game()
            self._seat_players()
            self._list_play()
            self._list_result()
        except (KeyError, ValueError) as error:
            draft.problems.append(Problem(self.line, "syntax", _cause(error)))

    def _gather(self) -> None:
        fragment = self.fragment
        # The last element may be only half there.
        is_whole = fragment.closed or self._stops_between_rounds()
        for index in range(len(fragment.elements) - (0 if is_whole else 1)):
            element = fragment.elements[index]
            self.line, tag, attributes = element.line, element.tag, element.attributes
            if tag == "action":
                self.moves.append(_Move(element, self.round))
            elif tag == "cards":
                self._gather_cards(element, fragment.text_of(index))
            elif tag == "player":
                if attributes["name"]:
                    self.players.append(element)
            elif tag == "round":
                self.round = read_integer(attributes["no"]) if attributes else self.round
            elif tag == "startdate":
                self._read_time(fragment.text_of(index))
            elif tag in _STAKE_TAGS:
                stake = read_amount(fragment.text_of(index) or "0")
                self.draft.fields[_STAKE_TAGS[tag]] = stake or None
            elif self.round >= 0:
                message = f"the element <{tag[:40]}> is not part of the format"
                self.draft.problems.append(Problem(self.line, "unknown-line", message))

    def _stops_between_rounds(self) -> bool:
        return self.draft.record.text.rstrip().endswith("</round>")

    def _gather_cards(self, element: Element, text: str) -> None:
        kind, cards = element.attributes["type"], read_suit_first(text)
        if kind == "Pocket":
            self.pockets.append(Dealt(element.line, element.attributes["player"], cards))
        elif kind in _STREETS:
            run = sum(board.street == _STREETS[kind] for _, board in self.boards)
            self.boards.append((self.round, Board(element.line, _STREETS[kind], cards, (), run)))
        else:
            raise ValueError(f"{kind[:40]!r} is not a kind of cards")

    def _read_time(self, text: str) -> None:
        try:
            self.draft.fields["played_at"] = read_start(text)
        except ValueError as error:
            message = f"{error}, so the hand has no time"
            self.draft.problems.append(Problem(self.line, "syntax", message, harmless=True))

    def _name_game(self) -> None:
        """The title calls every Omaha the same, or names no game at all."""
        fields = self.draft.fields
        counts = sorted(len(pocket.cards) for pocket in self.pockets if pocket.cards)
        game = _GAME_BY_HOLE_CARDS.get(counts[len(counts) // 2]) if counts else None
        if fields["game"] == "unnamed":
            fields["game"] = game
        elif game in ("omaha5", "omaha6"):
            fields["game"] = re.sub(r"^omaha\b", game, fields["game"])

    def _seat_players(self) -> None:
        draft = self.draft
        playing = {pocket.player for pocket in self.pockets}
        for move in self.moves:
            if move.said.get("type") not in _SITS_OUT:
                playing.add(move.said.get("player", ""))
        for player in self.players:
            self.line, said = player.line, player.attributes
            name, number = said["name"], read_integer(said["seat"])
            stack = read_amount(said["chips"])
            draft.seats.append(
                Seat(self.line, name, number, stack, "in" if name in playing else "away")
            )
            if said.get("dealer") == "1":
                draft.fields["button"] = number
        if not any(seat.player == draft.fields["hero"] for seat in draft.seats):
            draft.fields["hero"] = None

    def _list_play(self) -> None:
        events, hero = self.draft.events, self.draft.fields["hero"]
        boards = self.boards[::-1]
        dealt = [each if each.player == hero else _face_down(each) for each in self.pockets]
        crowded = len({move.line for move in self.moves}) < len(self.moves)
        for move in sorted(self.moves, key=_number):
            self.line = move.line
            label = f"action {move.number}" if crowded else ""
            try:
                event = self._event(move.said, move.round)
            except (KeyError, ValueError) as error:
                raise ValueError(f"{_cause(error)} ({label})" if label else _cause(error)) from None
            event.label = label
            if isinstance(event, Action):
                if dealt:
                    events.extend(dealt)
                    dealt = []
                while boards and boards[-1][0] <= move.round:
                    events.append(boards.pop()[1])
            events.append(event)
        events.extend(dealt)
        events.extend([board for _, board in reversed(boards)])
        if self.draft.fields.get("small_blind") and self.draft.fields.get("big_blind"):
            read_limit_stakes(self.draft)
        _read_entry_posts(self.draft)

    def _event(self, said: dict[str, str], round_number: i64) -> Event:
        line, player, code = self.line, said["player"], said["type"]
        amount = read_amount(said["sum"])
        if code in _ACTIONS:
            if amount and code in ("0", "4"):
                raise ValueError(f"a {_ACTIONS[code]} cannot put in {said['sum']}")
            return Action(line, player, _ACTIONS[code], amount)
        if code == _RAISE_TO:
            return Action(line, player, "raise", 0, amount)
        if code in _POSTS:
            return Post(line, player, _POSTS[code], amount)
        if code == _ALL_IN and not round_number:
            return Post(line, player, self._post_owed(player), amount, all_in=True)
        if code == _ALL_IN:
            return Action(line, player, "wager", amount, all_in=True)
        if code not in _SITS_OUT or amount:
            raise ValueError(f"an action of type {code[:40]} is not part of the format")
        if round_number and any(pocket.player == player for pocket in self.pockets):
            return Action(line, player, "fold", inferred=True)
        return Remark(line, player, "news")

    def _post_owed(self, player: str) -> PostKind:
        """Which forced bet a player who is all-in before the deal has posted."""
        made = [(move.said.get("type"), move.said.get("player")) for move in self.moves]
        codes = {code for code, _ in made}
        if "15" in codes and ("15", player) not in made:
            return "ante"
        posted = any(isinstance(e, Post) and e.kind != "ante" for e in self.draft.events)
        return "small-blind" if "2" in codes and not posted else "big-blind"

    def _list_result(self) -> None:
        draft, events = self.draft, self.draft.events
        folded = {e.player for e in events if isinstance(e, Action) and e.kind == "fold"}
        live = {seat.player for seat in draft.seats if seat.status == "in"} - folded
        played_out = len(live) == 1 or any(board.street == RIVER for _, board in self.boards)
        if not self.fragment.closed and not (played_out and self._stops_between_rounds()):
            last = draft.record.line + draft.record.text.rstrip().count("\n")
            draft.problems.append(Problem(last, "incomplete-hand", "the hand is cut short here"))
        elif leaver := _leaver_after_post(events):
            message = (
                f"{leaver.player} posts, then sits out before the deal; that cannot be replayed"
            )
            draft.problems.append(Problem(leaver.line, "incomplete-hand", leaver.named_in(message)))
            events.clear()
        else:
            hero = draft.fields["hero"]
            unshown = None if hero in live and len(live) > 1 else hero
            # The log has no shows: it gives a player's cards with the deal if they were seen.
            events += [
                Show(p.line, p.player, p.cards, inferred=True)
                for p in self.pockets
                if p.player != unshown and known(p.cards)
            ]
            self._list_payments()

    def _list_payments(self) -> None:
        events = self.draft.events
        # Older clients add the whole of a raise to what the player had in already, so that a
        # raiser's total means nothing (101 of 900 hands).
        raisers = {e.player for e in events if isinstance(e, Action) and e.kind == "raise"}
        rake: Money = 0
        for player in self.players:
            self.line, said = player.line, player.attributes
            name = said["name"]
            if won := read_amount(said["win"]):
                events.append(Collect(self.line, name, won))
            if "bet" in said and (self.sums_raises or name not in raisers):
                events.append(SeatSummary(self.line, name, bet=read_amount(said["bet"])))
            elif "bet" in said:
                events.append(
                    SeatSummary(self.line, name, claims=(Claim("bet", text=said["bet"]),))
                )
            if "rakeamount" in said:
                rake = bounded_sum(rake, read_amount(said["rakeamount"]))
        if rake:
            events.append(PotTotal(self.line, None, rake))


def _cause(error: Exception) -> str:
    return f"the attribute {error} is missing" if isinstance(error, KeyError) else str(error)


def _number(move: _Move) -> int:
    return move.number


def _face_down(pocket: Dealt) -> Dealt:
    """Another player's cards become known only when they are shown."""
    claims = (Claim("hole-cards", card_runs=(pocket.cards,)),) if known(pocket.cards) else ()
    return Dealt(pocket.line, pocket.player, claims=claims)


def _leaver_after_post(events: list[Event]) -> Remark | None:
    leavers = [event for event in events if isinstance(event, Remark)]
    posters = {event.player for event in events if isinstance(event, Post)}
    return next((each for each in leavers if each.player in posters), None)


def _read_entry_posts(draft: Draft) -> None:
    """A returning player's live big blind and dead small blind are logged as one big blind."""
    posts = [each for each in draft.events if isinstance(each, Post) and each.kind == "big-blind"]
    for post in posts[1:]:
        if post.amount > (draft.fields.get("big_blind") or posts[0].amount):
            post.kind = "both-blinds"

"""The XML sessions of the iPoker network."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from holdem_audit.formats.base import MAX_HAND_CHARS, Record
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.ipoker_session import (
    read_amount,
    read_session,
    read_start,
    read_suit_first,
)
from holdem_audit.formats.ipoker_xml import Element, Fragment, parse_fragment, split_games
from holdem_audit.model.cards import known
from holdem_audit.model.events import (
    Action,
    ActionKind,
    Board,
    Collect,
    Dealt,
    Post,
    PostKind,
    PotTotal,
    Remark,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit.model.games import FLOP, RIVER, TURN
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import read_integer

_OPENING = re.compile(r"(?:^|>)[ \t]*<(?:session\s+sessioncode|game\s+gamecode)\s*=", re.MULTILINE)
_POSTS: dict[str, PostKind] = {"1": "small-blind", "2": "big-blind", "15": "ante"}
# These give the chips that they add. Only type 23 gives the total that it raises to.
_ACTIONS: dict[str, ActionKind] = {"0": "fold", "3": "call", "4": "check", "5": "bet", "6": "raise"}
_RAISE_TO, _ALL_IN, _SITS_OUT = "23", "7", ("8", "9")
_STREETS = {"Flop": FLOP, "Turn": TURN, "River": RIVER}
_GAME_BY_HOLE_CARDS = {2: "holdem", 4: "omaha", 5: "omaha5", 6: "omaha6"}
_STAKE_TAGS = {"smallblind": "small_blind", "bigblind": "big_blind", "ante": "ante"}


class IPoker:
    name = family = "ipoker"
    hand_sign = re.compile(r"""<game\s+gamecode\s*=\s*["']\w*["']\s*>\s*<general>""")

    def recognises(self, head: str) -> bool:
        return bool(_OPENING.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        return split_games(self.name, file, chunks)

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.name})
        if len(record.text) > MAX_HAND_CHARS:
            message = f"the hand is longer than the limit of {MAX_HAND_CHARS:,} characters"
            draft.problems.append(Problem(record.line, "syntax", message))
        elif not record.text.startswith("<game"):
            draft.problems.append(Problem(record.line, "syntax", "the hand's <game> tag is lost"))
        else:
            _Game(draft).read(parse_fragment(record.text, record.line))
        return [draft.to_hand()]


class _Game:
    """Gathers a game's elements, which stand by player and not in the order of play."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        # The line of the element being read, to which any fault in it belongs.
        self.line = draft.record.line
        self.round = -1
        self.players: list[Element] = []
        self.pockets: list[Dealt] = []
        self.boards: list[tuple[int, Board]] = []
        # Each action with its number and its round.
        self.actions: list[tuple[int, int, Element]] = []

    def read(self, fragment: Fragment) -> None:
        draft = self.draft
        if fragment.elements:
            draft.fields["hand_id"] = fragment.elements[0].attributes.get("gamecode")
        try:
            self.session = read_session(draft.record.context)
            draft.fields.update(self.session.fields)
            if fragment.problem:
                draft.problems.append(fragment.problem)
                return
            self._gather(fragment)
            self._name_game()
            self._seat_players()
            self._list_play()
            self._list_result(fragment)
        except ValueError as error:
            draft.problems.append(Problem(self.line, "syntax", str(error)))
        except KeyError as error:
            draft.problems.append(Problem(self.line, "syntax", f"the attribute {error} is missing"))

    def _gather(self, fragment: Fragment) -> None:
        elements = fragment.elements
        if not fragment.closed and not self._stops_between_rounds():
            # The last element may be only half there.
            elements = elements[:-1]
        for element in elements:
            self.line, tag, attributes, text = element
            if tag == "action":
                self.actions.append((read_integer(attributes["no"]), self.round, element))
            elif tag == "cards":
                self._gather_cards(element)
            elif tag == "player":
                self.players += [element] if attributes["name"] else []
            elif tag == "round":
                self.round = read_integer(attributes["no"]) if attributes else self.round
            elif tag == "startdate":
                self._read_time("".join(text).strip())
            elif tag in _STAKE_TAGS:
                self.draft.fields[_STAKE_TAGS[tag]] = (
                    read_amount("".join(text).strip() or "0") or None
                )
            elif self.round >= 0:
                message = f"the element <{tag[:40]}> is not part of the format"
                self.draft.problems.append(Problem(self.line, "unknown-line", message))

    def _stops_between_rounds(self) -> bool:
        return self.draft.record.text.rstrip().endswith("</round>")

    def _gather_cards(self, element: Element) -> None:
        kind, cards = element.attributes["type"], read_suit_first("".join(element.text))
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
        playing.update(
            element.attributes.get("player", "")
            for _, _, element in self.actions
            if element.attributes.get("type") not in _SITS_OUT
        )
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
        dealt = [each if each.player == hero else replace(each, cards=()) for each in self.pockets]
        crowded = len({element.line for _, _, element in self.actions}) < len(self.actions)
        for number, round_number, element in sorted(self.actions, key=lambda each: each[0]):
            self.line = element.line
            label = f"action {number}" if crowded else ""
            try:
                event = self._event(element.attributes, round_number)
            except ValueError as error:
                raise ValueError(f"{error} ({label})" if label else str(error)) from None
            event.label = label
            if type(event) is Action:
                events += dealt
                dealt = []
                while boards and boards[-1][0] <= round_number:
                    events.append(boards.pop()[1])
            events.append(event)
        events += dealt + [board for _, board in reversed(boards)]
        if self.draft.fields.get("small_blind") and self.draft.fields.get("big_blind"):
            read_limit_stakes(self.draft)
        _read_entry_posts(self.draft)

    def _event(self, said: dict[str, str], round_number: int) -> Action | Post | Remark:
        line, player, code, amount = (
            self.line,
            said["player"],
            said["type"],
            read_amount(said["sum"]),
        )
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
            return Action(line, player, "fold")
        return Remark(line, player, "news")

    def _post_owed(self, player: str) -> PostKind:
        """Which forced bet a player who is all-in before the deal has posted."""
        made = [(e.attributes.get("type"), e.attributes.get("player")) for _, _, e in self.actions]
        codes = {code for code, _ in made}
        if "15" in codes and ("15", player) not in made:
            return "ante"
        posted = any(type(e) is Post and e.kind != "ante" for e in self.draft.events)
        return "small-blind" if "2" in codes and not posted else "big-blind"

    def _list_result(self, fragment: Fragment) -> None:
        draft, events = self.draft, self.draft.events
        folded = {e.player for e in events if type(e) is Action and e.kind == "fold"}
        live = {seat.player for seat in draft.seats if seat.status == "in"} - folded
        played_out = len(live) == 1 or any(board.street == RIVER for _, board in self.boards)
        if not fragment.closed and not (played_out and self._stops_between_rounds()):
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
            events += [
                Show(p.line, p.player, p.cards)
                for p in self.pockets
                if p.player != unshown and known(p.cards)
            ]
            self._list_payments()

    def _list_payments(self) -> None:
        events = self.draft.events
        # Older clients add the whole of a raise to what the player had in already, so that a
        # raiser's total means nothing (101 of 900 hands).
        raisers = {e.player for e in events if type(e) is Action and e.kind == "raise"}
        miscounted = () if self.session.sums_raises else raisers
        rake = 0
        for player in self.players:
            self.line, said = player.line, player.attributes
            name = said["name"]
            if won := read_amount(said["win"]):
                events.append(Collect(self.line, name, won))
            if "bet" in said and name not in miscounted:
                events.append(SeatSummary(self.line, name, bet=read_amount(said["bet"])))
            if "rakeamount" in said:
                rake += read_amount(said["rakeamount"])
        events += [PotTotal(self.line, None, rake)] if rake else []


def _leaver_after_post(events: list[Any]) -> Remark | None:
    leavers = [event for event in events if type(event) is Remark]
    posters = {event.player for event in events if type(event) is Post} if leavers else ()
    return next((each for each in leavers if each.player in posters), None)


def _read_entry_posts(draft: Draft) -> None:
    """A returning player's live big blind and dead small blind are logged as one big blind."""
    posts = [event for event in draft.events if type(event) is Post and event.kind == "big-blind"]
    for post in posts[1:]:
        if post.amount > (draft.fields.get("big_blind") or posts[0].amount):
            post.kind = "both-blinds"


FORMATS = (IPoker(),)

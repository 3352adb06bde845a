"""From an Open Hand History object to a hand's header, seats and payments."""

from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Literal

from holdem_audit.formats.fields import (
    RAKE_ALLOWANCE,
    FieldError,
    amount,
    distinct_names,
    optional,
    required,
    shares,
    typed,
)
from holdem_audit.formats.ohh_places import Places
from holdem_audit.formats.ohh_rounds import Rounds, named, stated
from holdem_audit.model.events import Bounty, CashOut, Collect, Dealt, Muck, PotTotal, Seat, Show
from holdem_audit.model.games import Structure
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft

GAME_TYPES = {
    "Holdem": "holdem",
    "Omaha": "omaha",
    "OmahaHiLo": "omaha-hi-lo",
    "Stud": "7-card-stud",
    "StudHiLo": "7-card-stud-hi-lo",
    "Draw": "draw",
}
BET_TYPES: dict[str, Structure] = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
PLAY_MONEY = "XPM"
_NO_CURRENCY = (PLAY_MONEY, "PPC", "")
_HOUSE_RULES = (
    # Some writers leave an uncalled bet in the pot and the winnings, and some leave it out.
    ("unreturned_bet", "either"),
    # Converters keep the order in which a room lists the shows, which often is not that of play.
    ("showdown_order_binds", False),
    RAKE_ALLOWANCE,
)


class OhhHand:
    def __init__(self, draft: Draft, table: dict[str, Any]) -> None:
        self.draft = draft
        self.table = table
        self.places = Places(draft)
        self.names: dict[int, str] = {}

    def read(self) -> None:
        try:
            self._describe()
            if self.draft.is_unsupported():
                return
            self._seat_players()
            if self.places.is_readable():
                Rounds(self.draft, self.places, self.names).read(_objects(self.table, "rounds"))
                self._count_omaha_cards()
                self._pay()
                self._award_bounties()
        except FieldError as error:
            self.places.blame(error)

    def _describe(self) -> None:
        table, fields = self.table, self.draft.fields
        fields["hand_id"] = optional(table, "game_number", str)
        game = required(table, "game_type", str)
        fields["game"] = GAME_TYPES.get(game) or f"game type {game:.40}"
        limit = required(table, "bet_limit", dict)
        bet_type = required(limit, "bet_type", str)
        if bet_type not in BET_TYPES:
            raise FieldError("bet_type", f"must be NL, PL or FL, not {bet_type:.20}")
        flags = optional(table, "flags", list) or []
        tournament = currency = None
        info = optional(table, "tournament_info", dict) or {}
        if table.get("tournament", bool(info)):
            tournament = optional(info, "tournament_number", str) or "unnumbered"
        elif (code := optional(table, "currency", str)) not in _NO_CURRENCY:
            currency = code
        fields.update(
            structure=BET_TYPES[bet_type],
            played_at=self._time(),
            table=optional(table, "table_name", str) or None,
            max_seats=optional(table, "table_size", int) or None,
            button=optional(table, "dealer_seat", int),
            tournament_id=tournament,
            currency=currency,
            small_blind=stated(table, "small_blind_amount") or None,
            big_blind=stated(table, "big_blind_amount") or None,
            ante=stated(table, "ante_amount") or None,
            cap=(bet_type != "FL" and stated(limit, "bet_cap")) or None,
            fast_fold="Fast" in flags,
            house_rules=_HOUSE_RULES,
        )

    def _time(self) -> datetime | None:
        if not (text := optional(self.table, "start_date_utc", str)):
            return None
        try:
            moment = datetime.fromisoformat(text)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            raise FieldError("start_date_utc", f"is not an ISO 8601 time: {text:.40}") from None

    def _seat_players(self) -> None:
        players = _objects(self.table, "players")[:100]
        names = distinct_names([optional(player, "name", str) or "" for player in players])
        for player, name in zip(players, names, strict=True):
            line = self.places.next("starting_stack")
            try:
                key = required(player, "id", int)
                if key in self.names:
                    raise FieldError("id", f"{key} belongs to two players")
                self.names[key] = name
                stack = amount("starting_stack", player.get("starting_stack"))
                status: Literal["in", "away"] = "away" if player.get("is_sitting_out") else "in"
                number, bounty = required(player, "seat", int), stated(player, "player_bounty")
                self.draft.seats.append(Seat(line, name, number, stack, status, bounty or None))
            except FieldError as error:
                self.places.blame(error, line)
        hero: Any = self.table.get("hero_player_id")
        if type(hero) in (int, Decimal) and "Observed" not in (self.table.get("flags") or ()):
            self.draft.fields["hero"] = self.names.get(hero)

    def _count_omaha_cards(self) -> None:
        """The standard has one name for Omaha, so the cards tell five and six from four."""
        fields = self.draft.fields
        if fields["game"] != "holdem":
            events = [
                event for event in self.draft.events if isinstance(event, (Dealt, Show, Muck))
            ]
            dealt = [event for event in events if type(event) is Dealt and event.cards]
            sizes = {len(event.cards) for event in dealt or events if len(event.cards) > 3}
            if sizes in ({5}, {6}):
                fields["game"] = fields["game"].replace("omaha", f"omaha{sizes.pop()}")

    def _pay(self) -> None:
        pots = _objects(self.table, "pots") if self.table.get("pots") is not None else []
        line = self.places.next("pots")
        if not pots:
            self.places.report(Problem(line, "incomplete-hand", "the hand has no pot"))
            return
        numbers = [optional(pot, "number", int) or 0 for pot in pots]
        order = sorted(set(numbers))
        sizes = dict.fromkeys(order, 0)
        total = rake = fees = 0
        for pot, number in zip(pots, numbers, strict=True):
            self._pay_pot(pot, order.index(number) if len(order) > 1 else None)
            pot_line = self.places.next("player_wins")
            try:
                size = amount("amount", pot.get("amount"))
                own_rake, jackpot = stated(pot, "rake"), stated(pot, "jackpot")
                sizes[number] += size - own_rake - jackpot
                total, rake, fees = total + size, rake + own_rake, fees + jackpot
            except FieldError as error:
                self.places.blame(error, pot_line)
        summary = PotTotal(line, total, None, fees)
        if any(pot.get("rake") is not None for pot in pots):
            summary = replace(summary, rake=rake, pots=tuple(sizes.values()) * (len(sizes) > 1))
        self.draft.events.append(summary)

    def _pay_pot(self, pot: dict[str, Any], number: int | None) -> None:
        wins, events = _objects(pot, "player_wins"), self.draft.events
        lines = [self.places.next("win_amount") for _ in wins]
        try:
            amounts = shares("win_amount", [win.get("win_amount") for win in wins])
            for win, line, won in zip(wins, lines, amounts, strict=True):
                player = named(self.names, win)
                if won < 0:
                    raise FieldError("win_amount", "cannot be negative")
                # For one who cashed out, win_amount is what the room kept.
                if cashed := stated(win, "cashout_amount"):
                    events.append(CashOut(line, player, cashed, forfeits_pot=True))
                elif won and not self._has_cashed_out(player):
                    events.append(Collect(line, player, won, number))
                if bonus := stated(win, "bonus_amount"):
                    events.append(CashOut(line, player, bonus))
        except FieldError as error:
            self.places.blame(error, lines[0] if lines else None)

    def _has_cashed_out(self, player: str) -> bool:
        return any(
            type(event) is CashOut and event.forfeits_pot and event.player == player
            for event in self.draft.events
        )

    def _award_bounties(self) -> None:
        if self.table.get("tournament_bounties"):
            for bounty in _objects(self.table, "tournament_bounties"):
                line, won = self.places.next("bounty_won"), stated(bounty, "bounty_won")
                self.draft.events.append(Bounty(line, named(self.names, bounty), won))


def _objects(table: dict[str, Any], name: str) -> list[dict[str, Any]]:
    return [typed(f"each of {name}", item, dict) for item in required(table, name, list)]

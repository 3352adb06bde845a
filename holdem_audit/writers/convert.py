"""Convert audited hands, and prove each conversion by reading it back."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger
from holdem_audit.model.result import Result, Severity, Verdict
from holdem_audit.pipeline.audit import audit_string
from holdem_audit.pipeline.options import Options
from holdem_audit.writers.base import CannotHoldError
from holdem_audit.writers.restate import restate
from holdem_audit.writers.targets import WRITERS

# Fifteen digits fit a double, a spreadsheet's cell and a tracker's 64-bit column.
_LOWEST_ID = 10**14


class Converted(NamedTuple):
    text: str
    is_legal: bool
    has_numeric_ids: bool


class LeftOut(NamedTuple):
    """`reason` is the same for every hand of its kind. Without `is_hand`, this is a whole file."""

    reason: str
    place: str
    is_hand: bool = True


@dataclass(frozen=True)
class Converter:
    target: str
    options: Options
    numeric_ids: bool = False

    def convert_all(self, results: Iterable[Result]) -> list[Converted | LeftOut]:
        return [self.convert(result) for result in results]

    def convert(self, result: Result) -> Converted | LeftOut:
        hand = result.hand
        if hand is None:
            finding = result.findings[0]
            return LeftOut(finding.message, f"{finding.file}:{finding.line}", is_hand=False)
        try:
            return self._convert(result, hand)
        except CannotHoldError as error:
            key = f" [hand {hand.hand_id}]" if hand.hand_id else ""
            return LeftOut(str(error), f"{hand.file}:{hand.line}{key}")

    def _convert(self, result: Result, hand: Hand) -> Converted:
        ledger, rulebook = result.ledger, self.options.rulebook
        if not hand.text:
            raise CannotHoldError("the dataset has the hand's rows, but not its text")
        if result.verdict is Verdict.UNSUPPORTED:
            raise CannotHoldError(f"{hand.game} is not a game that can be replayed")
        if result.verdict is Verdict.UNREADABLE:
            raise CannotHoldError("the hand is unreadable")
        if result.verdict is Verdict.INCOMPLETE or ledger is None or ledger.total_pot is None:
            raise CannotHoldError("the hand is incomplete")
        new_house = rulebook.for_hand(replace(hand, site=self.target, house_rules=()))
        plain = restate(hand, ledger, _faults(result), rulebook.for_hand(hand), new_house)
        plain = self._with_ids(plain)
        text = WRITERS[self.target](plain)
        self._read_back(text, replace(result, hand=plain))
        numeric = all(map(_is_numeric, filter(None, (plain.hand_id, plain.tournament_id))))
        return Converted(text, result.verdict is Verdict.LEGAL, numeric)

    def _with_ids(self, hand: Hand) -> Hand:
        """Every target needs a hand id, so a hand without one is given a number."""
        hand_id, tournament = hand.hand_id or _number_for(hand.text), hand.tournament_id
        if self.numeric_ids:
            if not _is_numeric(hand_id):
                hand_id = _number_for(f"{hand.site} {hand_id}")
            if tournament and not _is_numeric(tournament):
                tournament = _number_for(f"{hand.site} {tournament}")
        return replace(hand, hand_id=hand_id, tournament_id=tournament)

    def _read_back(self, text: str, source: Result) -> None:
        options = replace(self.options, input_format=self.target)
        copies = list(audit_string(text, self.target, options))
        if len(copies) != 1 or copies[0].ledger is None:
            raise CannotHoldError(f"in {self.target} the hand would not be readable")
        before, after = _faults(source), _faults(copies[0])
        if added := after - before:
            raise CannotHoldError(f"in {self.target} the hand would break {min(added)}")
        if lost := before - after:
            raise CannotHoldError(f"{self.target} cannot show that the hand breaks {min(lost)}")
        kept = _essence(copies[0])
        for aspect, value in _essence(source).items():
            if kept[aspect] != value:
                raise CannotHoldError(f"in {self.target} the hand's {aspect} would change")


def _faults(result: Result) -> set[str]:
    return {each.rule for each in result.findings if each.severity is Severity.ERROR}


def _essence(result: Result) -> dict[str, Any]:
    """What a conversion must keep."""
    hand, ledger = result.hand, result.ledger
    assert hand is not None and isinstance(ledger, Ledger)
    return {
        "verdict": result.verdict,
        "id": (hand.hand_id, hand.tournament_id),
        "game": (hand.game, hand.structure, hand.currency),
        "players": [(each.player, each.seat, each.stack) for each in ledger.accounts],
        "actions": [step.arguments()[1:6] for step in ledger.steps if step.to_call is not None],
        "cards": (ledger.boards, [sorted(each.hole_cards) for each in ledger.accounts]),
        "nets": [each.net for each in ledger.accounts],
    }


def _is_numeric(key: str) -> bool:
    return key.isascii() and key.isdecimal() and len(key) <= 18


def _number_for(text: str) -> str:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return str(_LOWEST_ID + int.from_bytes(digest) % (9 * _LOWEST_ID))

"""Convert audited hands, and prove each conversion by reading it back."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Final, NamedTuple

from holdem_audit.formats.base import Record
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger, Step
from holdem_audit.model.result import Result, Severity, Verdict
from holdem_audit.pipeline.audit import audit_record
from holdem_audit.pipeline.entries import entries_in
from holdem_audit.pipeline.options import Options
from holdem_audit.writers.base import CannotHoldError
from holdem_audit.writers.pokerstars import with_foreign_rake
from holdem_audit.writers.restate import restate
from holdem_audit.writers.targets import WRITERS

# Fifteen digits fit a double, a spreadsheet's cell and a tracker's 64-bit column.
_LOWEST_ID: Final = 10**14
# Each step is a good deal faster for taking several hands in a row.
_AT_A_TIME: Final = 32


class Converted(NamedTuple):
    text: str
    is_legal: bool
    has_numeric_ids: bool


class LeftOut(NamedTuple):
    """`reason` is the same for every hand of its kind. Without `is_hand`, this is a whole file."""

    reason: str
    place: str
    is_hand: bool = True


class _Written(NamedTuple):
    """`text` is `plain`, the restated hand, in the new format."""

    source: Result
    plain: Hand
    text: str


@dataclass(frozen=True)
class Converter:
    target: str
    options: Options
    numeric_ids: bool = False

    def convert_all(self, results: Iterable[Result]) -> list[Converted | LeftOut]:
        outcomes: list[Converted | LeftOut] = []
        waiting = iter(results)
        while batch := list(islice(waiting, _AT_A_TIME)):
            drafts = [self._write(result) for result in batch]
            outcomes += [
                self._prove(each) if isinstance(each, _Written) else each for each in drafts
            ]
        return outcomes

    def convert(self, result: Result) -> Converted | LeftOut:
        return self.convert_all([result])[0]

    def _write(self, result: Result) -> _Written | LeftOut:
        hand = result.hand
        if hand is None:
            finding = result.findings[0]
            return LeftOut(finding.message, f"{finding.file}:{finding.line}", is_hand=False)
        try:
            plain = self._restate(result, hand)
            return _Written(result, plain, WRITERS[self.target](plain))
        except CannotHoldError as error:
            return _left_out(hand, error)

    def _prove(self, written: _Written) -> Converted | LeftOut:
        source, plain, text = written
        assert source.hand is not None
        try:
            copy = self._read_back(text)
            if self.target == "pokerstars" and "rake" in _faults(copy) - _faults(source):
                text = with_foreign_rake(text)
                copy = self._read_back(text)
            self._compare(written, copy)
        except CannotHoldError as error:
            return _left_out(source.hand, error)
        numeric = all(_is_numeric(key) for key in [plain.hand_id, plain.tournament_id] if key)
        return Converted(text, source.verdict is Verdict.LEGAL, numeric)

    def _restate(self, result: Result, hand: Hand) -> Hand:
        ledger, rulebook = result.ledger, self.options.rulebook
        if not hand.text:
            raise CannotHoldError("the dataset has the hand's rows, but not its text")
        if result.verdict is Verdict.UNSUPPORTED:
            raise CannotHoldError(f"{hand.game} is not a game that can be replayed")
        if result.verdict is Verdict.UNREADABLE:
            raise CannotHoldError("the hand is unreadable")
        if result.verdict is Verdict.INCOMPLETE or ledger is None or ledger.total_pot is None:
            raise CannotHoldError("the hand is incomplete")
        new_house = rulebook.for_hand(Hand("", 0, self.target, played_at=hand.played_at))
        plain = restate(hand, ledger, _faults(result), rulebook.for_hand(hand), new_house)
        plain.hand_id, plain.tournament_id = self._ids(hand)
        return plain

    def _ids(self, hand: Hand) -> tuple[str, str | None]:
        """Every target needs a hand id, so a hand without one is given a number."""
        hand_id, tournament = hand.hand_id or _number_for(hand.text), hand.tournament_id
        if self.numeric_ids:
            if not _is_numeric(hand_id):
                hand_id = _number_for(f"{hand.site} {hand_id}")
            if tournament and not _is_numeric(tournament):
                tournament = _number_for(f"{hand.site} {tournament}")
        return hand_id, tournament

    def _read_back(self, text: str) -> Result:
        # As in a file, any line break ends a line.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        entries = list(entries_in(self.target, [text], self.target))
        record = entries[0] if len(entries) == 1 else None
        copies = audit_record(record, "", self.options) if isinstance(record, Record) else []
        if len(copies) != 1 or copies[0].ledger is None:
            raise CannotHoldError(f"in {self.target} the hand would not be readable")
        return copies[0]

    def _compare(self, written: _Written, copy: Result) -> None:
        faults, kept = _faults(written.source), _faults(copy)
        if added := kept - faults:
            raise CannotHoldError(f"in {self.target} the hand would break {min(added)}")
        if lost := faults - kept:
            raise CannotHoldError(f"{self.target} cannot show that the hand breaks {min(lost)}")
        if aspect := _change(written, copy):
            raise CannotHoldError(f"in {self.target} the hand's {aspect} would change")


def _left_out(hand: Hand, error: CannotHoldError) -> LeftOut:
    key = f" [hand {hand.hand_id}]" if hand.hand_id else ""
    return LeftOut(str(error), f"{hand.file}:{hand.line}{key}")


def _faults(result: Result) -> set[str]:
    return {each.rule for each in result.findings if each.severity is Severity.ERROR}


def _change(written: _Written, copy: Result) -> str | None:
    """The first thing that a conversion must keep, and did not."""
    hand, new_hand, old, new = written.plain, copy.hand, written.source.ledger, copy.ledger
    assert new_hand is not None and old is not None and new is not None
    if written.source.verdict is not copy.verdict:
        return "verdict"
    if hand.hand_id != new_hand.hand_id or hand.tournament_id != new_hand.tournament_id:
        return "id"
    if _game(hand) != _game(new_hand):
        return "game"
    if old.names != new.names or old.seats != new.seats or old.stacks != new.stacks:
        return "players"
    if not _have_same_decisions(old, new):
        return "actions"
    if old.boards != new.boards or (old.cards != new.cards and _holes(old) != _holes(new)):
        return "cards"
    return "nets" if old.nets != new.nets else None


def _game(hand: Hand) -> list[str | None]:
    return [hand.game, hand.structure, hand.currency]


def _have_same_decisions(old: Ledger, new: Ledger) -> bool:
    ours = [step for step in old.steps if step.to_call is not None]
    theirs = [step for step in new.steps if step.to_call is not None]
    return len(ours) == len(theirs) and all(
        _are_alike(step, theirs[at]) for at, step in enumerate(ours)
    )


def _are_alike(old: Step, new: Step) -> bool:
    is_same_turn = old.street == new.street and old.player == new.player
    is_same_size = old.amount == new.amount and old.to == new.to
    return is_same_turn and is_same_size and old.action == new.action


def _holes(ledger: Ledger) -> list[list[str]]:
    return [sorted(cards) for cards in ledger.cards]


def _is_numeric(key: str) -> bool:
    return key.isascii() and key.isdecimal() and len(key) <= 18


def _number_for(text: str) -> str:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return str(_LOWEST_ID + int.from_bytes(digest) % (9 * _LOWEST_ID))

"""Sort the records that share an id into hands."""

import os
from collections import Counter, defaultdict, deque

from msgspec import Struct

from holdem_audit.dataset.source_text import Filing
from holdem_audit.dataset.synopsis import Synopsis
from holdem_audit.model.cards import known
from holdem_audit.rules.across.duplicates import are_one_hand, name_of
from holdem_audit.rules.across.trace import Trace

# Where a simulator gives thousands of hands one id, not every pair of them is compared.
_MOST_COMPARED = 16
# Two deals do not share this many cards by chance.
_TELLING_CARDS = 9
# Nor this many, in two files of one name.
_SOME_CARDS = 4


class Candidate(Struct, array_like=True, gc=False):
    """A record under review. `overtaken_by` is the digest of a better reading of its lines.

    It `is_gone` if its file no longer has it, and `is_doomed` if the user has asked to drop it.
    """

    part: int
    synopsis: Synopsis
    kin: str
    overtaken_by: str | None
    is_gone: bool
    is_doomed: bool

    @property
    def filing(self) -> Filing:
        return self.synopsis.filing

    @property
    def trace(self) -> Trace:
        return self.synopsis.traces[0]

    def flaws(self) -> tuple[bool | int, ...]:
        """The less, the better the reading. Whole and clean readings are all equal."""
        synopsis, trace = self.synopsis, self.trace
        lack = (0, 0) if trace.finished else (1 if trace.players else 2, -synopsis.size)
        return self.overtaken_by is not None, *lack, synopsis.is_garbled

    def precedence(self) -> tuple[object, ...]:
        """What was stored first is not changed by what comes later.

        Within one export the text decides, not the files' names or order. An illegal record is not
        hidden behind a legal one.
        """
        filing, trace = self.filing, self.trace
        content = trace.legal, trace.heroes, filing.digest
        return self.flaws(), filing.since, content, self.part, self.synopsis.at


def hands_among(kindred: list[Candidate]) -> list[list[Candidate]]:
    """The records of each hand. Hands and records are in order of precedence."""
    kindred = sorted(kindred, key=Candidate.precedence)
    standing = [record for record in kindred if not record.overtaken_by]
    nameless = [record for record in standing if name_of(record.trace) is None]
    hands = _by_play([record for record in standing if name_of(record.trace)]) + _by_text(nameless)
    by_digest = {record.filing.digest: hand for hand in hands for record in hand}
    for record in kindred:
        if record.overtaken_by:
            if record.overtaken_by not in by_digest:
                hands.append(by_digest.setdefault(record.overtaken_by, []))
            by_digest[record.overtaken_by].append(record)
    return hands


def _by_play(records: list[Candidate]) -> list[list[Candidate]]:
    hands: list[list[Candidate]] = []
    by_digest: dict[str, list[Candidate]] = {}
    by_money: dict[object, list[list[Candidate]]] = defaultdict(list)
    for record in records:
        trace, digest = record.trace, record.filing.digest
        alike = by_money[trace.stacks, trace.invested, trace.won, trace.boards]
        others = (*alike[:_MOST_COMPARED], *hands[:_MOST_COMPARED])
        hand = by_digest.get(digest) or next((h for h in others if _joins(h, record)), None)
        if hand is None:
            hands.append(hand := [])
            alike.append(hand)
        hand.append(record)
        if digest:
            by_digest.setdefault(digest, hand)
    return hands


def _joins(hand: list[Candidate], record: Candidate) -> bool:
    first, trace = hand[0].trace, record.trace
    if not (hand[0].filing.digest or record.filing.digest) and first.finished and trace.finished:
        # Without its text, a record that differs in its money could not be kept beside the hand.
        money = [(t.stacks, t.invested, t.won, t.boards) for t in (first, trace)]
        if money[0] != money[1]:
            return False
    return are_one_hand(first, trace)


def _by_text(records: list[Candidate]) -> list[list[Candidate]]:
    """With neither id nor time, equal hands are one only if something says that it is no chance."""
    hands: dict[object, list[Candidate]] = defaultdict(list)
    # One file may have several equal hands. A copy of it has as many.
    counts: Counter[object] = Counter()
    for record in records:
        filing, trace = record.filing, record.trace
        text = filing.digest or (trace.invested, trace.won)
        counts[own := (text, filing.input, trace.file, record.is_gone)] += 1
        hands[text, counts[own], _scope_of(record) or own].append(record)
    return _with_moves(list(hands.values()))


def _scope_of(record: Candidate) -> str | None:
    """Among which files an equal record is taken for a copy: all, those of one name, or none."""
    trace = record.trace
    cards = sum(len(known(each)) for each in trace.cards + trace.boards)
    if cards >= _TELLING_CARDS or not trace.players:
        return "/"
    return os.path.basename(trace.file) if cards >= _SOME_CARDS else None


def _with_moves(hands: list[list[Candidate]]) -> list[list[Candidate]]:
    """A hand that has left its file is the next equal one that came to another."""

    def likeness(record: Candidate, by_text: bool) -> object:
        trace = record.trace
        # Rows do not tell all that the text did.
        scope = None if _scope_of(record) else os.path.basename(trace.file)
        return record.filing.digest if by_text else (trace.invested, trace.won, scope)

    left: dict[object, deque[list[Candidate]]] = defaultdict(deque)
    for hand in hands:
        if all(record.is_gone for record in hand):
            left[likeness(hand[0], bool(hand[0].filing.digest))].append(hand)
    for hand in hands:
        for by_text in (True, False) if hand and not hand[0].is_gone else ():
            waiting = left[likeness(hand[0], by_text)]
            if waiting and waiting[0][0].filing.since < hand[0].filing.since:
                waiting.popleft().extend(hand)
                hand.clear()
                break
    return [hand for hand in hands if hand]

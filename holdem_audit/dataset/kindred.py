"""Sort the records that share an id into hands."""

import os
from collections import defaultdict

from msgspec import Struct

from holdem_audit.dataset.index import Summary
from holdem_audit.dataset.source_text import Filing
from holdem_audit.model.cards import known
from holdem_audit.rules.across.duplicates import are_one_hand, name_of
from holdem_audit.rules.across.trace import Trace

# Where a simulator gives thousands of hands one id, not every pair of them is compared.
_MOST_COMPARED = 16
_MOST_TWINS = 1_000
# Two deals do not share this many cards by chance.
_TELLING_CARDS = 9


class Candidate(Struct, array_like=True, gc=False):
    """A record under review. `overtaken_by` is the digest of a better reading of its lines.

    It `is_gone` if its file no longer has it, and `is_doomed` if the user has asked to drop it.
    """

    part: int
    summary: Summary
    kin: str
    overtaken_by: str | None
    is_gone: bool
    is_doomed: bool

    @property
    def filing(self) -> Filing:
        return self.summary.filing

    @property
    def trace(self) -> Trace:
        return self.summary.traces[0]

    def flaws(self) -> tuple[bool | int, ...]:
        """The less, the better the reading. Whole and clean readings are all equal."""
        summary, trace = self.summary, self.trace
        lack = (0, 0) if trace.finished else (1 if trace.players else 2, -summary.size)
        return self.overtaken_by is not None, *lack, summary.is_garbled

    def precedence(self) -> tuple[object, ...]:
        """What was stored first is not changed by what comes later.

        Within one export the text decides, not the files' names or order. An illegal record is not
        hidden behind a legal one.
        """
        filing, trace = self.filing, self.trace
        content = trace.legal, trace.heroes, filing.digest
        return self.flaws(), filing.since, content, self.part, self.summary.at


def hands_among(kindred: list[Candidate]) -> list[list[Candidate]]:
    """The records of each hand. Hands and records are in order of precedence."""
    hands: list[list[Candidate]] = []
    by_digest: dict[str, list[Candidate]] = {}
    by_money: dict[object, list[list[Candidate]]] = defaultdict(list)
    for record in sorted(kindred, key=Candidate.precedence):
        trace, digest = record.trace, record.filing.digest
        alike = by_money[trace.stacks, trace.invested, trace.won, trace.boards]
        hand = by_digest.get(record.overtaken_by or "")
        if hand is None and name_of(trace) is None:
            hand = _nameless_twin(hands, record)
        elif hand is None:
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


def _nameless_twin(hands: list[list[Candidate]], record: Candidate) -> list[Candidate] | None:
    """With neither id nor time, equal hands are one only if something says that it is no chance."""
    trace = record.trace
    cards = sum(len(known(each)) for each in trace.cards + trace.boards)
    for hand in hands[-_MOST_TWINS:]:
        first = hand[0]
        digests = {first.filing.digest, record.filing.digest} - {""}
        if len(digests) > 1 or first.trace.won != trace.won:
            continue
        if any(_shares_a_reading(each, record) for each in hand):
            continue
        has_moved = len(hand) == 1 and first.is_gone != record.is_gone
        same_name = os.path.basename(first.trace.file) == os.path.basename(trace.file)
        if has_moved or same_name or cards >= _TELLING_CARDS or not trace.players:
            return hand
    return None


def _shares_a_reading(first: Candidate, second: Candidate) -> bool:
    """Whether one file has had both records at once."""
    same_file = (first.filing.input, first.trace.file) == (second.filing.input, second.trace.file)
    return same_file and first.is_gone == second.is_gone

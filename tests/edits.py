"""Edit the text of legal hands, to show that a reader is no rubber stamp.

`unnoticed(paths, kind)` makes one kind of edit to each hand that allows it, and returns how many
it made and those that stayed legal.
"""

import re
from itertools import islice, pairwise

from holdem_audit.formats.base import Record
from holdem_audit.model.events import Action, Board, Collect
from holdem_audit.model.money import plain
from holdem_audit.parsing.values import read_money
from holdem_audit.pipeline.audit import audit_record
from holdem_audit.pipeline.entries import entries_of
from holdem_audit.pipeline.options import make_options
from holdem_audit.sources.files import find_sources

OPTIONS = make_options()
_NUMBER = re.compile(r"(?<![A-Za-z\d_.,])\d+(?:[.,]\d+)*")


def _value(text):
    try:
        return read_money(text)
    except ValueError:
        return None


def _with_amount(line, old, new):
    """The line with its last mention of one amount changed to another."""
    found = [match for match in _NUMBER.finditer(line) if _value(match[0]) == old]
    if not found:
        return None
    return line[: found[-1].start()] + plain(new, cents=True) + line[found[-1].end() :]


def _wagers(result, action):
    steps = {step.line: step for step in result.ledger.steps if step.action == action}
    events = (event for event in result.hand.events if type(event) is Action)
    return [(e, steps[e.line]) for e in events if e.line in steps and not steps[e.line].all_in]


def _resize(result, lines, action):
    for event, _ in _wagers(result, action):
        stated = event.amount if event.to is None else event.to
        if edited := _with_amount(lines[event.line], stated, stated + result.ledger.big_blind):
            return {event.line: edited}
    return None


def edit_call(result, lines):
    return _resize(result, lines, "call")


def edit_raise(result, lines):
    """Only a raise that is called leaves a trace in every format."""
    calls = {(step.street, step.to) for _, step in _wagers(result, "call")}
    called = all((step.street, step.to) in calls for _, step in _wagers(result, "raise"))
    return _resize(result, lines, "raise") if called else None


def edit_payout(result, lines):
    for event in result.hand.events:
        if type(event) is Collect and event.amount:
            more = event.amount + result.ledger.big_blind + (result.ledger.rake or 0)
            if edited := _with_amount(lines[event.line], event.amount, more):
                return {event.line: edited}
    return None


def edit_card(result, lines):
    """Deal one of the flop's cards twice."""
    for event in result.hand.events:
        if type(event) is Board and len(event.cards) == 3 and event.cards[0] in lines[event.line]:
            head, _, tail = lines[event.line].rpartition(event.cards[0])
            return {event.line: head + event.cards[1] + tail}
    return None


def edit_order(result, lines):
    decisions = [step for step in result.ledger.steps if step.to_call is not None]
    for first, second in pairwise(decisions):
        if first.street == second.street and "fold" not in (first.action, second.action):
            return {first.line: lines[second.line], second.line: lines[first.line]}
    return None


EDITS = {
    "call": edit_call,
    "raise": edit_raise,
    "payout": edit_payout,
    "card": edit_card,
    "order": edit_order,
}


def _edited_records(paths, edit, per_file):
    for source in find_sources(paths):
        for record in islice(entries_of(source), per_file):
            if not isinstance(record, Record):
                continue
            result = audit_record(record, "key", OPTIONS)[0]
            lines = dict(enumerate(record.text.split("\n"), record.line))
            if result.verdict == "legal" and (changes := edit(result, lines)):
                yield record._replace(text="\n".join((lines | changes).values()))


def unnoticed(paths, kind, *, per_file=10, most=150):
    """`kind` is a key of EDITS, or a function like those."""
    edited = list(islice(_edited_records(paths, EDITS.get(kind, kind), per_file), most))
    verdicts = [audit_record(record, "key", OPTIONS)[0].verdict for record in edited]
    passed = [
        f"{record.file}:{record.line}"
        for record, verdict in zip(edited, verdicts, strict=True)
        if verdict == "legal"
    ]
    return len(edited), passed

"""Findings that were accepted earlier, known by what they say and not by where they are."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from holdem_audit.formats.chat.records import chat_lines
from holdem_audit.model.result import Finding
from holdem_audit.pipeline.logs import Item
from holdem_audit.reports.discretion import discreet_message, file_name
from holdem_audit.reports.outcome import Outcome, record_in
from holdem_audit.rules.across import rules as across

VERSION = 1

_OF_A_PAIR = (across.BUTTON_MOVE.name, across.STACK_CONTINUITY.name, across.MISSED_BLIND.name)
# A shorter id counts the hands of one table or match.
_UNIQUE_ID_CHARS = 7
_OTHER_PLACE = re.compile(r" at (?:line \d+|.*:\d+)(?=$|[ ;,])")
_OTHER_RECORD = re.compile(r" at .*:\d+(?=$| has the same id)")
_DISPUTED_FIGURES = re.compile(r"(?<=: ).* there and .* here$")


class Entry(Struct, frozen=True, order=True, omit_defaults=True, kw_only=True):
    """`digest` is that of the hand's text. A finding without a hand has its `file`'s name."""

    hand: str = ""
    file: str = ""
    rule: str
    severity: str
    message: str
    digest: str = ""
    count: Annotated[int, Meta(ge=1)] = 1


class _Versioned(Struct):
    version: int


class _Stored(_Versioned):
    findings: list[Entry]


class Baseline:
    """Each entry accepts as many findings as its count. When `updating`, all are accepted."""

    def __init__(self, content: bytes, applied: frozenset[str], *, updating: bool) -> None:
        """Raises ValueError if the content is no baseline. Only the `applied` rules can be met."""
        self._updating = updating
        self._applied = applied
        self._stored: Counter[Entry] = Counter()
        self._met: Counter[Entry] = Counter()
        self._digests: defaultdict[Entry, list[str]] = defaultdict(list)
        for entry in _entries_in(content) if content or not updating else ():
            self._stored[structs.replace(entry, count=1)] += entry.count
            self._digests[structs.replace(entry, count=1, digest="")].append(entry.digest)

    @property
    def gone(self) -> int:
        """How many accepted findings were not met."""
        unmet = self._stored - self._met
        return sum(count for entry, count in unmet.items() if entry.rule in self._applied)

    def sift(self, outcomes: list[Outcome], items: list[Item]) -> None:
        """Move each accepted finding from its outcome's `findings` to its `accepted`."""
        flagged = [each for each in outcomes if each.findings]
        by_key = {item[0]: item for item in items} if flagged else {}
        for outcome in flagged:
            digest = _digest_of(outcome, by_key.get(outcome.hand_key or ""))
            is_copy = outcome.is_repeat and bool(outcome.hand_id)
            new = []
            for finding in outcome.findings:
                if self._accepts(_entry_of(finding, digest), is_copy):
                    outcome.accepted += (finding,)
                else:
                    new.append(finding)
            outcome.findings = tuple(new)

    def updated(self) -> bytes:
        """What was met, and what is stored for rules that were not applied. One to a line."""
        kept = {entry: n for entry, n in self._stored.items() if entry.rule not in self._applied}
        entries = sorted(structs.replace(e, count=n) for e, n in (kept | self._met).items())
        rows = (json.dumps(msgspec.to_builtins(each), ensure_ascii=False) for each in entries)
        body = ",".join(f"\n    {row}" for row in rows)
        text = f'{{\n  "version": {VERSION},\n  "findings": [{body}\n  ]\n}}\n'
        return text.encode()

    def _accepts(self, entry: Entry, is_copy: bool) -> bool:
        """The same fault in another copy of a hand is no second fault."""
        if is_copy and self._met[entry] and entry.rule != across.DUPLICATE_HAND.name:
            return True
        for stored in self._candidates(entry):
            if self._met[stored] < self._stored[stored]:
                self._met[stored] += 1
                return True
        if self._updating:
            self._met[entry] += 1
        return self._updating

    def _candidates(self, entry: Entry) -> Iterable[Entry]:
        """A dataset of the first release has no text to digest, and then the hand's id must do."""
        yield entry
        if entry.hand:
            for digest in self._digests.get(structs.replace(entry, digest=""), ()):
                if not (digest and entry.digest):
                    yield structs.replace(entry, digest=digest)


def _entries_in(content: bytes) -> list[Entry]:
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(content, type=_Versioned).version
        if version == VERSION:
            return msgspec.json.decode(content, type=_Stored).findings
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ValueError(f"this is not a baseline ({error})") from None
    raise ValueError(f"the baseline has version {version}, and this release reads {VERSION}")


def _digest_of(outcome: Outcome, item: Item | None) -> str:
    """Blank lines, indentation and chat are no part of a hand."""
    record = item and record_in(item)
    chat = chat_lines(record) if record else set()
    lines = enumerate(outcome.text.split("\n"), outcome.line)
    text = "\n".join(line.strip() for number, line in lines if line.strip() and number not in chat)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16] if text else ""


def _entry_of(finding: Finding, digest: str) -> Entry:
    """Of two hands that are compared, whichever is read second has the finding."""
    hand, message = finding.hand_id or "", finding.message
    has_unique_id = len(hand) >= _UNIQUE_ID_CHARS
    if finding.rule == across.DUPLICATE_HAND.name:
        figures = " or ".join(sorted([finding.expected or "", finding.actual or ""]))
        message = _DISPUTED_FIGURES.sub(figures, _OTHER_RECORD.sub("", message))
        digest = "" if has_unique_id else digest
    elif finding.rule in _OF_A_PAIR and has_unique_id:
        message, hand, digest = message.replace("this hand", f"hand {hand}"), "", ""
    elif finding.rule in (*_OF_A_PAIR, across.TOURNAMENT_MISMATCH.name):
        message = _OTHER_PLACE.sub("", message)
    return Entry(
        hand=_encodable(hand),
        file="" if finding.hand_key else _encodable(file_name(finding.file)),
        rule=finding.rule,
        severity=finding.severity.value,
        message=_encodable(discreet_message(replace(finding, message=message))),
        digest=digest,
    )


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()

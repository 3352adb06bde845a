"""Cut a stream of text into hands, which may come from several rooms."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Final, cast, final

from holdem_audit.formats.base import (
    MAX_HAND_CHARS,
    MAX_LINE_CHARS,
    Listing,
    Record,
    UnreadableFileError,
)
from holdem_audit.parsing.endings import UNKNOWN_HANDS, first_seat_of_play, looks_like_play
from holdem_audit.parsing.format import TextFormat

# Some clients pad their files with NULs, and Windows' `copy` ends them with Ctrl-Z. Joining files
# leaves byte-order marks, here also as they look when read as cp1252 or cp1251.
_DEBRIS: Final = ("\0", "\x1a", "\ufeff", "\xef\xbb\xbf", "\u043f\xbb\u0457")
# The numbered rule that an archive export puts above each hand.
_DIVIDER: Final = re.compile(r"^\*{5,} # \d+ \*{5,}[ \t]*$", re.MULTILINE)
_DIVIDER_MARK: Final = "***** #"
# An opening may look this far past the start of its line, to tell one room from another.
_LOOKAHEAD_CHARS: Final = 1_000
# Text above the first hand is looked through, and let go, about this much at a time.
_PREAMBLE_CHARS: Final = 1_000_000


@final
class Splitter:
    def __init__(self, listings: Sequence[Listing]) -> None:
        self._listings = {listing.name: listing for listing in listings}
        self._rooms: dict[str, TextFormat] = {}
        signs = {sign: None for listing in listings for sign in listing.signs}
        # Plain words rule out most lines far faster than the openings do.
        initials = re.escape("".join(sign[0] for sign in signs))
        words = "|".join(map(re.escape, signs))
        self._sign = re.compile(rf"\n(?=[ \t{initials}])[ \t]*+({words})")
        self._suspects = {
            sign: [listing.name for listing in listings if _overlap(sign, listing.signs)]
            for sign in signs
        }

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        """Raises UnreadableFileError, after the last hand, if it has skipped what may be hands."""
        pieces = self._pieces(file, chunks)
        preamble, first, skipped_line = next(pieces), None, 0
        for after in chain(pieces, [None]):
            first = after if after and after.format else None
            seat = first_seat_of_play(preamble.text)
            if room := self._room_of_preamble(preamble.text, first, seat >= 0):
                body = preamble.text.lstrip("\n")
                line = preamble.line + len(preamble.text) - len(body)
                yield from self._at_landmarks(Record(room.name, file, line, body))
            elif seat >= 0 and not skipped_line:
                skipped_line = preamble.line + preamble.text.count("\n", 0, seat)
            if first or not after:
                break
            preamble = after
        for piece in chain([first], pieces) if first else ():
            room, text = self._room(piece.format), piece.text
            if room.in_landmark and text.count(room.in_landmark) < 2 and "*****" not in text[-20:]:
                yield piece
            else:
                yield from self._at_landmarks(piece)
        if skipped_line:
            raise UnreadableFileError(UNKNOWN_HANDS, skipped_line)

    def first_opening(self, text: str) -> tuple[str, int] | None:
        """The family of the first hand that opens in a text, and how many lines come before it."""
        for room, start, _ in self._openings(f"\n{text}"):
            return room.family, text.count("\n", 0, start - 1)
        return None

    def _openings(self, text: str) -> Iterator[tuple[TextFormat, int, int]]:
        """Each opening's room, where its line starts, and where it ends."""
        for sign in self._sign.finditer(text):
            for name in self._suspects[sign[1]]:
                room = self._room(name)
                if opening := room.opening.match(text, sign.start(1)):
                    yield room, sign.start() + 1, opening.end()
                    break

    def _pieces(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        """What comes before the first opening, in parts, then each opening with what follows it."""
        name, line, dropped_lines = "", 0, 0
        # Text that is known to belong to the piece, and text that is yet to be searched.
        held, pending = "", "\n"
        # Where the last opening ends. One whose first line is optional matches again inside itself.
        opened = 0
        for chunk in chain(filter(None, chunks), [""]):
            text = _without_debris(pending + chunk)
            end = max(0, len(text) - _LOOKAHEAD_CHARS) if chunk else len(text)
            start = 0
            for room, cut, opening_end in self._openings(text):
                if cut > end:
                    break
                if cut < opened:
                    continue
                piece = held + text[start:cut]
                yield Record(name, file, line, piece)
                line += piece.count("\n") + dropped_lines
                name, held, start, opened, dropped_lines = room.name, "", cut, opening_end, 0
            held, pending = held + text[start:end], text[end:]
            opened -= end
            if not name and len(held) > _PREAMBLE_CHARS:
                # What is kept is room for a hand that has lost its opening.
                cut = len(held) - MAX_HAND_CHARS
                cut = held.rfind("\n", cut - MAX_LINE_CHARS, cut) + 1 or cut
                yield Record("", file, line, held[:cut])
                line, held = line + held.count("\n", 0, cut), held[cut:]
            if name and len(held) > 2 * MAX_HAND_CHARS:
                # Keep just enough for the reader to see that the hand is past the limit.
                rest = held[MAX_HAND_CHARS:]
                dropped_lines += rest.count("\n")
                held = held[:MAX_HAND_CHARS] + rest.strip()[:80].replace("\n", " ")
        yield Record(name, file, line, held)

    def _room_of_preamble(
        self, text: str, first: Record | None, has_seats: bool
    ) -> TextFormat | None:
        """A title is no concern, but a hand that has lost its opening must not go unnoticed."""
        if not (has_seats or (first and looks_like_play(text))):
            return None
        rooms = [room for room in map(self._room, self._listings) if room.landmarks(text)]
        if first and (not rooms or self._room(first.format) in rooms):
            return self._room(first.format)
        return rooms[0] if first or len(rooms) == 1 else None

    def _at_landmarks(self, record: Record) -> Iterator[Record]:
        """Cut again where a second landmark shows a hand with a damaged or misplaced opening."""
        if _DIVIDER_MARK in record.text:
            record = record._replace(text=_DIVIDER.sub("", record.text))
        room, text = self._room(record.format), record.text
        start, line = 0, record.line
        for previous, landmark in pairwise(room.landmarks(text)):
            cut = _hand_start(room, text, previous, landmark)
            if cut is not None:
                yield record._replace(line=line, text=text[start:cut])
                line += text.count("\n", start, cut)
                start = cut
        yield record._replace(line=line, text=text[start:]) if start else record

    def _room(self, name: str) -> TextFormat:
        """A room's reader is imported when its sign is first seen."""
        room = self._rooms.get(name)
        if room is None:
            room = self._rooms[name] = cast(TextFormat, self._listings[name].load())
        return room


def _without_debris(text: str) -> str:
    for debris in _DEBRIS:
        # Looking for one character is many times quicker than replacing nothing.
        if debris[-1] in text:
            text = text.replace(debris, "")
    return text


def _overlap(sign: str, others: Sequence[str]) -> bool:
    return any(sign.startswith(other) or other.startswith(sign) for other in others)


def _hand_start(room: TextFormat, text: str, previous: int, landmark: int) -> int | None:
    """Where a landmark's hand begins: some lines above it, or at an opening inside that line."""
    start = landmark
    for _ in range(room.landmark_offset):
        start = text.rfind("\n", 0, start - 1) + 1
    if start <= previous:
        return None
    glued = room.opening.search(text, start, min(landmark + 200, start + MAX_LINE_CHARS))
    return glued.start() if glued and "\n" not in text[landmark : glued.start()] else start

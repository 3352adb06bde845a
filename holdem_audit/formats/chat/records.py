"""A record of any format without its chat. Every line keeps its number."""

from collections.abc import Callable, Iterable

from holdem_audit.formats.acpc.lines import parse_line
from holdem_audit.formats.base import Record, size_problem
from holdem_audit.formats.chat.documents import ipoker_play, ohh_play, phh_play
from holdem_audit.formats.index import format_named
from holdem_audit.formats.pokernow.context import unpack
from holdem_audit.formats.pokernow.entries import read_entries
from holdem_audit.formats.pokernow.rows import cells_of, entry_in
from holdem_audit.model.events import Bounty, Remark, Seat
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.format import TextFormat
from holdem_audit.parsing.shapes import Statement

CHAT = "[chat, left out]"
UNKNOWN = "[left out: not known to be play, so it may be chat]"

_DOCUMENTS: dict[str, Callable[[str], str]] = {
    "ohh": ohh_play,
    "phh": phh_play,
    "ipoker": ipoker_play,
}


def without_chat(record: Record) -> str:
    """A format that is not provided for here loses all its text."""
    if record.format in _DOCUMENTS:
        return _DOCUMENTS[record.format](record.text)
    if record.format == "acpc":
        return record.text if not size_problem(record) and parse_line(record.text) else UNKNOWN
    statements = _pokernow_rows(record) if record.format == "pokernow" else _statements(record)
    chat = _chat_among(statements)
    seated = {each.player for each in statements if isinstance(each, Seat)}
    unknown = {each.line for each in statements if _may_be_chat(each, seated)}
    play = {each.line for each in statements} - chat - unknown
    return "\n".join(
        line if number in play or not line.strip() else CHAT if number in chat else UNKNOWN
        for number, line in enumerate(record.text.split("\n"), record.line)
    )


def chat_lines(record: Record) -> set[int]:
    """The lines that the room's grammar reads as chat."""
    return _chat_among(_statements(record))


def _statements(record: Record) -> list[Statement]:
    reader = format_named(record.format)
    return reader.statements_in(record) if isinstance(reader, TextFormat) else []


def _pokernow_rows(record: Record) -> list[Statement]:
    if size_problem(record):
        return []
    context, texts = unpack(record.context), record.text.split("\n")
    own = [texts[line - record.line] for line in context.lines]
    rows = cells_of(own, context.layout.delimiter)
    return read_entries(context.lines, [entry_in(cells, context.layout.entry) for cells in rows])


def _chat_among(statements: Iterable[Statement]) -> set[int]:
    return {each.line for each in statements if isinstance(each, Remark) and each.kind == "chat"}


def _may_be_chat(statement: Statement, seated: set[str]) -> bool:
    if isinstance(statement, (Remark, Bounty)):
        # Such lines may end in any words, and a stranger's name may be the start of a speech.
        return bool(statement.player) and statement.player not in seated
    # A line with a `syntax` problem fits a rule of the grammar, and has an impossible value.
    return isinstance(statement, Problem) and statement.rule != "syntax"

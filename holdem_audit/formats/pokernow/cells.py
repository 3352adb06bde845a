"""The cells of one line of CSV. The `csv` module would let a stray quote swallow the next lines."""

from typing import Final

from mypy_extensions import i64

_QUOTE: Final = 34
_SPACE: Final = 32
_BYTE_ORDER_MARK: Final = 0xFEFF


def cells_of(line: str, delimiter: str, count: i64) -> list[str]:
    """The first `count` cells. Those that the line lacks are empty."""
    at: i64 = 0
    size: i64 = len(line)
    while at < size and _is_indent(ord(line[at])) and line[at] != delimiter:
        at += 1
    cells: list[str] = []
    while len(cells) < count:
        quoted = ""
        if at < size and ord(line[at]) == _QUOTE:
            quoted, at = _quoted(line, at + 1)
        end: i64 = line.find(delimiter, at)
        if end < 0:
            end = size
        cells.append(quoted + line[at:end] if end > at else quoted)
        at = end + 1
    return cells


def _is_indent(code: i64) -> bool:
    return code <= _SPACE or code == _BYTE_ORDER_MARK


def _quoted(line: str, at: i64) -> tuple[str, i64]:
    """The text up to the closing quote, and the place after that. Two quotes stand for one."""
    text = ""
    while (quote := line.find('"', at)) >= 0:
        if quote + 1 == len(line) or ord(line[quote + 1]) != _QUOTE:
            return text + line[at:quote], quote + 1
        text, at = text + line[at : quote + 1], quote + 2
    return text + line[at:], len(line)

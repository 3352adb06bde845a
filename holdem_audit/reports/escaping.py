"""Keep text from a log from acting on the terminal or document that shows it."""

import re

# Controls, line separators, bidirectional overrides, and what UTF-8 or XML cannot carry.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def visible(text: str) -> str:
    """One line of inert text: an escape character, for example, is spelled out as `\\x1b`."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", " "))


def spreadsheet_text(text: str) -> str:
    """Keep a spreadsheet from running a screen name as a formula."""
    return "'" * text.startswith(_STARTS_A_FORMULA) + visible(text)

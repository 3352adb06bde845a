"""The elements of a piece of XML, each with its line.

The parser never sees what stands outside a session, so no entity is ever declared or fetched.
"""

import re
from typing import Any, Final, final
from xml.etree.ElementTree import ParseError, TreeBuilder, XMLParser
from xml.parsers import expat

from mypy_extensions import i64, mypyc_attr

from holdem_audit.model.hand import Problem

_BARE_AMPERSAND: Final = re.compile(r"&(?!#?\w+;)")
_UNDEFINED_ENTITY: Final = expat.errors.codes[expat.errors.XML_ERROR_UNDEFINED_ENTITY]


@final
@mypyc_attr(acyclic=True)
class Element:
    """`text` is what stands between its opening tag and the next tag."""

    def __init__(self, line: i64, node: Any) -> None:
        self.line = line
        self.tag: str = node.tag
        self.attributes: dict[str, str] = node.attrib
        text: str | None = node.text
        self.text = "" if text is None else text.strip()

    def get(self, name: str) -> str:
        """The value of an attribute, which is empty if the element lacks it."""
        return self.attributes.get(name, "")

    def need(self, name: str) -> str:
        value = self.attributes.get(name)
        if value is None:
            raise ValueError(f"the attribute {name!r} is missing")
        return value


@final
class Fragment:
    """The elements up to any `problem`. Unless `closed`, the text stops inside the first.

    The text starts with an element, which rules out a document type declaration.
    """

    def __init__(self, text: str, first_line: i64) -> None:
        self.closed = text.rstrip("> \t\n").endswith("</game")
        self.problem: Problem | None = None
        if "&" in text:
            # Older clients write the ampersand in a name such as "Sit & Go" as it is.
            text = _BARE_AMPERSAND.sub("&amp;", text)
        builder: Any = TreeBuilder()
        try:
            XMLParser(target=builder).feed(text.encode(errors="replace"))
        except ParseError as error:
            cause = f"the XML is damaged: {expat.ErrorString(error.code)}"
            if error.code == _UNDEFINED_ENTITY:
                cause = "the XML uses an entity of its own, and those are never expanded"
            self.problem = Problem(first_line + error.position[0] - 1, "syntax", cause)
        root = builder.close()
        self.elements = [] if root is None else _placed(root, text, first_line)


def _placed(root: Any, text: str, line: i64) -> list[Element]:
    """The tree keeps no lines, but its elements are in the order of their opening tags."""
    elements: list[Element] = []
    at: i64 = -1
    for node in root.iter():
        start: i64 = text.find("<", at + 1)
        while start >= 0 and text[start + 1 : start + 2] in ("/", "!"):
            start = text.find("<", start + 1)
        if start > at >= 0:
            line += text.count("\n", at, start)
        at = max(at, start)
        elements.append(Element(line, node))
    return elements

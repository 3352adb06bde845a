"""HTML for notebooks, in which text from a log stays text."""

from collections.abc import Iterable
from html import escape


def in_notebook(html: str) -> str:
    """Without these classes, what stands between two dollar signs is typeset as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x: auto">{html}</div>'


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def grid(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Nothing, if there are no rows."""
    body = "".join([_row("td", cells) for cells in rows])
    return f"<table>{_row('th', headings)}{body}</table>" if body else ""


def _row(tag: str, cells: Iterable[object]) -> str:
    texts = ["" if cell is None else escape(str(cell)) for cell in cells]
    return "<tr>" + "".join([f"<{tag}>{text}</{tag}>" for text in texts]) + "</tr>"

"""The choices that shape an audit."""

import codecs
import os
from collections.abc import Iterable
from dataclasses import dataclass

from holdem_audit.formats.index import families
from holdem_audit.profiles.rulebook import Rulebook, load_rulebook
from holdem_audit.rules.catalogue import chosen_rules


@dataclass(frozen=True, slots=True)
class Options:
    """Everything that another process needs to audit a hand the same way."""

    rulebook: Rulebook
    chosen: frozenset[str]
    encoding: str | None
    input_format: str | None
    # `check` needs no ledger, and is faster without one.
    with_ledger: bool


def make_options(
    *,
    rules: str | os.PathLike[str] = "site",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    input_format: str | None = None,
    with_ledger: bool = True,
) -> Options:
    """Raises ValueError, naming the choice that is wrong."""
    if encoding is not None:
        try:
            "".encode(codecs.lookup(encoding).name)
        except (LookupError, UnicodeError):
            raise ValueError(f"there is no text encoding named {encoding!r}") from None
    if input_format is not None and input_format not in families():
        known = ", ".join(families())
        raise ValueError(f"there is no input format named {input_format!r}; choose from {known}")
    select, ignore = ([names] if isinstance(names, str) else names for names in (select, ignore))
    rulebook = load_rulebook(os.fspath(rules))
    return Options(rulebook, chosen_rules(select, ignore), encoding, input_format, with_ledger)

"""Every rule, by name."""

from collections.abc import Iterable
from difflib import get_close_matches

from holdem_audit.rules import (
    cards,
    forced_bets,
    pots,
    reading,
    showdown,
    sizes,
    summary,
    turns,
)
from holdem_audit.rules.across import rules as across
from holdem_audit.rules.base import Rule

# Where one event breaks several rules, the first of them in this order is reported.
_MODULES = (turns, sizes, forced_bets, pots, cards, showdown, summary, reading, across)
RULES: dict[str, Rule] = {rule.name: rule for module in _MODULES for rule in module.RULES}


def rule_named(name: str) -> Rule:
    """Raises ValueError, with a suggestion, if there is no such rule."""
    if name not in RULES:
        close = get_close_matches(name, RULES, n=1)
        hint = f"did you mean {close[0]}?" if close else "`holdem-audit rules` lists them"
        raise ValueError(f"there is no rule named {name!r}; {hint}")
    return RULES[name]


def chosen_rules(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> frozenset[str]:
    """The names of the selected rules, or of all if none is, less the ignored ones."""
    selected = {rule_named(name).name for name in select} or set(RULES)
    return frozenset(selected - {rule_named(name).name for name in ignore})

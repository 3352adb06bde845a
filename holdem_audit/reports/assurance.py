"""What is owed and what was not verified, as every output words them."""

from collections.abc import Mapping

from holdem_audit.model.money import SIGN_OF_CURRENCY, WHOLE, Money, format_money, plain
from holdem_audit.model.result import UNVERIFIED
from holdem_audit.reports.escaping import visible


def in_unit(amount: Money, unit: str) -> str:
    """`unit` is a currency's code, "chips" or "tournament chips"."""
    if unit in SIGN_OF_CURRENCY or not unit.endswith("chips"):
        return visible(format_money(amount, unit))
    return f"{plain(amount)} {unit.removesuffix('s') if amount == WHOLE else unit}"


def assurance_lines(owed: Mapping[str, Money], unverified: Mapping[str, int]) -> list[str]:
    """`owed` is the total underpaid in each unit, and `unverified` counts hands."""
    lines = []
    if counts := [f"{unverified[kind]:,} {kind}" for kind in UNVERIFIED if unverified.get(kind)]:
        lines.append(f"Unverified: {', '.join(counts)}")
    if totals := [in_unit(owed[unit], unit) for unit in sorted(owed) if owed[unit]]:
        lines.append(f"Owed to players: {', '.join(totals)}")
    return lines


def assurance_json(owed: Mapping[str, Money], unverified: Mapping[str, int]) -> dict[str, object]:
    return {
        "unverified": {kind: unverified.get(kind, 0) for kind in UNVERIFIED},
        "owed": {unit: int(owed[unit]) / int(WHOLE) for unit in sorted(owed) if owed[unit]},
    }

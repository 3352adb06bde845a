"""Exact money: integers counting ten-thousandths of a dollar, euro or chip."""

from decimal import Decimal
from math import ceil
from typing import Final, TypeAlias

from mypy_extensions import i64

# A machine integer where the code is compiled, and a plain `int` elsewhere.
Money: TypeAlias = i64

DECIMALS: Final = 4
WHOLE: Final[Money] = 10**DECIMALS
CENT: Final[Money] = WHOLE // 100
# Leaves room for a full table's total in decimal128(18, 4).
MAX_AMOUNT: Final[Money] = 10**12 * WHOLE
# All the amounts of one hand together. A few times this still fits a machine integer.
MAX_CHIPS: Final[Money] = 100 * MAX_AMOUNT
PAST_MAX_CHIPS: Final = "the hand's amounts add up past the limit of a hundred trillion"
# Stands for a stack that the log leaves unknown or unlimited.
ENDLESS_STACK: Final[Money] = MAX_AMOUNT // 2

SIGN_OF_CURRENCY: Final = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", "USDT": "₮"}


def money_from_decimal(value: Decimal) -> Money:
    """Convert exactly, or raise ValueError with the reason."""
    if not value.is_finite() or value.copy_abs() >= int(MAX_AMOUNT // WHOLE):
        raise ValueError(f"the amount {value:.6g} is past the limit of a trillion")
    if value != round(value, DECIMALS):
        raise ValueError(f"the amount {value} has more than {DECIMALS} decimal places")
    return int(value * int(WHOLE))


def to_decimal(amount: int) -> Decimal:
    return Decimal(amount) / int(WHOLE)


def plain(amount: int, *, cents: bool = False) -> str:
    """Write an amount without a currency sign; `cents` pads 2.5 to 2.50."""
    whole, fraction = abs(amount) // int(WHOLE), abs(amount) % int(WHOLE)
    sign = "-" if amount < 0 else ""
    if not fraction:
        return f"{sign}{whole}"
    digits = str(int(WHOLE) + fraction)[1:].rstrip("0")
    return f"{sign}{whole}.{digits}{'0' if cents and len(digits) == 1 else ''}"


def format_money(amount: int, currency: str | None) -> str:
    if currency is None:
        return plain(amount)
    digits = plain(abs(amount), cents=True)
    sign = SIGN_OF_CURRENCY.get(currency)
    text = f"{sign}{digits}" if sign else f"{digits} {currency}"
    return f"-{text}" if amount < 0 else text


def scaled(amount: int, numerator: int, denominator: int) -> Money:
    """A fraction of an amount, rounded down. The product need not fit a machine integer."""
    return amount * numerator // denominator


def percent_rounded_up(amount: int, percent: Decimal, unit: int) -> Money:
    return ceil(amount * percent / (100 * unit)) * unit

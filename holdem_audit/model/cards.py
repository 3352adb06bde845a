"""Cards as two characters, rank then suit: `As`, `Td`."""

from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
DECK: Final[Cards] = tuple(rank + suit for rank in RANKS for suit in SUITS)
HIDDEN: Final[Card] = "??"


def known(cards: Cards) -> Cards:
    if HIDDEN not in cards:
        return cards
    return tuple(card for card in cards if card != HIDDEN)


def format_cards(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"

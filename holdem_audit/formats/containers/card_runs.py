"""Cards written without spaces, as PHH and ACPC write them: `AsTd`."""

from typing import Final

from holdem_audit.model.cards import HIDDEN, RANKS, SUITS, Cards

# A card with only its rank or its suit known counts as unknown.
_CARDS: Final = {
    rank + suit: HIDDEN if "?" in (rank, suit) else rank + suit
    for rank in f"{RANKS}?"
    for suit in f"{SUITS}?"
}


def read_card_run(text: str) -> Cards:
    try:
        return tuple([_CARDS[text[start : start + 2]] for start in range(0, len(text), 2)])
    except KeyError:
        raise ValueError(f"{text[:40]} is not a run of cards, such as AsTd or ????") from None

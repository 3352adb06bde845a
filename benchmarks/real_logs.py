"""Make the benchmarks' inputs from real logs."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

import holdem_audit as ha

# Where the ids of hands and tournaments, and the names of tables, begin.
_NAMES = re.compile(r"#(?=\d{7})|^Table '", re.MULTILINE)


def legal_hands(folder: Path) -> list[ha.Hand]:
    """One record of each."""
    hands = (result.hand for result in ha.audit(folder) if result.verdict == "legal")
    return list({(hand.site, hand.hand_id): hand for hand in hands}.values())


def real_hands(folder: Path) -> list[str]:
    """The hands of the one kind that PokerKit reads: no-limit hold'em in English."""
    return [
        hand.text
        for hand in legal_hands(folder)
        if (hand.game, hand.structure) == ("holdem", "no-limit")
        and hand.text.startswith("PokerStars")
    ]


def renumbered(hands: list[str], total: int) -> Iterator[str]:
    """PokerStars hands over and over, each time with other ids and at other tables."""
    again = (_NAMES.sub(rf"\g<0>{number}", hand) for number in count(10) for hand in hands)
    return islice(again, total)


def save(path: Path, hands: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{hand.strip()}\n\n\n" for hand in hands)
    return path

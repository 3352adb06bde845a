"""Who plays in a room: their styles, their friends, and which of them cheat."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.regulars.options import ACCOUNTS, CHEATS, Cheat, RoomOptions

_FIRST_WORDS = ("Amber", "Brisk", "Cobalt", "Dusty", "Elder", "Frosty", "Gilded", "Hazy", "Inky")
_SECOND_WORDS = ("Auk", "Bream", "Civet", "Dingo", "Egret", "Finch", "Gecko", "Heron", "Ibex")
_SHARE_WITH_A_FRIEND = 0.3


class Style(NamedTuple):
    # The share of starting hands played, and of good hands that are bet rather than called.
    looseness: float
    aggression: float
    # How often a bad hand is bet, and how much weaker than sound a calling hand may be.
    bluffing: float
    stickiness: float
    # The usual bet as a share of the pot, and how far the player adjusts to each opponent.
    sizing: float
    reading: float


_ROCK = Style(0.13, 0.55, 0.03, -0.08, 0.55, 0.0)
_SOLID = Style(0.22, 0.80, 0.18, 0.0, 0.65, 0.5)
_EXPERT = Style(0.27, 0.85, 0.25, 0.0, 0.70, 1.0)
_TIMID = Style(0.40, 0.30, 0.04, -0.05, 0.45, 0.0)
_CALLER = Style(0.50, 0.25, 0.06, 0.22, 0.50, 0.0)
_MANIAC = Style(0.60, 0.90, 0.50, 0.12, 1.00, 0.0)
_STYLES = (_ROCK, _ROCK, _SOLID, _SOLID, _SOLID, _EXPERT, _EXPERT, _TIMID, _CALLER, _MANIAC)


@dataclass(slots=True, eq=False)
class Regular:
    """A `friend` often sits at the same table. Cheating pairs are friends, as are honest ones."""

    name: str
    style: Style
    friend: "Regular | None" = None


class People(NamedTuple):
    """`appetites` are running totals of how much each plays. A dumper comes before the receiver."""

    regulars: list[Regular]
    appetites: list[float]
    cheats: dict[Cheat, list[Regular]]


@lru_cache(1)
def people_of(seed: int, options: RoomOptions) -> People:
    dice = Dice(f"{seed} {options.regulars} regulars")
    regulars = [Regular(_name(number), _style(dice)) for number in range(options.regulars)]
    appetites = list(accumulate(0.5 + dice.roll() for _ in regulars))
    free = dice.draw(regulars, len(regulars))
    cheats = {
        cheat: [free.pop() for _ in range(ACCOUNTS[cheat])]
        for cheat in CHEATS
        if cheat in options.cheats
    }
    honest_pairs = int(len(free) * _SHARE_WITH_A_FRIEND / 2)
    pairs = [[free.pop(), free.pop()] for _ in range(honest_pairs)]
    for one, other in pairs + [each for each in cheats.values() if len(each) == 2]:
        one.friend, other.friend = other, one
    return People(regulars, appetites, cheats)


def on_tilt(style: Style) -> Style:
    return style._replace(
        looseness=min(0.9, 2 * style.looseness),
        bluffing=style.bluffing + 0.25,
        stickiness=style.stickiness + 0.15,
        reading=0.0,
    )


def _name(number: int) -> str:
    rest, first = divmod(number, len(_FIRST_WORDS))
    lap, second = divmod(rest, len(_SECOND_WORDS))
    return f"{_FIRST_WORDS[first]}{_SECOND_WORDS[(first + second) % len(_SECOND_WORDS)]}{lap or ''}"


def _style(dice: Dice) -> Style:
    return Style(*(trait * (0.8 + 0.4 * dice.roll()) for trait in dice.pick(_STYLES)))

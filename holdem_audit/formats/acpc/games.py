"""ACPC game definitions: the standard ones, and the dealer's GAMEDEF files."""

import re
from functools import lru_cache
from typing import Any, final

from holdem_audit.formats.inference.positions import Blinds, name_blinds
from holdem_audit.model.games import MAX_PLAYERS
from holdem_audit.model.money import ENDLESS_STACK, WHOLE, Money

_HOLDEM = "numRounds 4\nnumSuits 4\nnumRanks 13\nnumHoleCards 2\nnumBoardCards 0 3 1 1\n"
_LIMIT = f"{_HOLDEM}limit\nraiseSize 10 10 20 20\nmaxRaises 3 4 4 4\n"
_NO_LIMIT = f"{_HOLDEM}nolimit\nstack 20000 20000 20000\n"
_HEADS_UP, _RING = "numPlayers 2\nfirstPlayer 2 1 1 1\n", "firstPlayer 3 1 1 1\nnumPlayers"
_STANDARD = {
    "holdem.limit.2p.reverse_blinds.game": f"{_LIMIT}{_HEADS_UP}blind 10 5",
    "holdem.limit.3p.game": f"{_LIMIT}{_RING} 3\nblind 5 10 0",
    "holdem.nolimit.2p.reverse_blinds.game": f"{_NO_LIMIT}{_HEADS_UP}blind 100 50",
    "holdem.nolimit.3p.game": f"{_NO_LIMIT}{_RING} 3\nblind 50 100 0",
    "kuhn.limit.3p.game": "numRounds 1\nnumHoleCards 1",
    "leduc.game": "numRounds 2\nnumHoleCards 1",
}
_PLURIBUS = f"{_NO_LIMIT}{_RING} 6\nblind 50 100 0 0 0 0\nstack{' 10000' * 6}"
_SETTING = re.compile(r"^[ \t]*([A-Za-z]+)[ \t=]*([0-9 \t=]*)", re.MULTILINE)
_BLINDS_ANYWHERE = (("blind_seats", "any"), ("extra_small_blind_is_live", True))
_DECK_AND_DEAL = ("numRounds", "numSuits", "numRanks", "numHoleCards", "numBoardCards")


@final
class Game:
    """`fields` are the Hand's. `order` lists the log's places from the button's left."""

    def __init__(
        self,
        fields: dict[str, Any],
        order: tuple[int, ...] = (),
        stacks: tuple[Money, ...] = (),
        blinds: Blinds | None = None,
        raise_sizes: tuple[Money, ...] = (),
    ) -> None:
        self.fields, self.order, self.stacks = fields, order, stacks
        self.blinds, self.raise_sizes = blinds or Blinds(), raise_sizes


def standard_definition(file_name: str) -> str | None:
    return _STANDARD.get(file_name)


def usual_definition(player_count: int, *, no_limit: bool) -> str | None:
    """The game that the competition, or the Pluribus experiment, played with so many players."""
    if player_count == 6 and no_limit:
        return _PLURIBUS
    table = "2p.reverse_blinds" if player_count == 2 else f"{player_count}p"
    return _STANDARD.get(f"holdem.{'nolimit' if no_limit else 'limit'}.{table}.game")


@lru_cache(maxsize=16)
def read_definition(text: str) -> Game:
    """Raises ValueError if the definition lacks something."""
    settings = _settings(text)
    if any(_need(settings, key, 1) != _settings(_HOLDEM)[key.lower()] for key in _DECK_AND_DEAL):
        holes, rounds = _need(settings, "numHoleCards", 1)[0], settings["numrounds"][0]
        name = {(1, 1): "kuhn", (1, 2): "leduc"}.get((holes, rounds))
        return Game({"game": name or "poker with another deck or deal"})
    count = _need(settings, "numPlayers", 1)[0]
    if not 2 <= count <= MAX_PLAYERS:
        raise ValueError(f"the game definition must have 2 to {MAX_PLAYERS} players")
    first, *later = [*settings.get("firstplayer", ()), 1, 1, 1, 1][:4]
    order = tuple((later[0] - 1 + step) % count for step in range(count))
    blinds = [_need(settings, "blind", count)[place] * WHOLE for place in order]
    stacks = [ENDLESS_STACK] * count
    if "stack" in settings:
        stacks = [_need(settings, "stack", count)[place] * WHOLE for place in order]
    if len(set(later)) > 1 or not any(blinds):
        return Game({"game": "hold'em with another order of play"})
    opener = order.index((first - 1) % count)
    named = _name_blinds(blinds, opener)
    rules: tuple[tuple[str, Any], ...] = ()
    if named.opener is not None:
        rules = (*_BLINDS_ANYWHERE, ("first_to_act", opener + 1))
    fields: dict[str, Any] = {"game": "holdem", "structure": "no-limit", "min_bet": max(blinds)}
    sizes: list[Money] = []
    if "nolimit" not in settings:
        sizes = [size * WHOLE for size in _need(settings, "raiseSize", 4)[:4]]
        if sizes[0] != sizes[1] or sizes[2] != sizes[3]:
            return Game({"game": "limit hold'em with three or more sizes of bet"})
        fields.update(structure="fixed-limit", min_bet=sizes[0], big_bet=sizes[2])
        rules += (("limit_cap", _cap(settings)), ("limit_cap_heads_up", True))
    return Game(fields | {"house_rules": rules}, order, tuple(stacks), named, tuple(sizes))


def _name_blinds(sizes: list[Money], opener: int) -> Blinds:
    """The dealer takes blinds of any size from any seats, and lets anyone act first."""
    count, posted = len(sizes), [size for size in sizes if size]
    if count == 2:
        is_usual = opener == 1 and sizes[0] >= sizes[1]
    else:
        is_usual = len(posted) == 2 and 0 < sizes[0] <= sizes[1] and opener == 2
    if is_usual:
        return name_blinds(tuple(sizes))
    blinds = Blinds()
    blinds.big, blinds.opener = max(sizes), opener
    for index, size in enumerate(sizes):
        if size:
            blinds.posts.append((index, "big-blind" if size == blinds.big else "small-blind", size))
    return blinds


def _settings(text: str) -> dict[str, list[int]]:
    return {
        key.lower(): [int(number[:11]) for number in values.replace("=", " ").split()]
        for key, values in _SETTING.findall(text)
    }


def _need(settings: dict[str, list[int]], key: str, count: int) -> list[int]:
    values = settings.get(key.lower(), [])
    if len(values) < count:
        raise ValueError(f"the game definition needs {count} number(s) for {key}")
    return values


def _cap(settings: dict[str, list[int]]) -> int:
    """The most bets in a round, or 0 for no cap. The big blind is the first."""
    raises = settings.get("maxraises", [])
    return max(raises[0] + 1, *raises[1:4]) if len(raises) >= 4 else 0

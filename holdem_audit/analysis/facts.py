"""What statistics need of a hand, the same whether it comes from a log or a dataset."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdem_audit.analysis.columns import FIELDS, player_columns
from holdem_audit.analysis.habits import flags_of
from holdem_audit.engine.house import HouseRules
from holdem_audit.model.cards import Cards
from holdem_audit.model.money import Money
from holdem_audit.model.result import Finding, Result, Verdict
from holdem_audit.profiles.rulebook import Rulebook
from holdem_audit.rules.across.duplicates import identity
from holdem_audit.rules.across.index import DiskIndex
from holdem_audit.rules.across.trace import are_anonymous, trace_of

_RAKE_SHARE = FIELDS.index("rake_share")


class PlayerFacts(NamedTuple):
    """Apart from `flags`, the fields are columns of the `players` table."""

    player: str
    position: str
    is_hero: bool
    stack: Money
    hole_cards: Cards
    net: Money
    flags: tuple[bool, ...]
    rake_share: Money | None
    all_in_street: str | None
    all_in_expected_net: Money | None
    all_in_equity: float | None
    all_in_variance: float | None
    all_in_share: float | None


class HandFacts(NamedTuple):
    identity: str | None
    is_legal: bool
    site: str | None
    game: str
    structure: str
    is_tournament: bool
    currency: str | None
    small_blind: Money | None
    big_blind: Money
    ante: Money
    board: Cards
    players: tuple[PlayerFacts, ...]

    @property
    def unit(self) -> str:
        """Amounts in different units are never added."""
        return "tournament chips" if self.is_tournament else self.currency or "chips"

    @property
    def blind(self) -> Money:
        """What results are measured in: the big blind, or the ante in a game without one."""
        return self.big_blind or self.ante


def named(players: Sequence[PlayerFacts]) -> tuple[PlayerFacts, ...]:
    """In an anonymous room, only the hero is the same person from hand to hand."""
    if not are_anonymous(each.player for each in players):
        return tuple(players)
    return tuple(each._replace(player="Hero" if each.is_hero else "Anonymous") for each in players)


def facts_of(result: Result, house: HouseRules, *, equity: bool) -> HandFacts | None:
    """None unless the hand was replayed to its end."""
    hand, ledger, trace = result.hand, result.ledger, trace_of(result)
    if not (hand and ledger and trace and trace.finished):
        return None
    rows = player_columns(result, house, equity=equity)
    players = [
        PlayerFacts(
            each.player,
            each.position,
            each.is_hero,
            each.stack,
            each.hole_cards,
            each.net or 0,
            flags_of(row[0]),
            *row[_RAKE_SHARE:],
        )
        for each, row in zip(ledger.accounts, rows, strict=True)
    ]
    return HandFacts(
        identity(trace),
        result.verdict is Verdict.LEGAL,
        hand.site,
        hand.game or "",
        hand.structure or "",
        hand.tournament_id is not None,
        hand.currency,
        ledger.small_blind,
        ledger.big_blind,
        ledger.ante,
        ledger.boards[0] if ledger.boards else (),
        named(players),
    )


class Gathered(NamedTuple):
    """The facts of a batch, beside the hands that have none and the files that hold no hand."""

    hands: list[HandFacts]
    without_outcome: int
    file_problems: tuple[Finding, ...] = ()


def gather(rulebook: Rulebook, equity: bool, results: Iterable[Result]) -> Gathered:
    hands, without_outcome = [], 0
    problems: list[Finding] = []
    for result in results:
        if result.hand is None:
            problems += result.findings
        elif facts := facts_of(result, rulebook.for_hand(result.hand), equity=equity):
            hands.append(facts)
        else:
            without_outcome += 1
    return Gathered(hands, without_outcome, tuple(problems))


class FirstSight:
    """Says whether a hand is new, so that its other copies and views can be left out."""

    def __init__(self) -> None:
        self._seen = DiskIndex()

    def __call__(self, facts: HandFacts) -> bool:
        return facts.identity is None or self._seen.add(facts.identity)

"""Compare the engine with PokerKit's, on the legal range at every decision and on final stacks.

    python benchmarks/pokerkit_comparison.py [--hands N] [--seed S]

N hands go each way: ours replayed by PokerKit, and PokerKit's random play replayed by us. Exits
with 1 if the two differ in any way that docs/contributing/verification.md does not explain.
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice

from pokerkit_table import Choice, PokerKitTable

from holdem_audit.engine.house import HouseRules
from holdem_audit.generator.dice import Dice
from holdem_audit.generator.hands import deal_hands
from holdem_audit.generator.lineup import Player
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.rounds import LIMIT_CAP, Round
from holdem_audit.model.events import Collect, Muck, PotTotal, Show
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge

UNEXPLAINED = "unexplained"
_DEALS = DealOptions(
    games=("holdem",) * 17 + ("omaha", "omaha-hi-lo", "short-deck"),
    extras=("straddles",),
    all_cards=True,
)
_BOOK = HouseRules(limit_cap=LIMIT_CAP, limit_cap_heads_up=True)
_RULES = chosen_rules(ignore=["showdown-order"])
_DECISIONS = ("fold", "check", "call", "bet", "raise")


def audit(hand, events):
    """Replay without the payments, so that the engine works the final stacks out for itself."""
    kept = [event for event in events if type(event) not in (Collect, PotTotal)]
    kept = [Show(e.line, e.player, e.cards) if type(e) is Muck else e for e in kept]
    numbered = tuple(replace(event, line=line) for line, event in enumerate(kept, 1))
    hand = replace(hand, events=numbered, states_payments=False)
    return judge(hand, "", _BOOK, _RULES, with_ledger=True)


def our_choice(step):
    allowed = None if step.min_to is None else (step.min_to, step.max_to)
    return Choice(step.street, step.player, step.to_call, allowed)


def allows(choice, step):
    if step.action in ("bet", "raise"):
        return choice.range is not None and choice.range[0] <= step.to <= choice.range[1]
    return choice.to_call > 0 if step.action == "fold" else step.amount == choice.to_call


def replay_in_pokerkit(hand, tally):
    """One of our hands. Follow it for as long as PokerKit allows its actions."""
    result, table = audit(hand, hand.events), PokerKitTable(hand)
    if result.findings:
        return {UNEXPLAINED}
    kinds = set()
    for step in [step for step in result.ledger.steps if step.action in _DECISIONS]:
        theirs = _next_real_choice(table, kinds)
        kinds |= compare_choice(result, step, theirs, tally)
        if UNEXPLAINED in kinds or not allows(theirs, step):
            return kinds
        if step.action == "fold":
            table.fold()
        elif step.action in ("check", "call"):
            table.call()
        else:
            table.raise_to(step.to)
    if _next_real_choice(table, kinds):
        return {UNEXPLAINED}
    return kinds | compare_stacks(result, table, tally)


def _next_real_choice(table, kinds):
    """Check for the last player with chips, whom PokerKit may ask although nothing is owed."""
    choice, state = table.next_choice(), table.state
    with_chips = sum(map(bool, map(min, state.stacks, state.statuses)))
    if choice and not choice.to_call and with_chips == 1:
        kinds.add("needless check")
        table.call()
        return table.next_choice()
    return choice


def play_in_pokerkit(hand, tally, dice):
    """PokerKit's own random play from one of our deals. We must object just where we differ."""
    table, choices = PokerKitTable(hand), []
    fold_rate, raise_rate = dice.pick(((0.6, 0.25), (0.4, 0.3), (0.2, 0.5)))
    while choice := table.next_choice():
        choices.append(choice)
        roll = dice.roll()
        if choice.range and roll < raise_rate:
            least, most = choice.range
            modest = dice.between(least, min(most, 3 * least), table.chip)
            table.raise_to(dice.pick((least, most, modest, modest)))
        elif choice.to_call and roll > 1 - fold_rate:
            table.fold()
        else:
            table.call()
    result, kinds = audit(hand, table.events + table.shows()), set()
    steps = [step for step in result.ledger.steps if step.action in _DECISIONS]
    for step, theirs in zip(steps, choices, strict=True):
        kinds |= compare_choice(result, step, theirs, tally)
        if not allows(our_choice(step), step):
            objected = result.findings and result.findings[0].line == step.line
            return kinds if objected else {UNEXPLAINED}
    return {UNEXPLAINED} if result.findings else kinds | compare_stacks(result, table, tally)


def compare_choice(result, step, theirs, tally):
    tally["decisions compared"] += 1
    ours = our_choice(step)
    if ours == theirs:
        return set()
    if theirs is None or theirs[:2] != ours[:2]:
        return {UNEXPLAINED}
    return {Situation(result, step).explain(ours, theirs)}


class Situation:
    """A disputed decision, rebuilt with the generator's rules as a third opinion."""

    def __init__(self, result, disputed):
        hand, ledger = result.hand, result.ledger
        self.players = {
            seat.player: Player(seat.player, seat.number, seat.stack, ()) for seat in hand.seats
        }
        self.player = self.players[disputed.player]
        preflop = disputed.street == "preflop"
        doubled = hand.structure == "fixed-limit" and disputed.street in ("turn", "river")
        least_bet = hand.big_blind * (2 if doubled else 1)
        self.round = Round(hand.structure, least_bet, hand.big_blind * preflop)
        self.blinds_lack = (hand.small_blind + hand.big_blind) * preflop
        self.short_all_in = False
        self.big_blind_is_short = preflop
        for step in ledger.steps[: ledger.steps.index(disputed)]:
            self._follow(step, step.street == disputed.street)
        self.pot = disputed.pot_before
        self.opponents = [
            p for p in self.players.values() if p.folded_on is None and p is not self.player
        ]

    def _follow(self, step, in_this_round):
        player = self.players[step.player]
        player.stack -= step.amount
        if step.action == "fold":
            player.folded_on = 0
        elif in_this_round and step.action != "ante":
            player.wager = step.to
            if step.action in _DECISIONS:
                self.short_all_in |= self.round.level < step.to < self.round.least()
                self.round.note(player)
            elif step.action == "straddle":
                self.round.level = step.to
            else:
                self.blinds_lack -= step.amount
                self.big_blind_is_short &= step.to < self.round.level

    def book_range(self):
        player, betting = self.player, self.round
        all_in = player.wager + player.stack
        if all_in <= betting.level or not betting.is_open_to(player) or betting.is_capped():
            return None
        most = betting.most(player, self.pot + self.blinds_lack)
        return min(betting.least(), all_in), min(most, all_in)

    def explain(self, ours, theirs):
        """Name a disagreement only where its cause is present and the book's answer is ours."""
        player, betting = self.player, self.round
        reach = max(other.wager + other.stack for other in self.opponents)
        calls = {min(level - player.wager, player.stack) for level in (betting.level, reach)}
        if ours.range != self.book_range() or ours.to_call not in {max(0, c) for c in calls}:
            return UNEXPLAINED
        if max(each.wager for each in self.players.values()) < betting.level:
            return "short big blind"
        if ours.to_call != theirs.to_call:
            return UNEXPLAINED
        if theirs.range is None and reach <= betting.level:
            return "raise that nobody can call"
        # PokerKit measures the first raise from the chips posted, and keeps that as its minimum.
        if self.big_blind_is_short:
            return "short big blind"
        if theirs.range is None and ours.to_call < betting.step and self.short_all_in:
            return "right to raise denied"
        if betting.structure == "fixed-limit" and self.short_all_in:
            return "half-bet rule"
        if ours.range is None and self.short_all_in:
            return "short all-in reopens"
        if theirs.range is None and self.short_all_in:
            return "right to raise denied"
        if betting.structure == "pot-limit" and self.blinds_lack and theirs.range:
            lower = min(ours.range[1], betting.most(player, self.pot))
            if theirs.range == (ours.range[0], lower):
                return "short blind in the pot limit"
        return UNEXPLAINED


def compare_stacks(result, table, tally):
    tally["final stacks compared"] += 1
    ours, theirs = {each.player: each.net for each in result.ledger.accounts}, table.nets()
    if ours == theirs:
        return set()
    awards = result.ledger.awards
    shared = Counter(award.pot for award in awards)
    sharers = {award.player for award in awards if shared[award.pot] > 1}
    gaps = {name: abs(ours[name] - theirs[name]) for name in ours if ours[name] != theirs[name]}
    if set(gaps) <= sharers and max(gaps.values()) < len(awards) * table.chip:
        return {"odd chips"}
    return {"side pot with no low" if table.has_side_pot_without_low() else UNEXPLAINED}


def compare(hands, seed):
    """Tallies for our hands and for PokerKit's, and the hands that nothing explains."""
    dice, ours, theirs, unexplained = Dice(str(seed)), Counter(), Counter(), []
    # PokerKit shuffles with the global generator.
    random.seed(seed)
    for hand in islice(deal_hands(seed, _DEALS), hands):
        for tally, kinds in (
            (ours, replay_in_pokerkit(hand, ours)),
            (theirs, play_in_pokerkit(hand, theirs, dice)),
        ):
            tally.update(kinds or ["full agreement"])
            if UNEXPLAINED in kinds:
                unexplained.append(hand.hand_id)
    return ours, theirs, unexplained


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    ours, theirs, unexplained = compare(arguments.hands, arguments.seed)
    print(f"{'':32}{'our hands':>12}{'PokerKit hands':>16}")
    for kind, _ in (ours + theirs).most_common():
        print(f"{kind:32}{ours[kind]:12,}{theirs[kind]:16,}")
    print(f"{len(unexplained)} unexplained", *unexplained[:20])
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())

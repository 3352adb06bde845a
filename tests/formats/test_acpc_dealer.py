"""Random matches, dealt by the ACPC dealer's rules without any of our engine."""

import random
from fractions import Fraction

import pytest
from phevaluator import evaluate_cards
from room_samples import first_finding

import holdem_audit as ha
from holdem_audit.model.cards import DECK

LIMIT_BETS, LIMIT_RAISES = (10, 10, 20, 20), (3, 4, 4, 4)
# Blinds, and the first player of the first round and of the later ones.
GAMES = [
    ((10, 5), 2, 1),
    ((5, 10), 1, 2),
    ((5, 10), 1, 1),
    ((10, 5), 1, 1),
    ((10, 10), 1, 1),
    ((5, 10, 0), 3, 1),
    ((10, 5, 0), 3, 1),
    ((10, 5, 0), 2, 1),
    ((0, 5, 10), 1, 1),
    ((10, 10, 10), 1, 1),
    ((2, 5, 10, 0), 4, 1),
    ((5, 10, 0, 0, 0, 0), 3, 1),
    ((0, 10, 0, 5, 0), 1, 3),
]


def definition(blinds, first, later, stacks, limit=False):
    def listed(numbers):
        return " ".join(map(str, numbers))

    sizes = f"limit\nraiseSize {listed(LIMIT_BETS)}\nmaxRaises {listed(LIMIT_RAISES)}"
    return (
        f"GAMEDEF\n{sizes if limit else 'nolimit'}\nnumPlayers {len(blinds)}\nnumRounds 4\n"
        f"stack {listed(stacks)}\nblind {listed(blinds)}\nfirstPlayer {first}{f' {later}' * 3}\n"
        "numSuits 4\nnumRanks 13\nnumHoleCards 2\nnumBoardCards 0 3 1 1\nEND GAMEDEF\n"
    )


def betting(dice, blinds, first, later, stacks, limit):
    """The text of each round, what each player spent, and who has not folded."""
    count, spent, live, rounds = len(blinds), list(blinds), set(range(len(blinds))), []

    def able():
        return {seat for seat in live if spent[seat] < stacks[seat]}

    for street in range(4):
        text, waiting, raises = "", able() if len(able()) > 1 else set(), 0
        least, seat = max(spent) + max(blinds), (later if street else first) - 1
        while waiting and len(live) > 1:
            if seat in waiting:
                waiting.remove(seat)
                bet, choice = max(spent), dice.random()
                may_raise = len(able()) > 1 and not (limit and raises == LIMIT_RAISES[street])
                if choice < 0.55 and may_raise and stacks[seat] > bet:
                    size = bet + LIMIT_BETS[street] if limit else least + dice.choice((0, 0, 7))
                    spent[seat] = min(size, stacks[seat])
                    text += "r" if limit else f"r{spent[seat]}"
                    least, raises = max(least, 2 * spent[seat] - bet), raises + 1
                    waiting = able() - {seat}
                elif choice > 0.9 and spent[seat] < bet:
                    text += "f"
                    live.remove(seat)
                else:
                    text, spent[seat] = f"{text}c", min(bet, stacks[seat])
            seat = (seat + 1) % count
        rounds.append(text)
        if len(live) == 1:
            break
    return rounds, spent, live


def state(dice, number, *game):
    rounds, spent, live = betting(dice, *game)
    cards = dice.sample(DECK, 5 + 2 * len(spent))
    holes = [cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(len(spent))]
    nets, below = [Fraction(-chips) for chips in spent], 0
    for level in sorted(set(spent) - {0}):
        payers = [seat for seat, chips in enumerate(spent) if chips >= level]
        ranks = {seat: evaluate_cards(*cards[:5], *holes[seat]) for seat in payers if seat in live}
        winners = [seat for seat, rank in ranks.items() if rank == min(ranks.values())]
        for seat in winners:
            nets[seat] += Fraction((level - below) * len(payers), len(winners))
        below = level
    deals = ["|".join(map("".join, holes)), "".join(cards[:3]), *cards[3:5]][: len(rounds)]
    results = "|".join(f"{float(net):f}".rstrip("0").rstrip(".") for net in nets)
    names = "|".join("abcdef"[: len(spent)])
    return f"STATE:{number}:{'/'.join(rounds)}:{'/'.join(deals)}:{results}:{names}\n"


@pytest.mark.parametrize("limit", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_whatever_the_dealer_allows_is_legal(game, limit):
    dice, text = random.Random(str(game)), ""
    for match in range(4):
        stacks = [dice.randint(11, 120) for _ in game[0]]
        text += definition(*game, stacks, limit)
        text += "".join(state(dice, 6 * match + n, *game, stacks, limit) for n in range(6))
    results = ha.audit_text(text)
    assert len(results) == 24
    assert [(each.hand.text, each.findings) for each in results if each.findings] == []


@pytest.mark.parametrize(
    ("play", "finding"),
    [
        ("r20r24r30r36f", None),
        ("r20r24r29r36f", "min-raise"),
        ("r20r24r30r35f", "min-raise"),
    ],
)
def test_a_short_all_in_does_not_move_the_minimum(play, finding):
    nets = f"48|-{play[7:9]}|{int(play[7:9]) - 48}"
    line = f"STATE:0:{play}///:AsAd|KsKd|QsQd/2c7d9h/3s/Jc:{nets}:a|b|c\n"
    (result,) = ha.audit_text(definition((5, 10, 0), 3, 1, (24, 200, 200)) + line)
    assert first_finding(result)[1] == finding

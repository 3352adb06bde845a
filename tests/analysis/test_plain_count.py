"""The tables and `stats` against a count that reads real PokerStars text with a few patterns."""

import json
import re
from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

import pytest
from command_line import run
from shared_data import CORPUS, needs_corpus

import holdem_audit as ha

pytestmark = needs_corpus
HANDS = 400
FLAGS = ("four_bet", "squeeze", "fold_to_steal", "fold_to_cbet", "check_raise")
_MONEY = r"[$€£]?([\d.]+)"
_STREETS = {"HOLE CARDS": "preflop", "FLOP": "flop", "TURN": "turn", "RIVER": "river"}


class Move(NamedTuple):
    street: str
    player: str
    verb: str
    stack_before: Decimal
    effective_stack: Decimal
    players_left: int
    raises_before: int
    board: str
    could_raise: bool


def moves_in(text):
    seats = re.findall(rf"(?m)^Seat \d+: (.+) \({_MONEY} in chips", text)
    stacks = {name: Decimal(chips) for name, chips in seats if is_dealt_in(name, text)}
    left, bets, street, board, raises, moves = set(stacks), Counter(), "preflop", "", 0, []
    for line in text.partition("*** SUMMARY")[0].splitlines():
        if (head := re.match(r"\*\*\* (FLOP|TURN|RIVER) \*\*\* (.*)", line)) is not None:
            street, board = _STREETS[head[1]], re.sub(r"[][]", "", head[2])
            bets, raises = Counter(), 0
        elif post := re.match(rf"(.+): posts (the ante|\w+ blind) {_MONEY}", line):
            stacks[post[1]] -= Decimal(post[3])
            bets[post[1]] += 0 if post[2] == "the ante" else Decimal(post[3])
        elif act := re.match(r"(.+): (fold|check|call|bet|raise)s\b(.*)", line):
            name, verb, others = act[1], act[2], left - {act[1]}
            most = max(stacks[other] + bets[other] for other in others) - bets[name]
            free = stacks[name] > max(bets.values(), default=0) - bets[name]
            free = verb == "raise" or (free and any(stacks[other] for other in others))
            state = stacks[name], max(0, min(stacks[name], most)), len(left), raises, board
            moves.append(Move(street, name, verb, *state, free))
            if verb in ("call", "bet", "raise"):
                size = Decimal(re.findall(_MONEY, act[3])[-1]) - (verb == "raise") * bets[name]
                stacks[name] -= size
                bets[name] += size
            raises += verb in ("bet", "raise")
            left -= {name} if verb == "fold" else set()
    return moves, len(left) > 1 and left


def is_dealt_in(name, text):
    return re.search(rf"(?m)^{re.escape(name)}: (posts|folds|checks|calls|bets|raises)", text)


def flags_in(moves, positions):
    """By flag and player, whether they did it. Those without a chance are missing."""
    found = {flag: {} for flag in FLAGS}
    raisers = [move.player for move in moves if move.street == "preflop" and move.verb == "raise"]
    for at, move in enumerate(moves):
        before = [each for each in moves[:at] if each.street == move.street and each.verb != "fold"]
        verbs, chances = [each.verb for each in before], []
        if move.street == "preflop":
            if verbs.count("raise") == 2 and move.could_raise:
                chances.append("four_bet")
            if verbs.count("raise") == 1 and verbs[-1] == "call" and move.could_raise:
                chances.append("squeeze")
            is_steal = verbs == ["raise"] and positions[before[0].player] in ("CO", "BTN", "SB")
            if is_steal and positions[move.player] in ("SB", "BB"):
                chances.append("fold_to_steal")
        else:
            bettors = [each.player for each in before if each.verb in ("bet", "raise")]
            if move.street == "flop" and bettors and bettors == raisers[-1:]:
                chances.append("fold_to_cbet")
            own = [each.verb for each in before if each.player == move.player]
            if own == ["check"] and move.could_raise:
                chances.append("check_raise")
        for flag in chances:
            did = move.verb == ("fold" if flag.startswith("fold") else "raise")
            found[flag][move.player] = found[flag].get(move.player) or did
    return found


def real_hands(most):
    """Every nth hand of the sittings, without those whose lines the patterns do not know."""
    files = sorted(
        path for path in CORPUS.glob("pokerstars/*/**/*.txt") if "edge" not in path.parts
    )
    text = "\n\n".join(path.read_text(encoding="utf-8-sig", errors="replace") for path in files)
    odd = re.compile(r"small & big|FIRST FLOP|FIRST TURN|FIRST RIVER|\bCap\b|said,|cashed out")
    hands = {
        found[1]: found[0]
        for found in re.finditer(r"(?ms)^PokerStars [\w ]*Hand #(\d+): [^\n]*No Limit.*?\n\n", text)
        if not odd.search(found[0])
    }
    return dict(list(hands.items())[:: max(1, len(hands) // most)])


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """The dataset, and for each legal hand its text, its players by name and its decisions."""
    folder, texts = tmp_path_factory.mktemp("plain"), real_hands(HANDS)
    (folder / "hands.txt").write_text("\n".join(texts.values()), encoding="utf-8")
    ha.export(folder / "hands.txt", folder / "out", jobs=1)
    tables, players, decisions = (
        ha.read(folder / "out", exact=True),
        defaultdict(dict),
        defaultdict(list),
    )
    for row in tables.players.itertuples():
        players[row.hand_key][row.player] = row
    for row in tables.actions.dropna(subset="to_call").itertuples():
        decisions[row.hand_key].append(row)
    hands = [
        (texts[row.hand_id], players[row.hand_key], decisions[row.hand_key])
        for row in tables.hands.query("verdict in ('legal', 'illegal')").itertuples()
    ]
    assert len(hands) > 0.95 * len(texts) > 300
    return folder / "out", hands


def test_the_state_of_each_decision(real):
    for text, _, decisions in real[1]:
        names = ("street", "player", "action", *Move._fields[3:-1])
        found = [tuple(getattr(row, name) for name in names) for row in decisions]
        assert found == [move[:-1] for move in moves_in(text)[0]], text


def test_the_flags_and_the_starting_hand(real):
    for text, players, _ in real[1]:
        positions = {name: row.position for name, row in players.items()}
        for flag, expected in flags_in(moves_in(text)[0], positions).items():
            rows = [row for row in players.values() if getattr(row, f"{flag}_opportunity")]
            assert {row.player: getattr(row, flag) for row in rows} == expected, (flag, text)
        for name, one, suit, other, its_suit in re.findall(
            r"Dealt to (.+) \[(.)(.) (.)(.)\]", text
        ):
            ranks = "".join(sorted(one + other, key="AKQJT98765432".index))
            kind = "" if one == other else "s" if suit == its_suit else "o"
            assert players[name].starting_hand == ranks + kind


def test_aggression_and_winnings_at_showdown(real):
    verbs, nets = Counter(), Counter()
    for text, players, _ in real[1]:
        moves, at_showdown = moves_in(text)
        verbs.update((move.player, move.street, move.verb) for move in moves)
        for name in at_showdown or ():
            nets[name] += players[name].net
    found = Counter()
    for row in json.loads(run("stats", real[0], "--format", "json").stdout)["rows"]:
        found[row["player"], "net"] += row["showdown_net"]
        for street in ("flop", "turn", "river"):
            chances = row[f"{street}_aggression_opportunities"]
            found[row["player"], street] += chances
            found[row["player"], street, "bets"] += round(
                (row[f"{street}_aggression"] or 0) * chances / 100
            )
    for name in {key[0] for key in found}:
        assert found[name, "net"] == pytest.approx(float(nets[name]), abs=1e-4)
        for street in ("flop", "turn", "river"):
            bets = verbs[name, street, "bet"] + verbs[name, street, "raise"]
            others = verbs[name, street, "call"] + verbs[name, street, "fold"]
            assert (found[name, street, "bets"], found[name, street]) == (bets, bets + others)

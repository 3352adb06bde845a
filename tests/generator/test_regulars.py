"""The room of regulars."""

from statistics import fmean

import pytest
from command_line import run

import holdem_audit as ha
from holdem_audit.generator.regulars.options import CHEATS, RoomOptions
from holdem_audit.generator.regulars.people import people_of
from holdem_audit.generator.regulars.room import Sitting
from holdem_audit.model.cards import RANKS
from holdem_audit.model.events import Action, Dealt

ROOM = ("generate", "--regulars", 6, "--players", 6, "--cheat", ",".join(CHEATS), "-j", 1)


def test_the_cheats_play_legally_and_are_named_apart_from_the_hands():
    result = run(*ROOM, "--hands", 70, "--boldness", 0.5)
    results = ha.audit_text(result.stdout)
    assert [(each.verdict, each.findings) for each in results] == [("legal", ())] * 70
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == list(CHEATS)


def test_showing_every_card_changes_no_play():
    hidden, shown = (run(*ROOM, "--hands", 20, *flag).stdout for flag in ((), ("--all-cards",)))
    assert [line for line in shown.split("\n") if "Dealt to" not in line] == hidden.split("\n")


def test_regulars_fold_their_worse_cards():
    heights = {True: [], False: []}
    for hand in Sitting(0, RoomOptions(players=6, all_cards=True), 0).hands():
        firsts = {e.player: e.kind for e in reversed(hand.events) if isinstance(e, Action)}
        for event in hand.events:
            if isinstance(event, Dealt) and event.player in firsts:
                heights[firsts[event.player] == "fold"] += (RANKS.index(r) for r, _ in event.cards)
    assert fmean(heights[False]) > fmean(heights[True]) + 2


def test_a_dumper_loses_as_boldly_as_asked():
    def gap(boldness):
        options = RoomOptions(regulars=2, cheats=("chip-dumping",), boldness=boldness)
        dumper, receiver = people_of(0, options).cheats["chip-dumping"]
        *_, last = Sitting(0, options, 0).hands()
        stacks = {seat.player: seat.stack for seat in last.seats}
        return (stacks[receiver.name] - stacks[dumper.name]) / last.big_blind

    assert gap(1) > gap(0.4) > max(200, gap(0))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--cheat soft-play", "needs --regulars"),
        ("--regulars 9 --boldness 1", "needs --cheat"),
        ("--regulars 9 --game omaha", "takes no"),
        ("--regulars 9 --cheat soft-play --boldness 2", "from 0 to 1"),
        ("--regulars 3 --cheat soft-play,chip-dumping", "takes 4 to"),
        ("--regulars 5 --players 6", "takes 6 to"),
    ],
)
def test_a_room_that_cannot_be_dealt_is_refused(arguments, reason):
    result = run("generate", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr

"""Letter case, spacing, and a colon or full stop after a keyword or amount change no reading."""

import re

import pytest
from hand_texts import hand
from room_samples import sample_hands

import holdem_audit as ha


def reading(text):
    [result] = ha.audit_text(text)
    return result.verdict, result.findings, result.nets


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("in chips", "in Chips"),
        ("Seat ", "SEAT  "),
        ("Seat 1:", "Seat 1 :"),
        ("Seat 1:", "Seat 1."),
        (": calls", ": Calls"),
        ("posts small blind", "posts  Small\xa0Blind:"),
        ("*** HOLE CARDS ***", "***Hole Cards***"),
        ("*** FLOP ***", "*** Flop ***:"),
        ("\nBram: folds", "\nBram: folds."),
        ("bets $10", "bets $10."),
        ("| Rake", "|rake:"),
        ("Board [Ah 7c 2d 9s 3h]", "Board: [ AH  7C 2d 9s 3h ]"),
        ("[As Kd]", "[as kd]"),
        ("mucks hand", "Mucks  Hand"),
        ("(button)", "(Button)"),
        ("PokerStars Hand #", "PokerStars  hand #"),
        ("Seat 1:", "Seat 1"),
        ("is the button", "is the Button."),
    ],
)
def test_a_variant_reads_as_the_usual_spelling(old, new):
    assert old in hand()
    assert reading(hand().replace(old, new)) == reading(hand())


@pytest.mark.parametrize("room", ["888", "fulltilt", "ggpoker", "ongame", "winamax", "wpn"])
def test_every_grammar_allows_them(room):
    text = sample_hands(room)[0]
    varied = re.sub(r" (folds|calls|checks)\b", lambda verb: f"  {verb[1].upper()}", text)
    assert varied != text
    assert reading(varied) == reading(text)


@pytest.mark.parametrize("amount", ["$.10", "$. 10", ".10", "$1. 0"])
def test_a_decimal_point_is_never_dropped(amount):
    assert reading(hand().replace("bets $10", f"bets {amount}"))[0] == "unreadable"


def test_free_text_does_not_take_in_the_damage_before_it():
    assert reading(hand().replace("#4101:", "#4101 5;"))[0] == "unreadable"


def test_a_colon_after_a_name_may_start_chat_and_is_not_dropped():
    text = sample_hands("888")[0]
    assert reading(text.replace(" calls", ": calls", 1))[0] == "unreadable"


def test_a_name_does_not_pass_for_a_keyword():
    text = sample_hands("ongame")[0]
    caller = re.search(r"^(.+) calls", text, re.M)[1]
    text = text.replace(caller, "user 7").replace("user 7 calls", "user 7 matches")
    assert reading(text)[0] == "unreadable"

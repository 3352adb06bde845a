"""Heads-up hands at $1/$2 in PHH, in which the button, p2, does something to the big blind, p1."""

import json

BOARD = ("d db Kh9s4d", "d db Jc", "d db 3s")
CHECKS = ("p1 cc", "p2 cc")
FLOP, TURN, RIVER = BOARD
TO_RIVER = ("p2 cc", "p1 cc", FLOP, *CHECKS, TURN, *CHECKS, RIVER)
ALL_IN = ("p2 cbr 200", "p1 cc")
JUNK, ACES, QUEENS, NINES, UNSEEN = "7c2d", "AcAd", "QcQd", "9c8d", "????"


def _played(button, big_blind, *moves):
    return [f"d dh p1 {big_blind}", f"d dh p2 {button}", *moves]


def _all_in(button, big_blind, board=BOARD):
    return _played(button, big_blind, *ALL_IN, f"p2 sm {button}", f"p1 sm {big_blind}", *board)


def _river(dealt, *ending):
    return _played(*dealt, *TO_RIVER, "p1 cbr 4", *ending)


SCRIPTS = {
    "folds for a dollar": _played(UNSEEN, UNSEEN, "p2 cbr 199", "p1 cbr 200", "p2 f"),
    "folds to a shove": _played(UNSEEN, UNSEEN, "p2 cbr 30", "p1 cbr 200", "p2 f"),
    "steals": _played(UNSEEN, UNSEEN, "p2 cbr 6", "p1 f"),
    "loses with junk": _all_in(JUNK, ACES),
    "wins with junk": _all_in(JUNK, ACES, ("d db 7h7s4d", TURN, RIVER)),
    "loses a cooler": _all_in(QUEENS, ACES),
    "mucks a stack": _played(
        UNSEEN, UNSEEN, *TO_RIVER, "p1 cbr 198", "p2 cc", "p1 sm AcAd", "p2 sm"
    ),
    "checks down": _played(UNSEEN, UNSEEN, *TO_RIVER, *CHECKS, "p1 sm AcAd", "p2 sm QcQd"),
    "bets the flop": _played(UNSEEN, UNSEEN, "p2 cc", "p1 cc", FLOP, "p1 cc", "p2 cbr 4", "p1 f"),
    "is bet into": _played(UNSEEN, UNSEEN, "p2 cc", "p1 cc", FLOP, "p1 cbr 4", "p2 f"),
    "calls a bluff": _river((NINES, JUNK), "p2 cc", f"p1 sm {JUNK}", f"p2 sm {NINES}"),
    "calls aces": _river((NINES, ACES), "p2 cc", f"p1 sm {ACES}", f"p2 sm {NINES}"),
    "folds to a bluff": _river((NINES, JUNK), "p2 f"),
    "folds to aces": _river((NINES, ACES), "p2 f"),
    "calls and mucks": _river((UNSEEN, UNSEEN), "p2 cc", f"p1 sm {ACES}", "p2 sm"),
    "folds the river": _river((UNSEEN, UNSEEN), "p2 f"),
}


def phhs(scripts, button="Button", big_blind="Blind"):
    return "".join(
        f"[{number}]\nvariant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        f"starting_stacks = [200, 200]\ncurrency = 'USD'\nhand = {number}\n"
        f"players = {json.dumps([big_blind, button])}\nactions = {json.dumps(SCRIPTS[script])}\n\n"
        for number, script in enumerate(scripts, 1)
    )

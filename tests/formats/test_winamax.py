from datetime import UTC, datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

import holdem_audit as ha
from holdem_audit.model.money import WHOLE

CASH, TOURNAMENT, HOLD_UP = sample_hands("winamax")
LEGAL = ("legal", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CASH, {"Maëlle": "1.09", "le grand bleu": "-0.05", "Odile_74": "-1", "Basile": "-0.15"}),
        (TOURNAMENT, {"Maëlle": "-3025", "Corentin": "-1025", "Zoé B": "4275", "Ulysse": "-225"}),
        (HOLD_UP, {"Noé": "-0.05", "Maëlle": "4.05", "Garance": "-3.35"}),
    ],
    ids=["cash", "tournament", "hold-up"],
)
def test_nets(text, expected):
    result = audit_edited(text)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_the_pot_leaves_out_the_unmatched_bet_and_includes_the_rake():
    ledger = audit_edited(CASH).ledger
    assert (ledger.total_pot, ledger.rake) == (22_000, 1_100)


def test_headers():
    cash, tournament, pool = (audit_edited(text).hand for text in (CASH, TOURNAMENT, HOLD_UP))
    assert (cash.site, cash.hand_id, cash.currency) == ("winamax", "20480011-58-1710012600", "EUR")
    assert cash.played_at == datetime(2024, 3, 9, 19, 30, tzinfo=UTC)
    assert (cash.table, cash.max_seats, cash.fast_fold) == ("Saint-Véran 02", 5, False)
    assert (tournament.tournament_id, tournament.currency) == ("721883001", None)
    assert (tournament.ante, tournament.big_blind) == (25 * WHOLE, 200 * WHOLE)
    assert tournament.seats[2].bounty == 33_700
    assert (pool.game, pool.structure, pool.fast_fold) == ("omaha", "pot-limit", True)


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Omaha5", "omaha5"),
        ("5 Card Omaha Hi/Lo", "omaha5"),
        ("Omaha8", "omaha-hi-lo"),
        ("Omaha Hi/Lo", "omaha-hi-lo"),
        ("Razz", "razz"),
    ],
)
def test_games(title, game):
    assert audit_edited(HOLD_UP, {"Omaha pot": f"{title} pot"}).hand.game == game


BOTH_BLINDS_AS_ONE = {"blind 0.05€ out": "blind 0.15€ out", "blind 0.10€ out": "blind 0€ out"}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (CASH, BOTH_BLINDS_AS_ONE, LEGAL),
        (CASH, {"Tiago.R denies big blind\n": ""}, LEGAL),
        (CASH, {"€": "", "real money": "play money"}, LEGAL),
        (HOLD_UP, {"HOLD-UP": "ESCAPE", "Hold-up": "Escape"}, LEGAL),
        (TOURNAMENT, {"Total pot 12275": "Total pot 12.28k"}, LEGAL),
        (TOURNAMENT, {"4.50€ + 0.50€": "Ticket only"}, LEGAL),
        (CASH, {"blind 0.05€ out": "blind 0.04€ out"}, ("illegal", "dead-blind")),
        (CASH, {"le grand bleu folds\n": ""}, ("illegal", "turn-order")),
        (HOLD_UP, {"Hold-up to": "Seat 4: Léon (9€)\nHold-up to"}, ("illegal", "turn-order")),
        (CASH, {"Rake 0.11€": "Rake 0.12€"}, ("illegal", "pot-total")),
        (CASH, {"won 3.59€": "won 3.69€"}, ("illegal", "summary-mismatch")),
        (HOLD_UP, {"1.25€ to 1.35€": "1.26€ to 1.36€"}, ("illegal", "pot-limit")),
        (HOLD_UP, {"Maëlle collected": "Garance collected"}, ("illegal", "wrong-winner")),
        (TOURNAMENT, {"d 4975": "d 5975", "d 7300": "d 6300"}, ("illegal", "wrong-winner")),
        (CASH, {"Basile checks": "Basile tips 1€"}, ("unreadable", "unknown-line")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected


@pytest.mark.parametrize("seat", [3, 5])
def test_the_blinds_may_pass_over_a_newcomer(seat):
    fold_after = "Corentin calls 1000 and is all-in" if seat == 3 else "2900 and is all-in"
    changes = {
        "Seat 6: Ulysse": f"Seat {seat}: Léon (4000)\nSeat 6: Ulysse",
        "Ulysse posts ante": "Léon posts ante 25\nUlysse posts ante",
        fold_after: f"{fold_after}\nLéon folds",
        "7300": "7325",
        "12275": "12300",
    }
    result = audit_edited(TOURNAMENT, changes)
    assert (result.findings, nets(result)["Léon"]) == ((), "-25")
    (by_the_book,) = ha.audit_text(result.hand.text, rules="book")
    assert first_finding(by_the_book) == ("illegal", "blind-position")


def test_the_blinds_may_not_change_places():
    changes = {"Zoé B posts small": "Ulysse posts small", "Ulysse posts big": "Zoé B posts big"}
    assert first_finding(audit_edited(TOURNAMENT, changes)) == ("illegal", "blind-position")


def test_a_tournament_summary_is_named_as_one():
    (result,) = ha.audit_text(
        "Winamax Poker - Tournament summary : Soirée(721883001)\nPlayer : A\n"
    )
    assert "tournament summary" in result.findings[0].message


HI_LO = {
    "Omaha pot": "Omaha8 pot",
    "Qs Qc Jd 9d": "Qs Qc Ad 4d",
    "Maëlle collected 7.40€ from pot": "Maëlle collected 3.70€ from pot(HI)\n"
    "Garance collected 3.70€ from pot(LO)",
    "won 7.40€": "won 3.70€",
    "lost with": "won 3.70€ with",
}
SCOOP = {
    "Omaha pot": "Omaha8 pot",
    "Ah Kh 9c 8c": "Ah Kh 4c 8c",
    "7.40€ from pot": "3.70€ from pot(HI)\nMaëlle collected 3.70€ from pot(LO)",
    "won 7.40€": "won 3.70€ with Flush Ace high\nSeat 2: Maëlle (big blind) won 3.70€",
}


@pytest.mark.parametrize(("changes", "net"), [(HI_LO, "0.35"), (SCOOP, "4.05")])
def test_hi_lo_pays_each_half_on_a_line_of_its_own(changes, net):
    result = audit_edited(HOLD_UP, changes)
    assert (result.findings, nets(result)["Maëlle"]) == ((), net)

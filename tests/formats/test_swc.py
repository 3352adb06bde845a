from datetime import UTC, datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

import holdem_audit as ha
from holdem_audit.model.money import CENT

TOURNAMENT, BOMB_POT = sample_hands("swc")
OLD_CASH, OLD_TOURNAMENT = sample_hands("swc-old")
LEGAL = ("legal", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TOURNAMENT, {"kelp-42": "1000", "Pia": "-1000"}),
        (BOMB_POT, {"Oona": "0.2", "Bertil": "0.2", "Pia": "-0.4"}),
        (OLD_CASH, {"walrus_jim": "-10", "Pia": "33.5", "kelp-42": "-25"}),
        (OLD_TOURNAMENT, {"Pia": "0", "Oona": "0"}),
    ],
    ids=["tournament", "bomb-pot", "old-cash", "old-tournament"],
)
def test_nets(text, expected):
    result = audit_edited(text)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_headers():
    new, cash, event = (audit_edited(text).hand for text in (TOURNAMENT, OLD_CASH, OLD_TOURNAMENT))
    assert (new.site, new.tournament_id, new.game) == ("swc", "240117002", "omaha5")
    assert new.played_at == datetime(2024, 2, 10, 9, 30, 26, tzinfo=UTC)
    assert (cash.site, cash.hand_id, cash.tournament_id) == ("swc", "7120455-31", None)
    assert (event.tournament_id, event.structure, event.button) == ("Night-Owl", "fixed-limit", 3)


def test_the_rakes_of_the_pots_are_added_up():
    assert audit_edited(OLD_CASH).ledger.rake == 150 * CENT


def test_another_room_on_the_same_server_is_not_taken_for_this_one():
    results = ha.audit_text(OLD_CASH.replace("Seals With Clubs", "Friday Game"))
    assert "swc" not in [result.hand.site for result in results if result.hand]


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (TOURNAMENT, {"Omaha 5 Cards": "Pineapple Hold'em"}, ("unsupported", "unsupported-game")),
        (TOURNAMENT, {"2,000 to 3,000": "2,500 to 3,500"}, ("illegal", "pot-limit")),
        (BOMB_POT, {"Double Board ": ""}, ("illegal", "wrong-winner")),
        (BOMB_POT, {"Oona collected": "Bertil collected"}, ("illegal", "wrong-winner")),
        (OLD_CASH, {"kelp-42 has timed out": 'kelp-42: "Pia bets 40"'}, LEGAL),
        (OLD_CASH, {"Pia": "Pot", "walrus_jim": "Rake"}, LEGAL),
        (OLD_CASH, {"walrus_jim has the": "Pia has the"}, ("illegal", "blind-position")),
        (OLD_CASH, {"refunded 40": "refunded 41"}, ("illegal", "uncalled-bet")),
        (OLD_CASH, {"1 (29.25)": "1 (29.50)"}, ("illegal", "payout-amount")),
        (OLD_CASH, {"Pia wins Main": "walrus_jim wins Main"}, ("illegal", "wrong-winner")),
        (OLD_CASH, {"9s 3c]": "9s 4c]"}, ("illegal", "summary-mismatch")),
        (OLD_TOURNAMENT, {"Pia wins Lo": "Oona wins Lo"}, ("illegal", "wrong-winner")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected

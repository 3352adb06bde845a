import json

import pytest
from open_samples import OHH, TEXTS
from room_samples import audit_edited, first_finding, nets

import holdem_audit as ha

SIDE_POT, OMAHA = OHH
FOLD = '{"action_number": 5, "player_id": 1, "action": "Fold"}'
RIVER = '{"id": 3, "street": "River", "cards": ["3h"], '


def test_the_sample_is_read_at_its_true_values():
    first, second = ha.audit_text(TEXTS["ohh"])
    assert nets(first) == {"Odalys": "-3", "Brannock": "22.2", "Ferrant": "-22"}
    assert nets(second) == {"Odalys": "1", "Tamsin": "-1"}
    assert str(first.hand.played_at) == "2025-07-14 20:30:00+00:00"
    assert not (first.findings or second.findings)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (OMAHA, {'"amount": 2, ': '"amount": 4, ', '"win_amount": 2': '"win_amount": 4'}),
        (
            OMAHA,
            {'"rake": 0, ': "", '"table_size": 2': '"table_size": "2"', '"seat": 2': '"seat": 2.0'},
        ),
        (OMAHA, {'"Fold"': '"Fold", "amount": null, "cards": ""'}),
        (OMAHA, {FOLD: FOLD + ', {"player_id": 7, "action": "Sits Down"}'}),
        (OMAHA, {'"amount": 2.5': '"amount": 2.5000002'}),
        (SIDE_POT, {'"cards": ["9s"]': '"cards": ["Ah", "7c", "2d", "9s"]'}),
        (SIDE_POT, {RIVER: RIVER + '"actions": []}, {"id": 3, "street": "River", '}),
        (SIDE_POT, {'"rake": 1.8': '"rake": 1.3, "jackpot": 0.5'}),
        (SIDE_POT, {'"rake": 1.8, ': "", '"rake": 1, ': ""}),
    ],
    ids=range(9),
)
def test_what_writers_vary_gives_the_same_nets(text, changes):
    result = audit_edited(text, changes)
    assert result.findings == ()
    assert nets(result) == nets(audit_edited(text))


@pytest.mark.parametrize("layout", ["lines", "array", "indented"])
def test_any_layout_of_the_json_is_read(layout):
    hands = [json.loads(text) for text in OHH]
    text = {
        "lines": "\n".join(map(json.dumps, hands)),
        "array": json.dumps(hands),
        "indented": json.dumps(hands, indent=4, sort_keys=True),
    }[layout]
    assert [result.findings for result in ha.audit_text(text)] == [(), ()]


def test_cash_outs_and_bonuses_change_the_nets():
    changes = {
        '"win_amount": 34.2': '"win_amount": 34.2, "cashout_amount": 20, "cashout_fee": 0.2',
        '"win_amount": 19': '"win_amount": 19, "bonus_amount": 5',
    }
    result = audit_edited(SIDE_POT, changes)
    assert (result.verdict, result.nets["Brannock"], result.nets["Odalys"]) == ("legal", 8, 2)


def test_five_cards_make_it_five_card_omaha():
    result = audit_edited(OMAHA, {'"9c"]': '"9c", "8c"]'})
    assert (result.verdict, result.hand.game) == ("legal", "omaha5")


def test_the_book_judges_whatever_room_is_named():
    changes = {'"Sample"': '"PokerStars"', '"amount": 10}': '"amount": 0.9}'}
    result = audit_edited(SIDE_POT, changes)
    assert (result.hand.site, result.findings[0].rule) == ("ohh", "min-bet")


@pytest.mark.parametrize(
    ("changes", "verdict", "rule"),
    [
        ({'"Call", "amount": 2.5': '"Call", "amount": 3'}, "illegal", "call-amount"),
        ({'"Raise", "amount": 11': '"Raise", "amount": 12'}, "illegal", "over-stack"),
        ({'"amount": 36': '"amount": 37'}, "illegal", "pot-total"),
        ({"34.2": "34.3"}, "illegal", "payout-amount"),
        ({'"player_id": 0, "win_amount"': '"player_id": 1, "win_amount"'}, "illegal", "side-pot"),
        ({'"rake": 1.8, ': "", '"rake": 1, ': "", "34.2": "24"}, "illegal", "payout-amount"),
        ({'"Bet"': '"Wager"'}, "unreadable", "unknown-line"),
        ({'"pots"': '"no_pots"'}, "incomplete", "incomplete-hand"),
        ({'"Holdem"': '"Stud"'}, "unsupported", "unsupported-game"),
    ],
    ids=range(9),
)
def test_faults(changes, verdict, rule):
    assert first_finding(audit_edited(SIDE_POT, changes)) == (verdict, rule)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('"PL"', '"XL"', 5, "bet_type must be NL, PL or FL"),
        ("2025-07-14T", "14/07/2025 ", 3, "not an ISO 8601 time"),
        ('"id": 1, "seat"', '"id": 0, "seat"', 10, "id 0 belongs to two players"),
        ('5, "player_id": 1', '5, "player_id": 9', 18, "player_id 9 is not one of the players"),
        ('"action_number": 5', '"action_number": 2', 18, "the order of play is in doubt"),
        ('"amount": 2.5', '"amount": NaN', 17, "amount must be a number, not NaN"),
        ('"amount": 2.5', '"amount": [2.5]', 17, "must be a number, not an array"),
        ('"amount": 2.5', '"amount": 2,5', 17, "this is not valid JSON"),
        ('"9c"', '"1c"', 16, "1c is not a card"),
        ('"flags": []', '"flags": ' + "[" * 5000, 1, "nested too deeply"),
    ],
    ids=range(10),
)
def test_bad_input_is_named(old, new, line, message):
    result = audit_edited(OMAHA, {old: new})
    assert (result.verdict, result.findings[0].line) == ("unreadable", line)
    assert message in result.findings[0].message


def test_a_finding_points_at_the_line_and_the_numbered_action():
    text = TEXTS["ohh"].replace('"Raise", "amount": 2.5', '"Raise", "amount": 3')
    finding = ha.audit_text(text)[1].findings[0]
    assert '"Raise", "amount": 3' in text.split("\n")[finding.line - 1]
    assert finding.rule == "pot-limit"
    assert finding.message.endswith("(preflop action 4)")


def test_a_hand_that_has_lost_its_opening_is_counted():
    results = ha.audit_text(SIDE_POT + OMAHA.replace('"ohh"', '"oh') + SIDE_POT)
    assert [result.verdict for result in results] == ["legal", "unreadable", "legal"]


def test_shows_out_of_order_are_a_warning():
    document = json.loads(SIDE_POT)
    document["ohh"]["rounds"][-1]["actions"].reverse()
    (result,) = ha.audit_text(json.dumps(document))
    assert first_finding(result) == ("legal", "showdown-order")


def test_a_time_whose_zone_is_unknown_stays_as_written():
    marked = OHH[0].replace('"start_date_utc"', '"_time_zone_unknown": true, "start_date_utc"')
    [known], [unknown] = ha.audit_text(OHH[0]), ha.audit_text(marked)
    assert unknown.hand.played_at == known.hand.played_at.replace(tzinfo=None)


@pytest.mark.parametrize(("code", "currency"), [("EUR", "EUR"), ("XPM", None)])
def test_a_bounty_is_in_the_tournaments_currency(code, currency):
    more = (
        f'"tournament_info": {{"currency": "{code}"}}, '
        '"tournament_bounties": [{"player_id": 0, "bounty_won": 5}], "pots"'
    )
    [result] = ha.audit_text(OHH[0].replace('"pots"', more))
    assert result.hand.events[-1].currency == currency

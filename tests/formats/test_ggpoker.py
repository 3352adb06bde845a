import pytest
from room_samples import audit_edited, first_finding, nets, odd_hand

BET_AND_MUCK, ALL_IN_OR_FOLD = odd_hand("gg-bet-and-muck"), odd_hand("gg-all-in-or-fold-omaha")
RAISE_AND_MUCK = {
    "Hero: checks\na1a1a1a1: Bet & Muck $0.2\nHero: calls $0.2": "Hero: bets $0.1\n"
    "a1a1a1a1: Bet & Muck $0.1 to $0.2\nHero: calls $0.1"
}
RAISED = {
    "calls $0.2": "raises $0.2 to $0.4",
    "Hero: shows [Ah Ad] (Pair of Aces)": "Uncalled bet ($0.2) returned to Hero",
    "showed [Ah Ad] and won ($0.62) with Pair of Aces": "collected ($0.62)",
}


@pytest.mark.parametrize(
    "changes",
    [{}, RAISE_AND_MUCK, RAISED, {"folded before Flop": "folded before Flop with King High"}],
    ids=["called", "a raise", "raised", "a summary's fold with a hand"],
)
def test_bet_and_muck(changes):
    result = audit_edited(BET_AND_MUCK, changes)
    assert result.findings == ()
    assert nets(result) == {"a1a1a1a1": "-0.3", "b2b2b2b2": "-0.05", "Hero": "0.32"}
    folds = [step.player for step in result.ledger.steps if step.action == "fold"]
    assert ("a1a1a1a1" in folds) == (changes is RAISED)


def test_one_who_bets_and_mucks_cannot_win():
    result = audit_edited(BET_AND_MUCK, {"Hero collected": "a1a1a1a1 collected"})
    assert first_finding(result) == ("illegal", "wrong-winner")


@pytest.mark.parametrize("changes", [{}, {"Omaha No Limit": "PLO"}, {"*** PREFLOP ***\n": ""}])
def test_all_in_or_fold_has_no_line_for_the_flop(changes):
    result = audit_edited(ALL_IN_OR_FOLD, changes)
    assert result.findings == ()
    assert nets(result) == {"a1a1a1a1": "-0.2", "b2b2b2b2": "-2", "Hero": "2.2"}


def test_another_game_may_not_lose_its_flop():
    result = audit_edited(ALL_IN_OR_FOLD, {"#AF": "#OM", "*** PREFLOP ***\n": ""})
    assert first_finding(result) == ("illegal", "street-order")

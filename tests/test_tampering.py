"""A small sample of benchmarks/tampering.py: no edit that is certainly wrong passes."""

import pytest
from forgery.kinds import KINDS
from forgery.trials import PAIRS, legal_hands, trials
from shared_data import SAMPLES

from holdem_audit.formats.index import families

SINGLES = [(name,) for name in KINDS]
# Edits that pass in a sample, each with its formats.
MAY_PASS = {
    "overpaid-and-cut-short": ("ignition", "pokerstars-runitonce"),
    "summary-says-winner-lost": ("swc", "winamax"),
    "only-rake-changed": ("swc",),
    "only-total-changed": ("wpn",),
}


@pytest.fixture(scope="module")
def samples():
    return legal_hands([SAMPLES / "formats", SAMPLES / "legal"], 8)


def tampered(hands, edits):
    """Each edit once in each format: how many were noticed there, and the ones that were not."""
    noticed, missed = dict.fromkeys(hands, 0), []
    for name, pool in hands.items():
        for names in edits:
            for trial in trials(pool, names, 1):
                noticed[name] += trial.outcome == "noticed"
                edit = " and ".join(names)
                if trial.outcome == "missed" and name not in MAY_PASS.get(edit, ()):
                    missed.append(f"{edit}: {name}, line {trial.forged.line}")
    return noticed, "\n".join(missed)


def test_an_edit_is_noticed_in_every_format(samples):
    noticed, missed = tampered(samples, SINGLES)
    assert not missed, missed
    assert [family for family in families() if noticed[family] < 8] == []


def test_a_small_fault_hides_no_large_one(samples):
    noticed, missed = tampered(samples, PAIRS[::5])
    assert not missed, missed
    assert sum(noticed.values()) > 30


def test_a_turn_out_of_order_does_not_excuse_paying_a_player_who_folds_later(samples):
    noticed, missed = tampered(samples, [("turns-swapped", "folded-player-paid")])
    assert not missed, missed
    assert noticed["absolute"] and noticed["pokernow"]

"""The hands of sample_histories/formats, to read as they are or after an edit."""

from shared_data import ROOT, SAMPLES

import holdem_audit as ha
from holdem_audit.model.money import plain


def sample_path(room):
    return SAMPLES / "formats" / f"{room}.txt"


def sample_hands(room):
    text = sample_path(room).read_text(encoding="utf-8")
    return [hand.strip() + "\n" for hand in text.split("\n\n\n")]


def odd_hand(name):
    """A hand with one peculiarity, from tests/formats/hands."""
    return (ROOT / "tests" / "formats" / "hands" / f"{name}.txt").read_text(encoding="utf-8")


def audit_edited(text, changes=None):
    """Audit one hand, with each key of `changes` replaced by its value."""
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    (result,) = ha.audit_text(text)
    return result


def first_finding(result):
    return result.verdict, result.findings[0].rule if result.findings else None


def nets(result):
    return {each.player: plain(each.net) for each in result.ledger.accounts}

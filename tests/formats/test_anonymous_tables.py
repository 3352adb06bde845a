"""A hand is anonymous where its room numbers the players."""

import re

import pytest
from shared_data import SAMPLES

import holdem_audit as ha


@pytest.mark.parametrize(
    ("sample", "prefix"),
    [("winamax.txt", "Incognito "), ("partypoker-export.txt", "Player"), ("ipoker.xml", "Player ")],
)
def test_numbered_players_make_a_hand_anonymous(sample, prefix):
    text = (SAMPLES / "formats" / sample).read_text(encoding="utf-8")
    named = ha.audit_text(text)[0]
    for seat in named.hand.seats[1:]:
        text = re.sub(rf"(?<!\w){re.escape(seat.player)}(?!\w)", f"{prefix}{seat.number}", text)
    numbered = ha.audit_text(text)[0]
    assert (named.hand.anonymous, numbered.hand.anonymous) == (False, True)
    assert numbered.verdict == named.verdict == "legal"

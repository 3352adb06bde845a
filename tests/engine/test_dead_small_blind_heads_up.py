import pytest

import holdem_audit as ha

HAND = """PokerStars Hand #7301:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 19:30:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Ada ($200 in chips)
Seat 2: Bo ($200 in chips)
{posts}
*** HOLE CARDS ***
Ada: raises $4 to $6
Bo: folds
Uncalled bet ($4) returned to Ada
Ada collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
"""
ADA, BO = "Ada: posts big blind $2", "Bo: posts big blind $2"


@pytest.mark.parametrize(
    ("posts", "allowed", "rules"),
    [
        (BO, "true", []),
        (f"{ADA}\n{BO}", "true", []),
        (ADA, "true", ["blind-position"]),
        (BO, "false", ["blind-position"]),
    ],
)
def test_heads_up_only_the_small_blind_may_be_missing(posts, allowed, rules, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(f"heads-up-small-blind-may-be-dead = {allowed}\n")
    (result,) = ha.audit_text(HAND.format(posts=posts), rules=house)
    assert [finding.rule for finding in result.findings][:1] == rules

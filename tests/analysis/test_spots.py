"""Each row of `actions` has the state that its player faced, and nothing from later."""

from written_hands import phh, rows_of

STATE = ("player", "stack_before", "effective_stack", "players_left", "raises_before", "board")
STACKS = [200, 30, 100]
BETS = "p3 cbr 6, p1 cc, p2 cbr 30, p3 cc, p1 cc, 2h7sTd, p1 cbr 20, p3 cbr 70"
PLAY = f"{BETS}, p1 f, p3 sm AsAd, p2 sm KsKd, 3c, Jd"


def states(text, **options):
    return [tuple(row[name] for name in STATE) for row in rows_of(text, "actions", **options)]


def test_the_state_before_each_post_and_decision():
    assert states(phh(STACKS, "", PLAY)) == [
        ("p1", 200, 100, 3, 0, ""),
        ("p2", 30, 30, 3, 0, ""),
        ("p3", 100, 100, 3, 0, ""),
        ("p1", 199, 99, 3, 1, ""),
        ("p2", 28, 28, 3, 1, ""),
        ("p3", 94, 94, 3, 2, ""),
        ("p1", 194, 94, 3, 2, ""),
        ("p1", 170, 70, 3, 0, "2h 7s Td"),
        ("p3", 70, 70, 3, 1, "2h 7s Td"),
        ("p1", 150, 50, 3, 2, "2h 7s Td"),
    ]


def test_a_stack_that_has_folded_is_no_longer_effective():
    *_, last = states(phh([200, 30, 500], "", "p3 f, p1 f"))
    assert last == ("p1", 199, 29, 2, 0, "")


def test_cutting_a_hand_short_changes_no_earlier_row():
    whole, play = rows_of(phh(STACKS, "", PLAY), "actions"), BETS.split(", ")
    for end in range(1, len(play) + 1):
        start = rows_of(phh(STACKS, "", ", ".join(play[:end])), "actions", verdict="incomplete")
        assert len(start) > 2
        assert [row | {"hand_key": whole[0]["hand_key"]} for row in start] == whole[: len(start)]


def test_stacks_that_the_log_does_not_give_are_null():
    text = phh([200] * 2, "", "p2 f").replace("[200, 200]", "[inf, inf]")
    assert states(text)[-1] == ("p2", None, None, 2, 0, "")

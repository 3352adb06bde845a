"""What the tables say is owed, added by the room, inferred and unverified."""

from written_hands import phh, rows_of

HAND = """\
PokerStars Hand #900000777:  Hold'em No Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Ada ($50 in chips)
Seat 2: Bo ($50 in chips)
Ada: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Ada: raises $48 to $50 and is all-in
Bo: calls $48 and is all-in
*** FLOP *** [2h 7s Td]
*** TURN *** [2h 7s Td] [3c]
*** RIVER *** [2h 7s Td 3c] [Jd]
*** SHOW DOWN ***
Bo: shows [Kc Kd]
Ada: shows [Ac Ad]
Ada collected $98 from pot
*** SUMMARY ***
Total pot $100 | Rake $2
Board [2h 7s Td 3c Jd]
"""


def of_the_hand(text):
    (row,) = rows_of(text, "hands")
    return row["house_money"], row["rake_inferred"], row["unverified"]


def test_a_legal_hand_owes_nothing_and_leaves_nothing_open():
    assert [row["owed"] for row in rows_of(HAND, "players")] == [0, 0]
    assert of_the_hand(HAND) == (0, False, [])


def test_a_pot_paid_to_the_loser_is_owed_to_the_winner():
    rows = rows_of(HAND.replace("Ada collected", "Bo collected"), "players", verdict="illegal")
    assert [row["owed"] for row in rows] == [98, -98]


def test_a_rake_that_the_log_does_not_state_is_marked():
    text = phh([200] * 2, "", "p2 cbr 20, p1 cc, 2h7sTd, p1 cbr 9, p2 f")
    text += "currency = 'USD'\nfinishing_stacks = [219, 180]\n"
    assert of_the_hand(text) == (0, True, ["unstated-rake"])


def test_a_log_without_payments_says_so():
    assert of_the_hand(phh([200] * 2, "", "p2 f"))[2] == ["no-payouts"]

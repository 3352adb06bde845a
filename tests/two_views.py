"""One hand as each of its two players logged it, and in some other states."""

HAND = """\
PokerStars Hand #900000555:  Hold'em No Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Ada ($200 in chips)
Seat 2: Bo ($150 in chips)
Ada: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to Ada [Ac Kd]
Ada: calls $1
Bo: checks
*** FLOP *** [2h 7s Td]
Bo: bets $3
Ada: folds
Uncalled bet ($3) returned to Bo
Bo collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Board [2h 7s Td]
Seat 1: Ada (button) (small blind) folded on the Flop
Seat 2: Bo (big blind) collected ($4)


"""
OTHER_VIEW = HAND.replace("Ada [Ac Kd]", "Bo [Tc 9c]")
ANONYMOUS_VIEW = OTHER_VIEW.replace("Ada", "5f3a9c").replace("Bo ", "Me ").replace("Bo:", "Me:")
ANONYMOUS_VIEW = ANONYMOUS_VIEW.replace("to Bo", "to Me")
CUT_SHORT = HAND[: HAND.index("Bo: bets")] + "\n\n"
RAKED = HAND.replace("collected $4", "collected $3").replace("($4)", "($3)")

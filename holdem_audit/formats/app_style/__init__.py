"""PokerStars' layout as the club apps, SwC and BetOnline write it. It is no format of its own."""

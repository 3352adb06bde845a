"""Tournaments' summaries with invented names, and the rows that they give."""

from shared_data import SAMPLES

import holdem_audit as ha

# The last hand of a heads-up match, in which Ada beats Bo.
LAST_HAND = (SAMPLES / "illegal" / "tournament-mismatch.txt").read_text().split("\n\n\n")[
    0
] + "\n\n"
HEADS_UP = ("1: Ada (Iceland), $9.20 (100%)", "2: Bo (Peru),")


def stars(*places, number=7402, buy_in="$4.60/$0.40 USD", pool="$9.20 USD", more=(), end=()):
    lines = [
        f"PokerStars Tournament #{number}, No Limit Hold'em",
        f"Buy-In: {buy_in}",
        f"{len({each.split()[1] for each in places})} players",
        f"Total Prize Pool: {pool}",
        *more,
        "Tournament started 2024/03/02 3:00:00 CET [2024/03/01 21:00:00 ET]",
        *(f"  {each}" for each in places),
        "",
        *end,
    ]
    return "\n".join(lines) + "\n"


def winamax(*end, number=7501, buy_in="4.50€ + 0.50€", played="12min 3s", more=()):
    lines = [
        f"Winamax Poker - Tournament summary : Soirée (KO)({number}) - Late Registration",
        "Player : Odile",
        f"Buy-In : {buy_in}",
        *more,
        "Registered players : 120",
        "Mode : ttType : normal",
        "Prizepool : 540€",
        "Tournament started 2024/03/09 20:00:00 UTC",
        f"You played {played} ",
        *end,
    ]
    return "\n".join(lines) + "\n\n"


def fulltilt(*end, title="Night Owl (7600001)", buy_in="$10 + $1", more=(), entries=2):
    lines = [
        f"Full Tilt Poker Tournament Summary {title} Hold'em No Limit",
        f"Buy-In: {buy_in}",
        *more,
        "Buy-In Chips: 1500",
        f"{entries} Entries",
        "Total Prize Pool: $20",
        "Tournament started: Wed, July 21, 2010 22:40 ET",
        "",
        *end,
    ]
    return "\n".join(lines) + "\n"


def pacific(*lines):
    return "\n".join(["***** Cassava Tournament Summary *****", "Tournament ID: 7701", *lines])


def results(tables, *columns):
    """By player, with None for null."""
    frame = tables.tournaments.astype(object)
    frame = frame.where(frame.notna(), None)
    rows = {row["player"]: tuple(row[n] for n in columns) for row in frame.to_dict("records")}
    assert len(rows) == len(frame)
    return rows


def loaded(folder, *texts, **options):
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return ha.load(folder, jobs=1, **options)

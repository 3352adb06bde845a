"""Measure `screen` on rooms of 40 regulars: its false alarms, and its power against each cheat.

python benchmarks/screening.py [--honest 20] [--rooms 4]

Each room is screened after several numbers of hands, with every hole card and with only those
that were shown. The hands go from the dealer to the engine without being written as text.
"""

import argparse
from collections import Counter
from itertools import product

import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.analysis.screening.screen import TABLES, screen_tables
from holdem_audit.engine.house import HouseRules
from holdem_audit.generator.regulars.options import CHEATS, RoomOptions
from holdem_audit.generator.regulars.people import people_of
from holdem_audit.generator.regulars.room import HANDS_IN_A_SITTING, Sitting
from holdem_audit.model.events import Show
from holdem_audit.profiles.rulebook import load_rulebook
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge
from holdem_audit.tables.rows import Rows

PIECE = 5_000
SIZES = (5_000, 20_000)
BOLDNESS = (1.0, 0.5, 0.2)
VIEWS = ("all cards", "shown cards")


def deal_piece(seed, options, first, count=PIECE):
    """The tables of so many hands, in each view."""
    book, no_rules = HouseRules(), chosen_rules(["syntax"])
    rows, shown = Rows(load_rulebook("book"), "float", False), []
    for number in range(first // HANDS_IN_A_SITTING, (first + count) // HANDS_IN_A_SITTING):
        for hand in Sitting(seed, options, number).hands():
            rows.add(judge(hand, hand.hand_id, book, no_rules, with_ledger=True), None)
            shown += (f"{hand.hand_id} {e.player}" for e in hand.events if isinstance(e, Show))
    hands, players, actions = map(rows.to_tables().get, TABLES)
    seats = pc.binary_join_element_wise(players["hand_key"], players["player"], " ")
    cards = pc.if_else(pc.is_in(seats, pa.array(shown)), players["hole_cards"], None)
    hidden = players.drop_columns("hole_cards").append_column("hole_cards", cards)
    return dict(zip(VIEWS, [(hands, players, actions), (hands, hidden, actions)], strict=True))


def screenings(seed, options):
    pieces = [deal_piece(seed, options, first) for first in range(0, max(SIZES), PIECE)]
    for view, size in product(VIEWS, SIZES):
        tables = [piece[view] for piece in pieces[: size // PIECE]]
        yield view, size, screen_tables(tables.copy).leads


def false_alarms(rooms):
    alarms = Counter()
    for seed in range(rooms):
        for view, size, leads in screenings(seed, RoomOptions(all_cards=True)):
            alarms[view, size] += bool(leads)
    for (view, size), count in alarms.items():
        print(f"Honest rooms with a lead, {size:,} hands, {view}: {count} of {rooms}")


def power(rooms):
    found, wronged = Counter(), set()
    for seed, boldness in enumerate(BOLDNESS * rooms, 1000):
        options = RoomOptions(cheats=CHEATS, boldness=boldness, all_cards=True)
        cheats = people_of(seed, options).cheats
        names = {kind: {each.name for each in cheats[kind]} for kind in CHEATS}
        for view, size, leads in screenings(seed, options):
            for lead in leads:
                found[lead.kind, boldness, view, size] += set(lead.players) == names[lead.kind]
                wronged |= {(seed, name) for name in set(lead.players).difference(*names.values())}
    columns = list(product(VIEWS, SIZES))
    print("| Cheat | Boldness |", *(f"{size:,} hands, {view} |" for view, size in columns))
    for kind, boldness in product(CHEATS, BOLDNESS):
        shares = (f"{found[kind, boldness, *column]} of {rooms} |" for column in columns)
        print(f"| `{kind}` | {boldness:g} |", *shares)
    print(f"Honest players named in those {rooms * len(BOLDNESS)} rooms: {len(wronged)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=20, help="rooms without a cheat")
    parser.add_argument("--rooms", type=int, default=4, help="rooms for each boldness")
    arguments = parser.parse_args()
    power(arguments.rooms)
    false_alarms(arguments.honest)

"""Scripted players, all screened together: who must be named, and who must not."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from scripted_hands import SCRIPTS, phhs
from shared_data import CORPUS, needs_corpus

import holdem_audit as ha
from holdem_audit.analysis.screening.census import Census
from holdem_audit.analysis.screening.play import Play
from holdem_audit.analysis.screening.roster import Roster
from holdem_audit.analysis.screening.screen import TABLES, screen_tables
from holdem_audit.dataset.opening import open_dataset
from holdem_audit.dataset.reading import whole_table


def both_ways(one, other, script, times):
    return [(one, other, script, times), (other, one, script, times)]


def against_others(player, *runs):
    return [row for other in "XYZ" for run in runs for row in both_ways(player, other, *run)]


BETTING = (("bets the flop", 15), ("is bet into", 15), ("checks down", 4))
ORDINARY = (("steals", 150), ("folds to a shove", 1), ("loses a cooler", 2))
RIVERS = [("X", "B", "calls aces", 60), ("X", "B", "folds the river", 40)]
# Each case has the kind of its lead, and runs of: button, big blind, script, how many times.
CASES = {
    "folding after investing": ("chip-dumping", [("A", "B", "folds for a dollar", 200)]),
    "folding at fair odds": ("chip-dumping", [("A", "B", "folds to a shove", 200)]),
    "all-ins with nothing": (
        "chip-dumping",
        [("A", "B", "loses with junk", 150), ("A", "B", "wins with junk", 50)],
    ),
    "losing without showing": ("chip-dumping", [("A", "B", "mucks a stack", 200)]),
    "token folds among real pots": (
        "chip-dumping",
        [("A", "B", "folds for a dollar", 30)]
        + both_ways("A", "B", "steals", 200)
        + both_ways("A", "B", "loses a cooler", 5),
    ),
    "a trickle unlike the play elsewhere": (
        "chip-dumping",
        [("A", "B", "folds to a shove", 35)]
        + both_ways("A", "B", "steals", 200)
        + both_ways("A", "B", "loses a cooler", 8)
        + against_others("A", *ORDINARY)
        + against_others("B", *ORDINARY),
    ),
    "one huge cooler": (None, [("A", "B", "loses a cooler", 1), ("A", "B", "steals", 100)]),
    "nothing but coolers": (None, [("A", "B", "loses a cooler", 100)]),
    "a bad run": (None, [("A", "B", "mucks a stack", 25), *both_ways("A", "B", "steals", 100)]),
    "a long match with a poor player": (
        None,
        [("A", "B", "folds to a shove", 770), ("B", "A", "loses a cooler", 230)]
        + both_ways("A", "B", "steals", 1800),
    ),
    "two wild players": (None, both_ways("A", "B", "loses with junk", 100)),
    "losing alike to everyone": (None, [("A", other, "folds to a shove", 60) for other in "BXYZ"]),
    "a bully who robs everyone": (
        None,
        [(other, "B", "folds to a shove", 40) for other in "AXYZ"]
        + [row for other in "AXYZ" for row in both_ways(other, "B", "steals", 100)]
        + [row for other in "AXYZ" for row in both_ways(other, "B", "loses a cooler", 10)]
        + against_others("A", *ORDINARY),
    ),
    "checking it down": (
        "soft-play",
        both_ways("A", "B", "checks down", 20)
        + against_others("A", *BETTING)
        + against_others("B", *BETTING),
    ),
    "only one holds back": (
        None,
        [("B", "A", "bets the flop", 60), ("A", "B", "is bet into", 60)]
        + against_others("A", *BETTING)
        + against_others("B", *BETTING),
    ),
    "passive with everyone": (
        None,
        both_ways("A", "B", "checks down", 40)
        + against_others("A", ("checks down", 30), ("is bet into", 1))
        + against_others("B", ("checks down", 30), ("is bet into", 1)),
    ),
    "never wrong with the same cards": (
        "sees-cards",
        [("A", "B", "calls a bluff", 40), ("A", "B", "folds to aces", 40)],
    ),
    "a sound catcher of bluffs": (
        None,
        [("A", "B", script, 60) for script in ("calls a bluff", "folds to a bluff")]
        + [("A", "B", script, 20) for script in ("calls aces", "folds to aces")],
    ),
    "never wrong at a showdown": (
        "sees-cards",
        [("A", "B", "calls a bluff", 45), ("A", "B", "folds the river", 45), *RIVERS],
    ),
    "mucking every lost call": (
        None,
        [("A", "B", "calls a bluff", 45), ("A", "B", "calls and mucks", 30), *RIVERS],
    ),
}


def repeated(table, script, runs):
    """The rows of one hand, again for each hand of each run, under its key and names."""
    rows = table.filter(pc.equal(table["hand_key"], script))
    hands = [(key, names) for keys, names in runs for key in keys]
    copies = rows.take(list(range(len(rows))) * len(hands))
    columns = {"hand_key": [key for key, _ in hands for _ in range(len(rows))]}
    if "player" in rows.column_names:
        roles = rows["player"].to_pylist()
        columns["player"] = [names[role] for _, names in hands for role in roles]
    for name, values in columns.items():
        copies = copies.drop_columns(name).append_column(name, pa.array(values))
    return copies


@pytest.fixture(scope="module")
def leads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "scripts.phhs").write_text(phhs(SCRIPTS))
    ha.export(folder / "scripts.phhs", folder / "tables", jobs=1)
    tables = [whole_table(open_dataset(folder / "tables"), name, "float") for name in TABLES]
    assert set(tables[0]["verdict"].to_pylist()) == {"legal"}
    runs = {script: [] for script in SCRIPTS}
    for case, (_, rows) in CASES.items():
        for number, (button, blind, script, times) in enumerate(rows):
            keys = [f"{script}/{case}/{number}/{each}" for each in range(times)]
            runs[script].append((keys, {"Button": f"{case}/{button}", "Blind": f"{case}/{blind}"}))
    scripts = list(zip(tables[0]["hand_key"].to_pylist(), runs.values(), strict=True))
    pieces = [
        [pa.concat_tables(repeated(table, *each) for each in half) for table in tables]
        for half in (scripts[::2], scripts[1::2])
    ]
    return screen_tables(pieces.copy).leads


def leads_of(leads, case):
    return [lead for lead in leads if lead.players[0].startswith(f"{case}/")]


@pytest.mark.parametrize("case", CASES)
def test_who_is_named(leads, case):
    kind = CASES[case][0]
    found = [(lead.kind, [name[-1] for name in lead.players]) for lead in leads_of(leads, case)]
    if kind == "soft-play":
        found = [(each, sorted(names)) for each, names in found]
    assert found == ([(kind, ["A"] if kind == "sees-cards" else ["A", "B"])] if kind else [])


@pytest.mark.parametrize(
    ("case", "script"),
    [
        ("token folds among real pots", "folds for a dollar"),
        ("checking it down", "checks down"),
        ("never wrong at a showdown", "calls a bluff"),
    ],
)
def test_the_hands_of_a_lead_show_its_pattern(leads, case, script):
    [lead] = leads_of(leads, case)
    assert len(set(lead.hand_keys)) == 10
    assert all(key.startswith(f"{script}/{case}/") for key in lead.hand_keys)


def test_a_lead_gives_its_numbers(leads):
    [lead] = leads_of(leads, "folding after investing")
    assert (lead.observed, lead.chances) == (200, 200)
    assert "lost $39800 to" in lead.message


def test_a_name_in_too_few_hands_to_test_is_counted_but_not_kept(tmp_path):
    log = tmp_path / "scripts.phhs"
    log.write_text(phhs(["steals"] * 7).replace('"Button"', '"Guest"', 3))
    ha.export(log, tmp_path / "tables", jobs=1)
    tables = [whole_table(open_dataset(tmp_path / "tables"), name, "float") for name in TABLES]
    census = Census([Play(Roster(np.empty(0, np.int64)), *tables)])
    census.count(Play(census.roster, *tables))
    assert {account.name for account in census.roster.accounts} == {"Blind", "Button"}
    assert (census.names, census.passers_by, census.anonymous_hands) == (3, 1, 0)


@needs_corpus
def test_the_pluribus_hands_give_no_lead():
    leads = ha.screen(CORPUS / "phh/wjsutton/pluribus", jobs=1)
    assert leads.empty
    assert leads.attrs["summary"]["tested"]["sees-cards"] > 0

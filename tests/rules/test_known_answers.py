"""The shared cases: legal hands with their nets, and faulty hands with their rule and line."""

import csv
from decimal import Decimal

from shared_data import CASES, needs_cases

import holdem_audit as ha

pytestmark = needs_cases


def rows(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_legal_hands_pass_with_the_given_nets():
    expected = {}
    for row in rows("legal-nets.tsv"):
        expected.setdefault(row["hand_id"], {})[row["player"]] = Decimal(row["net"])
    results = list(ha.audit(CASES / "legal.txt"))
    assert {result.verdict for result in results} == {"legal"}
    assert {result.hand.hand_id: result.nets for result in results} == expected


def test_each_faulty_hand_has_its_one_error_on_the_given_line():
    faults = rows("faults.tsv")
    found = [
        (file, finding.hand_id, finding.rule, finding.line)
        for file in {row["file"] for row in faults}
        for result in ha.audit(CASES / file)
        for finding in result.findings
        if finding.severity == "error"
    ]
    expected = [(row["file"], row["hand_id"], row["rule"], int(row["line"])) for row in faults]
    assert sorted(found) == sorted(expected)

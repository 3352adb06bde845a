import pkgutil
from importlib import import_module

import pytest
from shared_data import SAMPLES

import holdem_audit as ha
from holdem_audit import formats
from holdem_audit.formats.index import all_formats, families
from holdem_audit.rules.catalogue import RULES


@pytest.mark.parametrize("folder", ["legal", "formats"])
def test_legal_samples_have_no_finding(folder):
    results = list(ha.audit(SAMPLES / folder))
    assert {(result.verdict, result.findings) for result in results} == {("legal", ())}


def test_every_structure_and_format_has_a_sample():
    hands = [result.hand for result in ha.audit([SAMPLES / "legal", SAMPLES / "formats"])]
    assert {hand.structure for hand in hands} == {"no-limit", "pot-limit", "fixed-limit"}
    assert {hand.site for hand in hands} == set(families())


def test_the_index_lists_every_format():
    modules = pkgutil.walk_packages(formats.__path__, f"{formats.__name__}.")
    defined = [getattr(import_module(module.name), "FORMATS", ()) for module in modules]
    assert {room.name for rooms in defined for room in rooms} == set(all_formats())


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_has_a_sample_that_breaks_it_alone(rule):
    results = ha.audit(SAMPLES / "illegal" / f"{rule}.txt", rules=SAMPLES / "house-rules.toml")
    assert [finding.rule for result in results for finding in result.findings] == [rule]

"""The docs stay true to the code."""

import re
from dataclasses import fields

import pytest
from command_line import run
from shared_data import ROOT

from holdem_audit.engine.house import HouseRules
from holdem_audit.formats.index import families
from holdem_audit.reports.reference import rules_as_markdown
from holdem_audit.rules.catalogue import RULES
from holdem_audit.tables.reference import columns_as_markdown

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_rule_reference_is_what_the_rules_say():
    assert page("docs/reference/rules.md").endswith(rules_as_markdown(list(RULES.values()))), (
        "run: make docs"
    )


def test_the_column_reference_is_what_the_columns_say():
    assert page("docs/reference/columns.md") == columns_as_markdown(), "run: make docs"


def test_every_house_rule_and_format_is_documented():
    keys = re.findall(
        r"^\| `([a-z]+(?:-[a-z]+)+|reopen|straddles)` \|",
        page("docs/reference/house-rules.md"),
        re.MULTILINE,
    )
    assert sorted(keys) == sorted(each.name.replace("_", "-") for each in fields(HouseRules))
    assert all(f"`{family}`" in page("docs/reference/formats.md") for family in families())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
    assert path.name == "README.md" or path.relative_to(ROOT).as_posix() in page("README.md")


def test_the_readme_shows_real_output(monkeypatch):
    command, *output = (
        page("README.md").split("```\n$ holdem-audit ")[1].split("\n```")[0].split("\n")
    )
    monkeypatch.chdir(ROOT)
    assert run(*command.split()).stdout.replace("\\", "/").splitlines() == output

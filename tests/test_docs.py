"""The docs stay true to the code."""

import re
import shutil

import pytest
from command_line import run
from shared_data import ROOT, SAMPLES

from holdem_audit.formats.index import families
from holdem_audit.profiles.settings import KINDS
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
    assert sorted(keys) == sorted([*KINDS, "rake-percent", "rake-cap"])
    assert all(f"`{family}`" in page("docs/reference/formats.md") for family in families())


def anchors_in(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\((.*?)\)", page("docs/README.md"))
    pages = (path.relative_to(ROOT / "docs").as_posix() for path in (ROOT / "docs").glob("*/*.md"))
    assert sorted(listed) == sorted(pages), "correct docs/README.md"


def test_the_readme_shows_real_output(monkeypatch):
    command, *output = (
        page("README.md").split("```\n$ holdem-audit ")[1].split("\n```")[0].split("\n")
    )
    monkeypatch.chdir(ROOT)
    assert run(*command.split()).stdout.replace("\\", "/").splitlines() == output


@pytest.mark.parametrize("guide", ["auditor", "analyst"])
def test_the_commands_of_a_guide_run(guide, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / SAMPLES.name)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(sh|python)\n(.*?)```", page(f"docs/guides/{guide}.md"), re.DOTALL)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
        else:
            for _, command, *words in map(str.split, code.splitlines()):
                assert run(command, *words).exit_code == (
                    command == "check" and "--baseline" not in words
                )

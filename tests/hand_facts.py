"""The facts that statistics take of the hands in a text."""

import holdem_audit as ha
from holdem_audit.analysis import stored
from holdem_audit.profiles.rulebook import load_rulebook
from holdem_audit.tables.rows import Rows


def facts_in(text):
    rows = Rows(load_rulebook("book"), "decimal", True)
    for result in ha.audit_text(text):
        rows.add(result, None)
    tables = rows.to_tables()
    return stored.facts_in(tables["hands"], tables["players"])

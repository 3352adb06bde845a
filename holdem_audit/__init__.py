"""A linter for poker logs. What this module exports is the whole public interface."""

from holdem_audit.api import audit, audit_text, export, load, read, screen
from holdem_audit.assertions import assert_legal
from holdem_audit.dataset.layout import DatasetError
from holdem_audit.dataset.outcomes import Exported
from holdem_audit.model.hand import Hand
from holdem_audit.model.result import Finding, Result, Severity, Verdict
from holdem_audit.tables.frames import Tables

__all__ = [
    "DatasetError",
    "Exported",
    "Finding",
    "Hand",
    "Result",
    "Severity",
    "Tables",
    "Verdict",
    "assert_legal",
    "audit",
    "audit_text",
    "export",
    "load",
    "read",
    "screen",
]

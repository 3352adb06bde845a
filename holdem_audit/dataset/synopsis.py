"""What is kept at hand of each record, to compare it with the others without its text."""

from msgspec import Struct

from holdem_audit.dataset.source_text import Filing
from holdem_audit.rules.across.trace import Trace


class Synopsis(Struct, array_like=True, gc=False):
    """A record's hand and any fragments after it. `at` is the record's place in its part."""

    at: int
    filing: Filing
    traces: list[Trace]
    size: int = 0
    content: int = 0
    # Whether some of its bytes could not be decoded.
    is_garbled: bool = False
    # Of its plain letters alone, if it has others.
    ascii_checksum: int | None = None

    @property
    def trace(self) -> Trace:
        return self.traces[0]

"""The limit on what an archive may expand to."""

# Hand histories shrink to between a fifth and a thirtieth of their size.
MAX_EXPANSION = 100
ALWAYS_ALLOWED_BYTES = 64 * 1024 * 1024
CHUNK_BYTES = 64 * 1024


class ArchiveError(OSError):
    """An archive is damaged, locked or past a limit."""


class Allowance:
    """Shared by all that comes out of one file, so that nesting does not multiply it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.is_spent = False
        self._expanded = 0

    def spend(self, count: int) -> None:
        self.require(count)
        self._expanded += count

    def covers(self, count: int) -> bool:
        return self._expanded + count <= max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * self.size)

    def require(self, count: int) -> None:
        if not self.covers(count):
            self.is_spent = True
            raise ArchiveError(
                f"the archive expands past the limit of {MAX_EXPANSION} times its size or "
                f"{ALWAYS_ALLOWED_BYTES >> 20} MiB, whichever is more; if you trust it, unpack it"
            )

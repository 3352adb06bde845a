"""Keep the garbage collector from scanning for cycles, of which hands leave next to none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a process of our own, where the parsers' caches are costly to scan."""
    gc.set_threshold(200_000)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many small objects that live until its end; scanning them is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

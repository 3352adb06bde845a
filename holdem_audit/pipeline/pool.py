"""A process pool that behaves the same on every system, and in any script or notebook."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from holdem_audit.pipeline.collector import collect_seldom

_WINDOWS_MAX_WORKERS = 61
_STARTING = threading.Lock()
# A worker's own state.
_IN_A_TASK = threading.Event()
_UNWANTED = threading.Event()


class _Worker(SpawnProcess):
    def start(self) -> None:
        # A spawned process first runs its parent's main script again, which would repeat all
        # that an unguarded script does. Ours need nothing from it, so they are not shown it.
        with _STARTING, _interrupts_held():
            main = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _Context(SpawnContext):
    Process = _Worker


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(_while_wanted, fn, *args, **kwargs)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """None in a daemon, such as a worker of somebody else's pool, which may have no children."""
    if multiprocessing.current_process().daemon:
        yield None
        return
    if sys.platform == "win32":
        jobs = min(jobs, _WINDOWS_MAX_WORKERS)
    context = _Context()
    line, hang_up = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, initializer=_prepare_worker, initargs=(line,))
    try:
        yield pool
    finally:
        hang_up.close()
        pool.shutdown(cancel_futures=True)
        line.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits this, so Ctrl-C cannot make it print a traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(line: Any) -> None:
    signal.signal(signal.SIGINT, _on_interrupt)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    collect_seldom()
    # Or NumPy would start a thread per core in each worker, and use none of them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threading.Thread(target=_follow_parent, args=(line,), daemon=True).start()


def _follow_parent(line: Any) -> None:
    """Drop the work in hand when the parent hangs up, and exit if it has been killed."""
    multiprocessing.connection.wait([line])
    _UNWANTED.set()
    signal.raise_signal(signal.SIGINT)
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _on_interrupt(*_: object) -> None:
    # Between tasks a worker may be halfway through a message, and the pool would hang.
    if _UNWANTED.is_set() and _IN_A_TASK.is_set():
        raise KeyboardInterrupt


def _while_wanted(call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    try:
        _IN_A_TASK.set()
        _on_interrupt()
        return call(*args, **kwargs)
    finally:
        _IN_A_TASK.clear()

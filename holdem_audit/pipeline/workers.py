"""Run tasks in order: here if they are few, or else on a pool or any other executor."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
# What to call, and its weight: about the number of characters that it audits.
Task: TypeAlias = tuple[Callable[[], T], int]

# Less work than this is done before a pool would have started.
POOL_WEIGHT = 5_000_000
_EXECUTOR_JOBS = 8
# How many tasks this process may finish while it waits for a worker, as when that is starting.
_LEAD = 12


class WorkerError(OSError):
    """The workers could not be reached, or one died and its work was not taken over."""


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")


def count_cores() -> int:
    """The cores that this process may use, which a container or `taskset` may have limited."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Workers:
    """Where tasks run. A pool starts with the first tasks that are worth one, and then stays.

    If the tasks are short this process is one of the pool's jobs, which saves starting a worker
    and teaching it every line shape. During a long task it would leave the others without work.
    """

    def __init__(
        self, jobs: int | None, executor: "Executor | None", *, short_tasks: bool = False
    ) -> None:
        check_jobs(jobs)
        self._jobs = jobs or max(count_cores(), _EXECUTOR_JOBS if executor else 1)
        self._executor = executor
        self._joins_in = short_tasks and executor is None
        self._cleanup = ExitStack()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def run(self, tasks: Iterable[Task[T]]) -> Iterator[T]:
        """The results in order. Only a few more tasks than jobs are taken ahead of them."""
        if self._executor is None and self._jobs > 1:
            tasks, is_large = _weigh(iter(tasks))
            if is_large:
                from holdem_audit.pipeline.pool import process_pool

                size = self._jobs - 1 if self._joins_in else self._jobs
                self._executor = self._cleanup.enter_context(process_pool(size))
        if self._executor is None:
            yield from (call() for call, _ in tasks)
        else:
            yield from self._cleanup.enter_context(
                closing(_run_on(self._executor, tasks, self._jobs, self._joins_in))
            )


def run_in_order(
    tasks: Iterable[Task[T]], jobs: int | None, executor: "Executor | None"
) -> Iterator[T]:
    with Workers(jobs, executor) as workers:
        yield from workers.run(tasks)


def _weigh(tasks: Iterator[Task[T]]) -> tuple[Iterator[Task[T]], bool]:
    """The same tasks, and whether they are worth a pool."""
    ahead: deque[Task[T]] = deque()
    weight = 0
    while weight < POOL_WEIGHT and (task := next(tasks, None)):
        ahead.append(task)
        weight += task[1]

    def replay() -> Iterator[Task[T]]:
        while ahead:
            yield ahead.popleft()
        yield from tasks

    return replay(), weight >= POOL_WEIGHT


def _run_on(
    executor: "Executor", tasks: Iterable[Task[T]], jobs: int, joins_in: bool
) -> Generator[T, None, None]:
    from concurrent.futures import BrokenExecutor

    running: deque[Future[T]] = deque()
    enough = jobs + jobs // 2 + 1
    most = enough + _LEAD if joins_in else enough
    try:
        for call, _ in tasks:
            if joins_in and sum(not future.done() for future in running) > enough:
                running.append(_run_here(call))
            else:
                # As bytes a task is small while it waits, and Dask does not search it for futures.
                running.append(executor.submit(_call, pickle.dumps(call, pickle.HIGHEST_PROTOCOL)))
            while len(running) > most or (joins_in and running and running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        raise WorkerError("a worker process died, perhaps for lack of memory") from error
    finally:
        for future in running:
            future.cancel()


def _run_here(call: Callable[[], T]) -> "Future[T]":
    from concurrent.futures import Future

    future: Future[T] = Future()
    try:
        future.set_result(call())
    except Exception as error:
        future.set_exception(error)
    return future


def _call(task: bytes) -> Any:
    return pickle.loads(task)()

"""Runs jobs on several cores and yields the results in order, queuing only a few at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.pool import AsyncResult
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_PER_WORKER = 4
#: Windows can wait on 63 handles at once, and a pool needs two besides its workers.
_MOST_WORKERS_ON_WINDOWS = 61


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Generator[Result, None, None]:
    """Yield ``work(job)`` for each job, in order. Closing the generator stops the workers."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    if workers <= 1:
        yield from map(work, jobs)
        return
    with ExitStack() as cleanup:
        with _ignoring_interrupts():
            pool = multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            cleanup.enter_context(pool)
        pending: deque[AsyncResult[Result]] = deque()
        for job in jobs:
            pending.append(pool.apply_async(work, (job,)))
            if len(pending) >= workers * _JOBS_PER_WORKER:
                yield pending.popleft().get()
        while pending:
            yield pending.popleft().get()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ignore Ctrl+C while workers start, so that the workers ignore it from then on."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    with ExitStack() as restore:
        # Block the signal where possible, so that a Ctrl+C during start-up is delayed and not lost.
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        restore.callback(signal.signal, signal.SIGINT, handler)
        yield

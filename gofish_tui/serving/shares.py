"""Limits how much of the server's CPU time each address may use.

Much of a client's cost is not caused by a key press: starting up, resizing, animation, watching
and bots. So every step of every task is timed, and charged to the client that the task works for.
"""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from time import monotonic, perf_counter, thread_time
from typing import Any

from gofish_tui.scheduling import may_be_delayed

from . import limits
from .scheduler import ScheduledClient, Scheduler
from .token_bucket import TokenBucket

#: Extra time that an address waits when it is over its CPU limit, so that it saves up enough to run
#: several steps afterwards.
_EXTRA_WAIT_SECONDS = 0.02
#: The most CPU time that an address can owe. An address can overspend its share, because the work
#: that tables and threads do for it is never delayed.
_MAX_DEBT_SECONDS = 10.0
#: How long another thread may hold the GIL. It is short, since the event loop must get the GIL back
#: many times to answer one key.
_THREAD_SWITCH_SECONDS = 0.0005

_current_account: ContextVar["CpuAccount | None"] = ContextVar("account", default=None)


class CpuShares:
    def __init__(self) -> None:
        self._shares: dict[str, AddressCpuShare] = {}
        #: ``active`` maps each address to the time of its last input, oldest first.
        #: ``active_under_limit`` is the same, but only for addresses that are well under their CPU
        #: limit.
        self.active: dict[str, float] = {}
        self.active_under_limit: dict[str, float] = {}
        self.scheduler = Scheduler()
        #: The seconds charged to all clients, including any spent waiting for a core.
        self.spent = 0.0

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        loop.set_task_factory(_make_task)
        loop.set_default_executor(_TimedThreads())

    def stop(self) -> None:
        self.active = {}
        self.active_under_limit = {}
        asyncio.get_running_loop().set_task_factory(None)

    def for_address(self, address: str) -> "AddressCpuShare":
        if address not in self._shares:
            self._shares = {key: each for key, each in self._shares.items() if not each.is_unused}
            self.active = {key: at for key, at in self.active.items() if key in self._shares}
            self.active_under_limit = {
                key: at for key, at in self.active_under_limit.items() if key in self._shares
            }
            self._shares[address] = AddressCpuShare(self, address)
        return self._shares[address]

    def share_for(self, address: str) -> float:
        """Return the fraction of the CPU that an address may use.

        It may use all of the CPU if no other address is active, half if every other active address
        is near its limit, and otherwise a quarter.
        """
        if _is_another_active(self.active_under_limit, address):
            return limits.MAX_CPU_SHARE
        return 0.5 if _is_another_active(self.active, address) else 1.0


def _is_another_active(last_input: dict[str, float], address: str) -> bool:
    """Return whether any other address has sent input lately."""
    for other in reversed(last_input):
        if other != address:
            return monotonic() - last_input[other] < limits.ACTIVE_AFTER_INPUT_SECONDS
    return False


class AddressCpuShare:
    """How much CPU time one address has used, and how fast it has been connecting."""

    def __init__(self, shares: CpuShares, address: str) -> None:
        self.connections = 0
        self.connection_rate = TokenBucket()
        self.scheduler = shares.scheduler
        self.thread_lock = asyncio.Lock()
        self._shares = shares
        self._address = address
        self._time = TokenBucket()
        self._waiting: list[asyncio.Future[None]] = []

    @property
    def is_unused(self) -> bool:
        return not self.connections and self._time.is_full and self.connection_rate.is_full

    @property
    def near_limit(self) -> bool:
        """Whether this address is so near its limit that its animation should be turned off."""
        return not self._well_under_limit and self._shares.share_for(self._address) < 1

    @property
    def delay(self) -> float:
        """How many seconds this address's clients must wait before they run again."""
        owed = -self._time.balance
        return owed if owed > 0 and self._shares.share_for(self._address) < 1 else 0.0

    def note_activity(self) -> None:
        records = [self._shares.active]
        if self._well_under_limit:
            records.append(self._shares.active_under_limit)
        for last_input in records:
            last_input.pop(self._address, None)
            last_input[self._address] = monotonic()

    def charge(self, seconds: float) -> None:
        self._shares.spent += seconds
        share = self._shares.share_for(self._address)
        if share == 1:  # the only active address may use all the CPU, so it owes nothing
            self._time.spend(seconds / limits.MAX_CPU_SHARE, most_owed=0)
        else:
            self._time.spend(seconds / share, _MAX_DEBT_SECONDS)
        if not self._well_under_limit:
            self._shares.active_under_limit.pop(self._address, None)

    def queue(self) -> "asyncio.Future[None] | None":
        """Return a future to wait on, or None if there is no need to wait.

        Callers wait while the address is over its CPU limit, and are woken in order of arrival.
        """
        if not self._waiting and not self.delay:
            return None
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(self.delay + _EXTRA_WAIT_SECONDS, self._wake_all)
        self._waiting.append(loop.create_future())
        return self._waiting[-1]

    def _wake_all(self) -> None:
        waiting = self._waiting
        self._waiting = []
        for future in waiting:
            if not future.done():
                future.set_result(None)

    @property
    def _well_under_limit(self) -> bool:
        return self._time.balance > limits.BURST_SECONDS / 2


class CpuAccount(ScheduledClient):
    """The CPU time that one client has used."""

    def __init__(self, share: AddressCpuShare) -> None:
        self.share = share
        self.spent = 0.0

    def charge(self, seconds: float) -> None:
        self.spent += seconds
        self.share.charge(seconds)

    def note_input(self) -> None:
        self.share.note_activity()
        self.share.scheduler.prioritise(self)

    @contextmanager
    def charging_new_tasks(self, *, front_end: bool = False) -> Iterator[None]:
        """Charge this account for tasks started in this block, and for their child tasks.

        If ``front_end`` is true, the tasks are also delayed whenever the client has used up its
        share of CPU time.
        """
        token = _current_account.set(self)
        waiting = may_be_delayed.set(front_end)
        try:
            yield
        finally:
            _current_account.reset(token)
            may_be_delayed.reset(waiting)


class _TimedCoroutine(Coroutine[Any, Any, Any]):
    """A task's coroutine, with each step timed, and delayed if its client must wait."""

    def __init__(self, inner: Any, account: CpuAccount, *, waits: bool) -> None:
        self._inner = inner
        self._account = account
        self._may_wait = waits

    def send(self, value: Any) -> Any:
        share = self._account.share
        if self._may_wait and (future := share.queue() or share.scheduler.queue(self._account)):
            # Wait for the future, as if the coroutine had awaited it.
            return next(future.__await__())
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._inner.throw, *error)

    def _step(self, resume: Any, *args: Any) -> Any:
        began = perf_counter()
        try:
            return resume(*args)
        finally:
            account = self._account
            ended = perf_counter()
            account.charge(ended - began)
            account.share.scheduler.note_step(account, ended)

    def close(self) -> None:
        self._inner.close()

    def __await__(self) -> Generator[Any, Any, Any]:
        raise TypeError("Only its task runs this")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)  # exposes the coroutine's name and frame to tracebacks


class _TimedThreads(ThreadPoolExecutor):
    """An executor that charges each job's CPU time to the client that submitted it.

    Jobs are charged because they hold the GIL, which slows other clients. A thread cannot be
    paused, so each address may run only one job at a time.
    """

    def submit(self, work: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        account = _current_account.get()
        job = partial(work, *args, **options)
        if account is None:
            return super().submit(job)
        queued = self._run_one_at_a_time(account, job)
        return asyncio.run_coroutine_threadsafe(queued, asyncio.get_running_loop())

    async def _run_one_at_a_time(self, account: CpuAccount, job: Callable[[], Any]) -> Any:
        loop = asyncio.get_running_loop()
        lock = account.share.thread_lock

        def timed() -> Any:
            began = thread_time()
            try:
                return job()
            finally:
                loop.call_soon_threadsafe(account.charge, thread_time() - began)

        await lock.acquire()
        running = super().submit(timed)
        # Release the lock only when the thread ends, even if this task is cancelled before then.
        running.add_done_callback(lambda _: loop.call_soon_threadsafe(lock.release))
        return await asyncio.wrap_future(running)


def _make_task(loop: asyncio.AbstractEventLoop, coro: Any, **options: Any) -> "asyncio.Task[Any]":
    context = options.get("context")
    account = _current_account.get() if context is None else context.get(_current_account)
    if account:
        waits = may_be_delayed.get() if context is None else context.get(may_be_delayed, False)
        coro = _TimedCoroutine(coro, account, waits=waits)
    return asyncio.Task(coro, loop=loop, **options)

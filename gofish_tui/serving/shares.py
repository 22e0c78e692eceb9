"""The server's time, shared out by address.

Much of what a client costs follows no key: starting up, resizing, animation, watching, bots. So
every step of every task is timed, and charged to the client on whose behalf the task was made.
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

from gofish_tui.scheduling import may_wait

from . import limits
from .token_bucket import TokenBucket
from .turns import Scheduled, Turns

#: Waiting a little longer than is owed buys a useful stretch, rather than a single step.
_EXTRA_WAIT_SECONDS = 0.02
#: Work on tables and threads cannot be put off, so a burst of it is paid for afterwards.
_MOST_OWED_SECONDS = 10.0
#: How long a thread may keep the loop waiting, after each of a key's many system calls.
_SWITCH_SECONDS = 0.0005

_payer: ContextVar["Account | None"] = ContextVar("payer", default=None)


class TimeShares:
    def __init__(self) -> None:
        self._shares: dict[str, TimeShare] = {}
        #: When each address last acted, latest last; and likewise, those well within their share.
        self.active: dict[str, float] = {}
        self.modest: dict[str, float] = {}
        self.turns = Turns()
        #: The seconds charged to anyone. They include any in which the process was kept off a core.
        self.spent = 0.0

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        sys.setswitchinterval(_SWITCH_SECONDS)
        loop.set_task_factory(_make_task)
        loop.set_default_executor(_MeteredThreads())

    def stop(self) -> None:
        self.active, self.modest = {}, {}
        asyncio.get_running_loop().set_task_factory(None)

    def of(self, address: str) -> "TimeShare":
        if address not in self._shares:
            self._shares = {key: each for key, each in self._shares.items() if not each.unused}
            self.active = {key: at for key, at in self.active.items() if key in self._shares}
            self.modest = {key: at for key, at in self.modest.items() if key in self._shares}
            self._shares[address] = TimeShare(self, address)
        return self._shares[address]

    def share_for(self, address: str) -> float:
        """An address may use all of the CPU when it is alone, half when the others are near
        their limits, and otherwise a quarter."""
        for acted, share in ((self.modest, limits.TIME_SHARE), (self.active, 0.5)):
            latest = next((at for key, at in reversed(acted.items()) if key != address), None)
            if latest is not None and monotonic() - latest < limits.ACTIVE_SECONDS:
                return share
        return 1.0


class TimeShare:
    """What one address has used, of the server's time and of its rate of arrivals."""

    def __init__(self, shares: TimeShares, address: str) -> None:
        self.connections = 0
        self.arrivals, self.turns = TokenBucket(), shares.turns
        self.thread = asyncio.Lock()
        self._shares, self._address = shares, address
        self._time = TokenBucket()
        self._waiting: list[asyncio.Future[None]] = []

    @property
    def unused(self) -> bool:
        return not self.connections and self._time.full and self.arrivals.full

    @property
    def strained(self) -> bool:
        """Whether it is close enough to its limit to do without animation."""
        return not self._modest and self._shares.share_for(self._address) < 1

    @property
    def delay(self) -> float:
        """How long its clients must now wait."""
        owed = -self._time.balance
        return owed if owed > 0 and self._shares.share_for(self._address) < 1 else 0.0

    def note_activity(self) -> None:
        shares = self._shares
        for acted in (shares.active, shares.modest) if self._modest else (shares.active,):
            acted.pop(self._address, None)
            acted[self._address] = monotonic()

    def charge(self, seconds: float) -> None:
        self._shares.spent += seconds
        share = self._shares.share_for(self._address)
        if share == 1:  # time that nobody else wanted leaves no debt for when someone comes
            self._time.spend(seconds / limits.TIME_SHARE, most_owed=0)
        else:
            self._time.spend(seconds / share, _MOST_OWED_SECONDS)
        if not self._modest:
            self._shares.modest.pop(self._address, None)

    def queue(self) -> "asyncio.Future[None] | None":
        """What to wait for, if anything. Those waiting are let go in the order that they came."""
        if not self._waiting and not self.delay:
            return None
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(self.delay + _EXTRA_WAIT_SECONDS, self._let_go)
        self._waiting.append(loop.create_future())
        return self._waiting[-1]

    def _let_go(self) -> None:
        waiting, self._waiting = self._waiting, []
        for turn in waiting:
            if not turn.done():
                turn.set_result(None)

    @property
    def _modest(self) -> bool:
        return self._time.balance > limits.BURST_SECONDS / 2


class Account(Scheduled):
    """What one client has cost."""

    def __init__(self, share: TimeShare) -> None:
        self.share, self.spent = share, 0.0

    def charge(self, seconds: float) -> None:
        self.spent += seconds
        self.share.charge(seconds)

    def note_input(self) -> None:
        self.share.note_activity()
        self.share.turns.hurry(self)

    @contextmanager
    def adopting(self, *, front_end: bool = False) -> Iterator[None]:
        """Tasks made in this block, and all that they make, are charged here. Those of a
        ``front_end`` also wait when the client has had its share."""
        token, waiting = _payer.set(self), may_wait.set(front_end)
        try:
            yield
        finally:
            _payer.reset(token)
            may_wait.reset(waiting)


class _Metered(Coroutine[Any, Any, Any]):
    """A task's coroutine, with each step timed, and put off for its share or for its turn."""

    def __init__(self, inner: Any, account: Account, *, waits: bool) -> None:
        self._inner, self._account, self._may_wait = inner, account, waits

    def send(self, value: Any) -> Any:
        share = self._account.share
        if self._may_wait and (turn := share.queue() or share.turns.queue(self._account)):
            return next(turn.__await__())  # as if the coroutine had awaited it
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._inner.throw, *error)

    def _step(self, resume: Any, *args: Any) -> Any:
        began = perf_counter()
        try:
            return resume(*args)
        finally:
            account, ended = self._account, perf_counter()
            account.charge(ended - began)
            account.share.turns.note_step(account, ended)

    def close(self) -> None:
        self._inner.close()

    def __await__(self) -> Generator[Any, Any, Any]:
        raise TypeError("Only its task runs this")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)  # its name and frame, for tracebacks


class _MeteredThreads(ThreadPoolExecutor):
    """Work on a thread holds the interpreter's lock, so it too is taken from everyone.

    It cannot be paused, so an address has one job at a time, each paid for before the next.
    """

    def submit(self, work: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        account, job = _payer.get(), partial(work, *args, **options)
        if account is None:
            return super().submit(job)
        in_turn = self._run_in_turn(account, job)
        return asyncio.run_coroutine_threadsafe(in_turn, asyncio.get_running_loop())

    async def _run_in_turn(self, account: Account, job: Callable[[], Any]) -> Any:
        loop, lock = asyncio.get_running_loop(), account.share.thread

        def timed() -> Any:
            began = thread_time()
            try:
                return job()
            finally:
                loop.call_soon_threadsafe(account.charge, thread_time() - began)

        await lock.acquire()
        running = super().submit(timed)
        # Not as this task ends: hanging up cancels the task, but not its thread.
        running.add_done_callback(lambda _: loop.call_soon_threadsafe(lock.release))
        return await asyncio.wrap_future(running)


def _make_task(loop: asyncio.AbstractEventLoop, coro: Any, **options: Any) -> "asyncio.Task[Any]":
    context = options.get("context")
    account = _payer.get() if context is None else context.get(_payer)
    if account:
        waits = may_wait.get() if context is None else context.get(may_wait, False)
        coro = _Metered(coro, account, waits=waits)
    return asyncio.Task(coro, loop=loop, **options)

"""The server's time, shared out by address.

Much of what a client costs follows no key: starting up, resizing, animation, watching, bots. So
every step of every task is timed, and charged to the client on whose behalf the task was made.
"""

import asyncio
from collections.abc import Coroutine, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic, perf_counter
from typing import Any

from . import limits
from .token_bucket import TokenBucket

#: Only front ends are made to wait. A table's own tasks work for everyone who sits at it.
_MAY_WAIT = ("textual.", "gofish_tui.ui.", "gofish_tui.plain.", "gofish_tui.serving.")
#: Waiting a little longer than is owed buys a useful stretch, rather than a single step.
_EXTRA_WAIT_SECONDS = 0.02

_payer: ContextVar["Account | None"] = ContextVar("payer", default=None)


class TimeShares:
    def __init__(self) -> None:
        self._shares: dict[str, Share] = {}
        #: By address, when someone there last acted while well within its share. Latest last.
        self._modest: dict[str, float] = {}

    def start(self) -> None:
        asyncio.get_running_loop().set_task_factory(_make_task)

    def stop(self) -> None:
        self._modest.clear()
        asyncio.get_running_loop().set_task_factory(None)

    def of(self, address: str) -> "Share":
        if address not in self._shares:
            self._shares = {key: each for key, each in self._shares.items() if not each.unused}
            self._modest = {key: at for key, at in self._modest.items() if key in self._shares}
            self._shares[address] = Share(self, address)
        return self._shares[address]

    def note_activity(self, address: str, *, modest: bool) -> None:
        self._modest.pop(address, None)
        if modest:
            self._modest[address] = monotonic()

    def others_are_playing(self, address: str) -> bool:
        latest = next((at for key, at in reversed(self._modest.items()) if key != address), None)
        return latest is not None and monotonic() - latest < limits.ACTIVE_SECONDS


class Share:
    """One address's. It binds only while others play, so a lone classroom has the whole server."""

    def __init__(self, shares: TimeShares, address: str) -> None:
        self.connections = 0
        self.arrivals = TokenBucket()
        self._shares, self._address = shares, address
        self._time = TokenBucket()
        self._waiting: list[asyncio.Future[None]] = []

    @property
    def unused(self) -> bool:
        return not self.connections and self._time.full and self.arrivals.full

    @property
    def strained(self) -> bool:
        """Whether it is close enough to its limit to do without animation."""
        return not self._modest and self._shares.others_are_playing(self._address)

    @property
    def delay(self) -> float:
        """How long its clients must now wait."""
        owed = -self._time.balance
        return owed if owed > 0 and self._shares.others_are_playing(self._address) else 0.0

    def note_activity(self) -> None:
        self._shares.note_activity(self._address, modest=self._modest)

    def charge(self, seconds: float) -> None:
        self._time.spend(seconds / limits.TIME_SHARE)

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


class Account:
    """What one client has cost."""

    def __init__(self, share: Share) -> None:
        self.share, self.spent = share, 0.0

    def charge(self, seconds: float) -> None:
        self.spent += seconds
        self.share.charge(seconds)

    @contextmanager
    def adopting(self) -> Iterator[None]:
        """Tasks made in this block, and all that they make, are charged here."""
        token = _payer.set(self)
        try:
            yield
        finally:
            _payer.reset(token)


class _Metered(Coroutine[Any, Any, Any]):
    """A task's coroutine, with each step timed, and put off while its address is over its share."""

    def __init__(self, inner: Any, account: Account) -> None:
        self._inner, self._account = inner, account
        frame = getattr(inner, "cr_frame", None)
        self._may_wait = bool(frame and frame.f_globals["__name__"].startswith(_MAY_WAIT))

    def send(self, value: Any) -> Any:
        if self._may_wait and (turn := self._account.share.queue()):
            return next(turn.__await__())  # as if the coroutine had awaited it
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._inner.throw, *error)

    def _step(self, resume: Any, *args: Any) -> Any:
        began = perf_counter()
        try:
            return resume(*args)
        finally:
            self._account.charge(perf_counter() - began)

    def close(self) -> None:
        self._inner.close()

    def __await__(self) -> Generator[Any, Any, Any]:
        raise TypeError("Only its task runs this")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)  # its name and frame, for tracebacks


def _make_task(loop: asyncio.AbstractEventLoop, coro: Any, **options: Any) -> "asyncio.Task[Any]":
    context = options.get("context")
    account = _payer.get() if context is None else context.get(_payer)
    return asyncio.Task(_Metered(coro, account) if account else coro, loop=loop, **options)

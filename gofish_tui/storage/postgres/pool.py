"""A pool of connections that run their queries on threads.

A request that fails or times out raises Unreachable. ``psycopg_pool`` is unsuitable: it has no
timeout for a query, and it reconnects in the background with a growing delay, so requests would
wait while the database is down and for seconds after it is back.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

import psycopg

from gofish_tui.tables.values.errors import StorageError, Unreachable

from ..database import T
from .session import QUERY_TIMEOUT_SECONDS, Session, connect, error_summary

log = logging.getLogger("gofish")

UNREACHABLE = "The server cannot reach its database just now"
#: The deadline that replaces QUERY_TIMEOUT_SECONDS once the server is stopping.
_STOPPING_QUERY_TIMEOUT_SECONDS = 2.0
#: How long requests fail immediately after a refused connection, and after a timeout, respectively.
#: Without this pause, each queued request would wait for the same failure in turn.
_BACKOFF_AFTER_REFUSAL_SECONDS = 0.25
_BACKOFF_AFTER_TIMEOUT_SECONDS = 1.0


@dataclass(eq=False, slots=True)
class _Request:
    work: Callable[[Session], Any]
    answer: asyncio.Future[Any]
    #: The connection on which the request is running, if it has one now.
    session: Session | None = None


class Pool:
    def __init__(self, url: str, size: int) -> None:
        """Open every connection now, so that start-up fails if the database allows too few.

        Raises StorageError.
        """
        self._url = url
        self._threads = ThreadPoolExecutor(size, "gofish-database")
        self._idle: list[Session] = []
        self._deadlines: dict[_Request, asyncio.TimerHandle] = {}
        self._stale_before = self._no_connecting_until = self._no_requests_until = -inf
        self._last_fault = ""
        self._stopping = False
        try:
            for _ in range(size):
                self._idle.append(connect(url))
        except BaseException:
            self.close()
            raise

    async def run(self, work: Callable[[Session], T]) -> T:
        if monotonic() < self._no_requests_until:
            raise Unreachable(UNREACHABLE)
        return await self._submit(work)

    def run_in_background(self, work: Callable[[Session], object]) -> None:
        """Run work without waiting for it. A failure is only logged."""
        if monotonic() >= self._no_requests_until:
            self._submit(work).add_done_callback(asyncio.Future.exception)

    def reconnect(self) -> None:
        """Reopen each connection before its next use: when one has broken, usually all have."""
        self._stale_before = monotonic()

    def prepare_to_stop(self) -> None:
        """Switch to the shorter timeout used during shutdown.

        Once one request times out, all later requests fail at once.
        """
        self._stopping = True
        for request, deadline in self._deadlines.items():
            deadline.cancel()
            self._set_deadline(request)

    def close(self) -> None:
        self._no_requests_until = inf
        # Abandon the requests first. Their timeouts cannot fire while ``shutdown()`` is blocking
        # the event loop.
        for request in list(self._deadlines):
            self._abandon(request)
        self._threads.shutdown()
        for session in self._idle:
            session.close()

    @property
    def _seconds_allowed(self) -> float:
        return _STOPPING_QUERY_TIMEOUT_SECONDS if self._stopping else QUERY_TIMEOUT_SECONDS

    # On the event loop

    def _submit(self, work: Callable[[Session], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        request = _Request(work, loop.create_future())
        self._set_deadline(request)
        job = self._threads.submit(self._run_request, request)
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(self._finish, request, job))
        return request.answer

    def _set_deadline(self, request: _Request) -> None:
        """Start the request's deadline.

        It is a timer and not ``asyncio.timeout``, so that it still fires if the caller is cancelled
        while the work runs on.
        """
        loop = asyncio.get_running_loop()
        self._deadlines[request] = loop.call_later(self._seconds_allowed, self._time_out, request)

    def _finish(self, request: _Request, job: Future[Any]) -> None:
        if deadline := self._deadlines.pop(request, None):
            deadline.cancel()
        if request.answer.done():
            return
        if error := job.exception():
            request.answer.set_exception(error)
        else:
            request.answer.set_result(job.result())

    def _time_out(self, request: _Request) -> None:
        self._log_once(f"The database did not answer in {self._seconds_allowed:g} s")
        self._no_requests_until = (
            inf if self._stopping else monotonic() + _BACKOFF_AFTER_TIMEOUT_SECONDS
        )
        self.reconnect()
        self._abandon(request)

    def _abandon(self, request: _Request) -> None:
        self._deadlines.pop(request).cancel()
        if not request.answer.done():
            request.answer.set_exception(Unreachable(UNREACHABLE))
        if session := request.session:
            session.abort()

    # On a thread

    def _run_request(self, request: _Request) -> Any:
        if request.answer.done():
            return None
        session = request.session = self._take_session()
        try:
            # Skip the work if the deadline passed while connecting.
            result = None if request.answer.done() else request.work(session)
        except psycopg.Error as error:
            if session.driver.closed:
                self.reconnect()
            if not request.answer.done():
                self._log_once(f"The database failed: {error_summary(error)}")
            raise Unreachable(UNREACHABLE) from None
        finally:
            request.session = None
            self._idle.append(session)
        self._last_fault = ""
        return result

    def _take_session(self) -> Session:
        try:
            session = self._idle.pop()
        # An earlier request closed a pooled connection and failed to open a new one.
        except IndexError:
            pass
        else:
            if session.opened > self._stale_before and not session.was_dropped:
                return session
            session.close()
        if monotonic() < self._no_connecting_until:
            raise Unreachable(UNREACHABLE)
        try:
            return connect(self._url, self._seconds_allowed)
        except StorageError as error:
            self._no_connecting_until = monotonic() + _BACKOFF_AFTER_REFUSAL_SECONDS
            self._log_once(str(error))
            raise Unreachable(UNREACHABLE) from None

    def _log_once(self, fault: str) -> None:
        if fault != self._last_fault:
            log.error("%s", fault)
        self._last_fault = fault

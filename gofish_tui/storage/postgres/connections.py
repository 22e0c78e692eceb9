"""Connections, each with a thread. Every failure becomes Unreachable, and none names the URL."""

import asyncio
import logging
import re
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from typing import Any, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from gofish_tui.tables.values.errors import StorageError, Unreachable

from ..database import T

log = logging.getLogger("gofish")

Driver: TypeAlias = psycopg.Connection[tuple[Any, ...]]

UNREACHABLE = "The server cannot reach its database just now"
#: A dead link is found in about ten seconds. The URL's own choices come first.
_DEFAULTS: dict[str, Any] = {
    "application_name": "gofish",
    "connect_timeout": 5,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# The first frees the rows of a server that freezes in mid-transaction.
_PREPARE = """SELECT set_config('idle_in_transaction_session_timeout', '3s', false),
    set_config('statement_timeout', '10s', false)"""
_REST_SECONDS = 0.25


def connect(url: str) -> Driver:
    """Raises StorageError, with a cause for the host's eyes."""
    try:
        if not url.startswith(("postgresql://", "postgres://")):
            raise ValueError
        settings = _DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
    except (ValueError, psycopg.Error):
        raise StorageError(
            "The database's URL must be like postgresql://USER:PASSWORD@HOST/NAME, "
            "with any special characters percent-encoded"
        ) from None
    try:
        driver = psycopg.connect(make_conninfo("", **settings), autocommit=True)
        driver.execute(_PREPARE)
    except (ValueError, psycopg.Error) as error:
        # What is quoted comes from the URL, and in a mistyped one could be the password.
        reason = re.sub(r""" ?["'].*["']""", "", cause(error).rpartition("failed: ")[2])
        reason = " ".join(reason.removeprefix("FATAL:").split())
        raise StorageError(f"Cannot connect to the database: {reason}") from None
    return driver


def cause(error: Exception) -> str:
    """The first line alone, since the details could quote a deck."""
    return str(error).partition("\n")[0]


@lru_cache(maxsize=512)
def translate(query: str) -> str:
    """From ``:name`` to the driver's ``%(name)s``."""
    return re.sub(
        r"'[^']*'|(?<!:):(\w+)",
        lambda found: f"%({found[1]})s" if found[1] else found[0],
        query.replace("%", "%%"),
    )


class Session:
    """A Connection that takes the store's queries."""

    def __init__(self, driver: Driver, opened: float) -> None:
        self.driver, self.opened = driver, opened

    def execute(
        self, query: str, values: Mapping[str, Any] | None = None, /
    ) -> psycopg.Cursor[Any]:
        return self.driver.execute(translate(query), values or {})


class Connections:
    def __init__(self, url: str, count: int) -> None:
        self._url = url
        self._threads = ThreadPoolExecutor(count, "gofish-database")
        self._sessions: dict[int, Session] = {}
        self._trusted_since = self._resting_until = 0.0
        self._last_fault, self._closed = "", False

    async def run(self, work: Callable[[Session], T]) -> T:
        if self._closed:
            raise Unreachable(UNREACHABLE)
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, work)

    def run_behind(self, work: Callable[[Session], object]) -> None:
        """For work that may fail: that is logged, and no more."""
        if not self._closed:
            self._threads.submit(self._run, work)

    def distrust(self) -> None:
        """Open each afresh before its next use: when one has broken, the rest usually have."""
        self._trusted_since = monotonic()

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown()
        for session in self._sessions.values():
            session.driver.close()

    def _run(self, work: Callable[[Session], T]) -> T:
        session = self._session()
        try:
            result = work(session)
        except psycopg.Error as error:
            if session.driver.closed:
                self.distrust()
            raise self._unreachable(f"The database failed: {cause(error)}") from None
        self._last_fault = ""
        return result

    def _session(self) -> Session:
        session = self._sessions.get(threading.get_ident())
        if session and session.opened > self._trusted_since:
            return session
        if session:
            session.driver.close()
        # Or each request in the queue would wait out its own attempt to connect.
        if monotonic() < self._resting_until:
            raise Unreachable(UNREACHABLE)
        try:
            session = Session(connect(self._url), monotonic())
        except StorageError as error:
            self._resting_until = monotonic() + _REST_SECONDS
            raise self._unreachable(str(error)) from None
        self._sessions[threading.get_ident()] = session
        return session

    def _unreachable(self, fault: str) -> Unreachable:
        if fault != self._last_fault:
            log.error("%s", fault)
        self._last_fault = fault
        return Unreachable(UNREACHABLE)

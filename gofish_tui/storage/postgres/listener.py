"""The connection that receives PostgreSQL's notifications, on a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import psycopg

from gofish_tui.tables.values.errors import StorageError

from .schema import CHANNEL
from .session import QUERY_TIMEOUT_SECONDS, Session, connect, error_summary

log = logging.getLogger("gofish")

_POLL_INTERVAL_SECONDS = 0.2


class Listener:
    """Passes each notification to the event loop. Any sent while it is disconnected are lost."""

    def __init__(
        self,
        url: str,
        server: str,
        ping_seconds: float,
        on_notice: Callable[[str], None],
        on_change: Callable[[bool], None],
    ) -> None:
        """Connect and start listening. Raises StorageError.

        ``on_change`` gets False when the connection fails, and True when there is a new one.
        """
        self._url = url
        self._server = server
        self._ping_seconds = ping_seconds
        self._on_notice = on_notice
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        self._session: Session | None = self._connect()
        self._thread = threading.Thread(target=self._run, name="gofish-listener", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        self._stopping.set()
        # Wait only briefly: a thread that is stuck on a hung database ends later by itself.
        await asyncio.to_thread(self._thread.join, 2 * _POLL_INTERVAL_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                if self._session is None:
                    self._session = self._connect()
                    self._call_on_loop(self._on_change, True)
                self._receive(self._session)
            except (StorageError, psycopg.Error) as error:
                if self._session:
                    self._session.close()
                    self._session = None
                    log.error("no notices are coming from the database: %s", error_summary(error))
                    self._call_on_loop(self._on_change, False)
                self._stopping.wait(_POLL_INTERVAL_SECONDS)
        if self._session:
            self._session.close()

    def _connect(self) -> Session:
        session = connect(self._url)
        try:
            self._listen(session)
        except (StorageError, psycopg.Error) as error:
            session.close()
            raise StorageError(f"Cannot listen to the database: {error_summary(error)}") from None
        return session

    def _listen(self, session: Session) -> None:
        with session.deadline(QUERY_TIMEOUT_SECONDS):
            session.driver.execute(f"LISTEN {CHANNEL}; LISTEN {CHANNEL}_{self._server}")

    def _receive(self, session: Session) -> None:
        ping_at = monotonic() + self._ping_seconds
        while not self._stopping.is_set():
            for notice in session.driver.notifies(timeout=_POLL_INTERVAL_SECONDS):
                self._call_on_loop(self._on_notice, notice.payload)
            if monotonic() >= ping_at:
                # Repeat LISTEN as a keep-alive, so that no pooler or firewall drops the idle
                # connection.
                self._listen(session)
                ping_at = monotonic() + self._ping_seconds

    def _call_on_loop(self, callback: Callable[[Any], None], value: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, value)

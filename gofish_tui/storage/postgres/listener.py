"""The connection that waits for notices."""

import asyncio
import logging
import threading
from collections.abc import Callable

import psycopg

from gofish_tui.tables.values.errors import StorageError

from .connections import cause, connect
from .schema import CHANNEL

log = logging.getLogger("gofish")

_PAUSE_SECONDS = 0.2


class Listener:
    """Calls back on the event loop. A notice sent while it is not connected is lost."""

    def __init__(
        self,
        url: str,
        server: str,
        on_notice: Callable[[str], None],
        on_change: Callable[[bool], None],
    ) -> None:
        """``on_change`` gets True each time that it connects, and False when it has failed."""
        self._url, self._server = url, server
        self._on_notice, self._on_change = on_notice, on_change
        self._call = asyncio.get_running_loop().call_soon_threadsafe
        self._stopping, self._failing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="gofish-listener", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except (StorageError, psycopg.Error) as error:
                if not self._failing:
                    log.error("no notices are coming from the database: %s", cause(error))
                    self._failing = True
                    self._call(self._on_change, False)
            self._stopping.wait(_PAUSE_SECONDS)

    def _listen(self) -> None:
        with connect(self._url) as driver:
            driver.execute(f"LISTEN {CHANNEL}; LISTEN {CHANNEL}_{self._server}")
            self._failing = False
            self._call(self._on_change, True)
            while not self._stopping.is_set():
                for notice in driver.notifies(timeout=_PAUSE_SECONDS):
                    self._call(self._on_notice, notice.payload)

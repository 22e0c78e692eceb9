"""The connection that waits for notices."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

import psycopg

from gofish_tui.tables.errors import StorageError

from .connections import connect
from .schema import CHANNEL

_PAUSE_SECONDS = 0.2


class Listener:
    """Calls back on the event loop. A notice sent while it is not connected is lost."""

    def __init__(
        self, url: str, server: str, on_notice: Callable[[str], None], on_gap: Callable[[], None]
    ) -> None:
        """``on_gap`` is called when the connection breaks, and each time that it is made."""
        self._url, self._server = url, server
        self._on_notice, self._on_gap = on_notice, on_gap
        self._call = asyncio.get_running_loop().call_soon_threadsafe
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="gofish-listener", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while not self._stopping.is_set():
            with suppress(StorageError):
                self._listen()
            self._stopping.wait(_PAUSE_SECONDS)

    def _listen(self) -> None:
        try:
            with connect(self._url) as driver:
                driver.execute(f"LISTEN {CHANNEL}; LISTEN {CHANNEL}_{self._server}")
                self._call(self._on_gap)
                while not self._stopping.is_set():
                    for notice in driver.notifies(timeout=_PAUSE_SECONDS):
                        self._call(self._on_notice, notice.payload)
        except psycopg.Error:
            self._call(self._on_gap)

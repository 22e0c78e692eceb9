"""Stores a player's changes of settings in the background, and tries again if that fails."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from gofish_tui.scheduling import start_shared_task

from ..values.errors import StorageError

RETRY_SECONDS = 5.0


class SettingsWriter:
    def __init__(self, store: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        #: Why settings could not be read or stored. It is cleared when a write succeeds.
        self.error = ""
        self._store = store
        self._unwritten: dict[str, Any] = {}
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None

    def add(self, changes: Mapping[str, Any]) -> None:
        self._unwritten |= changes
        self.start_pending_write()

    def start_pending_write(self) -> None:
        if self._unwritten and (self._task is None or self._task.done()):
            self._task = start_shared_task(self._write())

    async def close(self) -> None:
        """Try once more to write any pending changes, and stop retrying."""
        self.start_pending_write()
        if self._task:
            await self._task
        if self._retry:
            self._retry.cancel()

    async def _write(self) -> None:
        if self._retry:
            self._retry.cancel()
        while self._unwritten:
            changes = self._unwritten
            self._unwritten = {}
            try:
                await self._store(changes)
            except StorageError as error:
                self._unwritten = changes | self._unwritten
                self.error = str(error)
                self._retry = asyncio.get_running_loop().call_later(
                    RETRY_SECONDS, self.start_pending_write
                )
                return
            self.error = ""

"""A Textual driver for one remote client. It has no threads, and no timer while idle."""

import asyncio
from abc import abstractmethod
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from gofish_tui.ui.terminal.terminal_app import TerminalApp

from .client_io import ClientIO

_RETRY_SECONDS = 0.5


class RemoteDriver(Driver):
    def __init__(self, app: TerminalApp, *, io: ClientIO, **options: Any) -> None:
        super().__init__(app, **options)
        self._game = app
        self._io = io
        self._reader: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._entered = False
        app.flush = self.flush

    def write(self, data: str) -> None:
        self._send(self._game.frames.write(data))

    def flush(self) -> None:
        self._send(self._game.frames.flush())

    def _send(self, data: str) -> None:
        """Frames for a client that is not reading are dropped. It is repainted when it reads."""
        if data and self._entered and self._retry is None:
            if self._io.congested:
                self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._try_again)
            else:
                self._write_frame(data)

    @abstractmethod
    def _write_frame(self, data: str) -> None: ...

    def send_message(self, message: Message) -> None:
        self._game.post_message(message)  # already on the app's loop

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open on the host."""

    def start_application_mode(self) -> None:
        self._entered = True
        self._io.on_resize = self._resize
        size = Size(*self._io.size)
        self.send_message(events.Resize(size, size))
        self._reader = asyncio.create_task(self._read())

    def disable_input(self) -> None:
        if self._reader:
            self._reader.cancel()
            self._reader = None

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._io.on_resize = lambda: None
        if self._retry:
            self._retry.cancel()
        self._entered = False

    def _resize(self) -> None:
        self.send_message(events.Resize.from_dimensions(self._io.size, None))
        # Even at the old size: the window may have shrunk and grown again since.
        self._game.call_later(self._game.repaint_terminal)

    def _try_again(self) -> None:
        if self._io.congested:
            self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._try_again)
        else:
            self._retry = None
            self._game.repaint_terminal()

    @abstractmethod
    async def _read(self) -> None:
        """Deliver the client's input, for as long as there is any."""

    async def _deliver(self, event: Message) -> None:
        spent = self._io.account.spent
        self.process_message(event)
        await self._io.throttle(spent)
        if self._game.input.is_full:  # further input stays in ClientIO, which limits it
            await self._game.input.drained()

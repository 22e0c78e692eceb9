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

_CONGESTION_POLL_SECONDS = 0.5


class RemoteDriver(Driver):
    def __init__(self, app: TerminalApp, *, io: ClientIO, **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal_app = app
        self._io = io
        self._reader: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._in_application_mode = False
        app.flush = self.flush

    def write(self, data: str) -> None:
        self._send(self._terminal_app.frames.write(data))

    def flush(self) -> None:
        self._send(self._terminal_app.frames.flush())

    def _send(self, data: str) -> None:
        """Send a frame, or drop it if the client is not reading.

        The screen is then repainted later.
        """
        if data and self._in_application_mode and self._retry is None:
            if self._io.is_congested:
                self._retry = asyncio.get_running_loop().call_later(
                    _CONGESTION_POLL_SECONDS, self._repaint_when_uncongested
                )
            else:
                self._write_frame(data)

    @abstractmethod
    def _write_frame(self, data: str) -> None: ...

    def send_message(self, message: Message) -> None:
        # Post directly, since this already runs on the app's event loop.
        self._terminal_app.post_message(message)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing, since the URL would open on the server's machine."""

    def start_application_mode(self) -> None:
        self._in_application_mode = True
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
        self._in_application_mode = False

    def _resize(self) -> None:
        self.send_message(events.Resize.from_dimensions(self._io.size, None))
        # Repaint even if the size is unchanged: the window may have shrunk and grown again.
        self._terminal_app.call_later(self._terminal_app.repaint_terminal)

    def _repaint_when_uncongested(self) -> None:
        if self._io.is_congested:
            self._retry = asyncio.get_running_loop().call_later(
                _CONGESTION_POLL_SECONDS, self._repaint_when_uncongested
            )
        else:
            self._retry = None
            self._terminal_app.repaint_terminal()

    @abstractmethod
    async def _read(self) -> None:
        """Deliver the client's input, for as long as there is any."""

    async def _deliver(self, event: Message) -> None:
        spent = self._io.account.spent
        self.process_message(event)
        await self._io.throttle(spent)
        # While this waits for the input queue to drain, new input is held in ``ClientIO``, whose
        # buffer has a size limit.
        if self._terminal_app.input.is_full:
            await self._terminal_app.input.drained()

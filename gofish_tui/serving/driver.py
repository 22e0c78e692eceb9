"""A Textual driver for one remote client. It has no threads, and no timer while idle."""

import asyncio
from contextlib import suppress
from time import perf_counter
from typing import Any, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from gofish_tui.ui.internals import SharedApp, now
from gofish_tui.ui.keyboard import Keyboard

from .client_io import ClientIO

# The alternate screen, no cursor, no wrapping, and bracketed paste.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_MOUSE = "\x1b[?1000{0}\x1b[?1003{0}\x1b[?1006{0}"
_RETRY_SECONDS = 0.5


class RemoteDriver(Driver):
    def __init__(self, app: App[Any], *, io: ClientIO, **options: Any) -> None:
        super().__init__(app, **options)
        self._io = io
        self._reader: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._entered = False

    def write(self, data: str) -> None:
        """Frames for a client that is not reading are dropped, and made good when it does."""
        if self._entered and self._retry is None:
            if self._io.congested:
                self._retry = self._loop.call_later(_RETRY_SECONDS, self._try_again)
            else:
                self._io.write(data)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)  # already on the app's loop

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open on the host."""

    def start_application_mode(self) -> None:
        self._entered = True
        self._io.write(_ENTER)
        self._enable_mouse_support()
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
        if self._entered:
            self._entered = False
            self._disable_mouse_support()
            self._io.write(_LEAVE)

    def _enable_mouse_support(self) -> None:
        if self._mouse:
            self._io.write(_MOUSE.format("h"))

    def _disable_mouse_support(self) -> None:
        if self._mouse:
            self._io.write(_MOUSE.format("l"))

    def _resize(self) -> None:
        self.send_message(events.Resize.from_dimensions(self._io.size, None))
        # Even at the old size: the window may have shrunk and grown again since.
        self._app.call_later(cast(SharedApp, self._app).repaint_terminal)

    def _try_again(self) -> None:
        if self._io.congested:
            self._retry = self._loop.call_later(_RETRY_SECONDS, self._try_again)
        else:
            self._retry = None
            cast(SharedApp, self._app).repaint_terminal()

    async def _read(self) -> None:
        keyboard = Keyboard()
        while True:
            wait = None if keyboard.deadline is None else keyboard.deadline - now()
            arrived, data = perf_counter(), None
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    arrived, data = await self._io.read()
            if data == b"":
                self._app.exit()
                return
            found = keyboard.feed(data) if data else keyboard.tick()
            for event, following in zip(found, [*found[1:], None], strict=False):
                # Of a run of mouse movements, only where it ends matters.
                if not (type(event) is type(following) is events.MouseMove):
                    event.time = arrived
                    await self._deliver(event)

    async def _deliver(self, event: Message) -> None:
        """One at a time, so that what an event costs is known before the next is let in."""
        spent, handled = self._io.account.spent, asyncio.Event()
        self.process_message(event)
        self._app.call_later(handled.set)
        await handled.wait()
        await self._io.pay(spent)

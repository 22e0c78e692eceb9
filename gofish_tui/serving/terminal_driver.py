"""The driver for a remote terminal: escape codes both ways."""

import asyncio
from contextlib import suppress

from textual import events

from gofish_tui.ui.terminal.keyboard import Keyboard, now
from gofish_tui.ui.terminal.terminal_app import is_tmux, mouse_mode

from .driver import RemoteDriver

# The alternate screen, no cursor, no wrapping, bracketed paste, and word of the window's focus.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h"
_LEAVE = "\x1b[0m\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"


class TerminalDriver(RemoteDriver):
    #: Output that is not part of a frame, such as a title. It shares the next frame's packet.
    _held = ""

    def start_application_mode(self) -> None:
        self._game.send = self._send_soon
        self._game.in_tmux = is_tmux({"TERM": self._io.terminal.kind or ""})
        self._io.write(_ENTER + (mouse_mode(True) if self._game.mouse_on else ""))
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        if self._entered:
            self._game.use_mouse(False)
            self._write_frame(_LEAVE)
        super().stop_application_mode()

    def _send_soon(self, data: str) -> None:
        self._held += data
        asyncio.get_running_loop().call_soon(self._write_frame, "")

    def _write_frame(self, data: str) -> None:
        data = self._held + data
        self._held = ""
        if data:
            self._io.write(data)

    async def _read(self) -> None:
        keyboard = Keyboard()
        while True:
            wait = None if keyboard.deadline is None else keyboard.deadline - now()
            arrived = now()
            data = None
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    arrived, data = await self._io.read()
            if data == b"":
                self._game.exit()
                return
            found = keyboard.feed(data, arrived) if data else keyboard.tick()
            for event, following in zip(found, [*found[1:], None], strict=False):
                # Of a run of mouse movements, only where it ends matters.
                if not (type(event) is type(following) is events.MouseMove):
                    await self._deliver(event)

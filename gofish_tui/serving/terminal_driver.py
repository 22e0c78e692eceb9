"""The Textual driver for a remote terminal, which reads and writes escape codes."""

import asyncio
from contextlib import suppress

from textual import events

from gofish_tui.ui.terminal.keyboard import Keyboard, now
from gofish_tui.ui.terminal.terminal_app import is_tmux, mouse_mode_codes

from .driver import RemoteDriver

# Turns on the alternate screen, bracketed paste and focus reports, and turns off the cursor and
# wrapping.
_ENTER_APP_MODE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h"
_LEAVE_APP_MODE = "\x1b[0m\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"


class TerminalDriver(RemoteDriver):
    #: Output that is not part of a frame, such as a title. It is sent in the next frame's packet.
    _pending_output = ""

    def start_application_mode(self) -> None:
        self._terminal_app.send = self._send_soon
        self._terminal_app.in_tmux = is_tmux({"TERM": self._io.terminal.term_name or ""})
        self._io.write(
            _ENTER_APP_MODE + (mouse_mode_codes(True) if self._terminal_app.mouse_on else "")
        )
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        if self._in_application_mode:
            self._terminal_app.use_mouse(False)
            self._write_frame(_LEAVE_APP_MODE)
        super().stop_application_mode()

    def _send_soon(self, data: str) -> None:
        self._pending_output += data
        asyncio.get_running_loop().call_soon(self._write_frame, "")

    def _write_frame(self, data: str) -> None:
        data = self._pending_output + data
        self._pending_output = ""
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
                self._terminal_app.exit()
                return
            found = keyboard.feed(data, arrived) if data else keyboard.expire_partial_sequence()
            for event, following in zip(found, [*found[1:], None], strict=False):
                # Of consecutive mouse movements, deliver only the last, since only the final
                # position matters.
                if not (type(event) is type(following) is events.MouseMove):
                    await self._deliver(event)

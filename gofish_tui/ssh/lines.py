"""Line mode's terminal, on an SSH channel."""

import codecs
import re
from collections import deque

from rich.cells import cell_len

from gofish_tui.plain.terminal import MAX_LINE
from gofish_tui.ui.internals import now

from .channel_io import ChannelIO

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")


class ChannelTerminal:
    def __init__(self, io: ChannelIO, *, pty: bool) -> None:
        """With a pty the client is in raw mode, so echoing and erasing fall to the server."""
        self._io, self._pty = io, pty
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._lines: deque[str | None] = deque()
        self._typed = ""
        self._after_return = False
        self._handed_over: float | None = None

    async def read_line(self) -> str | None:
        if (began := self._handed_over) is not None:
            self._handed_over = None
            await self._io.pay(began)
        while not self._lines:
            _, data = await self._io.read()
            if not data:
                self._lines += [self._typed, None] if self._typed else [None]
                self._typed = ""
            for character in _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data)):
                self._take(character)
        self._handed_over = now()
        return self._lines.popleft()

    def write_line(self, line: str) -> None:
        if self._io.congested:
            # Lines cannot be dropped and repainted, as frames can.
            raise BrokenPipeError
        self._io.write(line + ("\r\n" if self._pty else "\n"))

    def _take(self, character: str) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        echo = ""
        if character == "\r" or (character == "\n" and not after_return):
            self._lines.append(self._typed)
            self._typed, echo = "", "\r\n"
        elif character == "\x03" or (character == "\x04" and not self._typed):
            self._lines.append(None)
        elif character in "\x7f\b":
            self._typed, echo = self._typed[:-1], "\b \b" * cell_len(self._typed[-1:])
        elif (character.isprintable() or character == "\t") and len(self._typed) < MAX_LINE:
            self._typed, echo = self._typed + character, character
        if self._pty and echo and not self._io.congested:
            self._io.write(echo)

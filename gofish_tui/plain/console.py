"""Reads and writes lines of text for one player.

While waiting for input, it prints the server's notices.
"""

import asyncio
from collections.abc import Awaitable

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.text import clean, to_ascii
from gofish_tui.words.phrases import dots_to_commas

from .terminal import MAX_LINE_LENGTH, Terminal


class Console:
    def __init__(self, session: PlayerSession, terminal: Terminal, screen_height: int = 0) -> None:
        self._screen_height = screen_height
        self._session = session
        self._terminal = terminal
        self._read_task: asyncio.Task[str | None] | None = None

    def say(self, *texts: str) -> None:
        """Write each text on its own line, skipping empty ones."""
        for text in map(dots_to_commas, texts):
            for line in (to_ascii(text) if self._session.settings.ascii else text).splitlines():
                self._terminal.write_line(line)

    def scroll_text_off_screen(self) -> None:
        """Print blank lines, so that the next player at this screen cannot read the last hand."""
        for _ in range(self._screen_height):
            self._terminal.write_line("")

    def say_refusal(self, refusal: Refused) -> None:
        text = str(refusal)
        self.say(text if text.endswith((".", "?")) else f"{text}.")

    async def wait_for_line(self, *news: Awaitable[object]) -> bool:
        """Wait for a typed line, or until any awaitable in ``news`` finishes.

        Return True if a line is ready for ``read``.
        """
        self._read_task = reading = self._read_task or asyncio.create_task(
            self._terminal.read_line()
        )
        others = [asyncio.ensure_future(each) for each in (self._tell_notices(), *news)]
        try:
            done, _ = await asyncio.wait([reading, *others], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in others:
                each.cancel()
        for each in done:
            each.result()  # raises the task's error, if any, such as a closed pipe
        return reading.done()

    async def read(self) -> str | None:
        """Return the next line, cleaned, or None for ``quit`` or the end of input."""
        if not (self._read_task and self._read_task.done()):
            await self.wait_for_line()
        assert self._read_task
        typed = self._read_task.result()
        self._read_task = None
        if typed is None:
            return None
        line = clean(typed, MAX_LINE_LENGTH)
        return None if line.lower() in ("quit", "exit") else line

    def close(self) -> None:
        if self._read_task:
            self._read_task.cancel()

    async def _tell_notices(self) -> None:
        while True:
            self.say(await self._session.next_notice())

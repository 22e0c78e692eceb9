"""Line mode on this process's standard input and output."""

import asyncio
import shutil
import sys
import threading
from contextlib import suppress

from gofish_tui.signals import on_stop_signal
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link

from .line_mode import LineMode
from .terminal import MAX_LINE_LENGTH


class _StdioTerminal:
    """Standard input and output.

    Input is read on a thread, since asyncio cannot wait for a Windows console.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._may_read = threading.Semaphore()
        threading.Thread(target=self._read_stdin, daemon=True).start()

    async def read_line(self) -> str | None:
        line = await self._lines.get()
        self._may_read.release()
        return line

    def write_line(self, line: str) -> None:
        try:
            print(line, flush=True)
        except OSError as error:  # treat a closed terminal like a closed pipe
            raise BrokenPipeError from error

    def end_input(self) -> None:
        self._lines.put_nowait(None)

    def _read_stdin(self) -> None:
        # Open standard input as a separate file object, since Python aborts at exit if a thread is
        # still blocked on ``sys.stdin``.
        with (
            suppress(OSError, RuntimeError),
            open(0, errors="replace", closefd=False) as stdin,
        ):
            while self._may_read.acquire() and (line := stdin.readline(MAX_LINE_LENGTH)):
                rest = line
                while len(rest) == MAX_LINE_LENGTH and not rest.endswith("\n"):
                    rest = stdin.readline(MAX_LINE_LENGTH)
                self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.end_input)


async def play_in_line_mode(
    session: PlayerSession,
    link: Link | None,
    puzzle_level: int | None = None,
    puzzle_seed: int | None = None,
) -> None:
    terminal = _StdioTerminal()
    on_stop_signal(terminal.end_input)
    height = shutil.get_terminal_size().lines if sys.stdout.isatty() else 0
    await LineMode(session, terminal, height).run(link, puzzle_level, puzzle_seed)

"""Runs the full-screen app for one remote client."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.link import Link
from gofish_tui.ui.app import StartScreen
from gofish_tui.ui.served_app import ServedApp
from gofish_tui.ui.terminal.depth import detect_colour_depth
from gofish_tui.ui.widgets.base_app import Surroundings

from .client_io import ClientIO
from .terminal_driver import TerminalDriver

_PENDING_REPLIES_TIMEOUT_SECONDS = 1.0
_STATUS_REQUEST = "\x1b[5n"
_STATUS_REPLY = b"\x1b[0n"


class PageIO(ClientIO):
    """The I/O of a browser page. A page is not a terminal, so it supplies its own driver."""

    @abstractmethod
    def surroundings(self) -> Surroundings: ...


async def show_screens(
    session: RemoteSession,
    link: Link | None,
    io: ClientIO,
    frame_rate: Callable[[], int],
    puzzle_level: int | None = None,
) -> None:
    """Run the app until the player quits. Cancelling ends it, and restores the terminal."""
    surroundings = io.surroundings() if isinstance(io, PageIO) else _terminal_surroundings(io)
    opening = StartScreen(link, puzzle_level=puzzle_level)
    app = ServedApp(session, opening, surroundings._replace(frame_rate=frame_rate))
    running = asyncio.create_task(app.serve(size=io.size))
    try:
        await asyncio.shield(running)
    finally:
        if not running.done():
            app.exit()
            await running
    if app.fault:
        raise app.fault
    if app.receipts.is_awaiting_receipt and io.terminal.term_name:
        await _discard_pending_replies(io)


def _terminal_surroundings(io: ClientIO) -> Surroundings:
    depth = detect_colour_depth({**io.terminal.environment, "TERM": io.terminal.term_name or ""})
    return Surroundings(depth, cast(Any, partial(TerminalDriver, io=io)))


async def _discard_pending_replies(io: ClientIO) -> None:
    """Read the terminal's outstanding replies, which would otherwise be typed at the shell.

    Replies come in order, so this sends one more request and reads up to its reply.
    """
    io.write(_STATUS_REQUEST)
    with suppress(TimeoutError):
        async with asyncio.timeout(_PENDING_REPLIES_TIMEOUT_SECONDS):
            while (data := (await io.read())[1]) and _STATUS_REPLY not in data:
                pass

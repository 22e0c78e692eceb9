"""The full-screen app, run for one remote client."""

import asyncio
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

from gofish_tui.plain.line_mode import LineMode
from gofish_tui.tables.link import Link
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.ui import screens
from gofish_tui.ui.app import GoFishApp
from gofish_tui.ui.art.look import depth_of

from .client_io import ClientIO
from .driver import RemoteDriver
from .lines import RemoteTerminal


def preload() -> None:
    """So that no player waits for an import."""
    screens.import_all()


async def show_screens(
    session: RemoteSession,
    link: Link | None,
    puzzle_level: int | None,
    io: ClientIO,
    allows_motion: Callable[[], bool],
) -> None:
    """Until the player quits. Cancelling it ends the app, and restores the terminal."""
    if puzzle_level is not None:  # the app has no screen for puzzles
        await LineMode(session, RemoteTerminal(io)).run(None, puzzle_level)
        return
    app = GoFishApp(
        session,
        link,
        depth=depth_of({**io.terminal.environment, "TERM": io.terminal.kind or ""}),
        load=cast(Any, SimpleNamespace(allows_motion=allows_motion)),
        driver_class=cast(Any, partial(RemoteDriver, io=io)),
    )
    running = asyncio.create_task(app.serve(mouse=session.settings.mouse, size=io.size))
    try:
        await asyncio.shield(running)
    finally:
        if not running.done():
            app.exit()
            await running
    if app.fault:
        raise app.fault

"""The full-screen app, run for one remote client."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from gofish_tui.tables.link import Link
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.ui.app import Opening
from gofish_tui.ui.served_app import ServedApp, import_all
from gofish_tui.ui.terminal.depth import depth_of
from gofish_tui.ui.widgets.base_app import PageStatus, Surroundings

from .client_io import ClientIO
from .driver import RemoteDriver


class PageIO(ClientIO):
    """A terminal in a web page, which has a title, buttons and a text field of its own."""

    #: Whether it is played with fingers.
    touch = False

    @abstractmethod
    def tell_page(self, status: PageStatus) -> None: ...


def preload() -> None:
    """So that no player waits for an import."""
    import_all()


async def show_screens(
    session: RemoteSession,
    link: Link | None,
    io: ClientIO,
    frame_rate: Callable[[], int],
    puzzle_level: int | None = None,
) -> None:
    """Until the player quits. Cancelling it ends the app, and restores the terminal."""
    surroundings = Surroundings(
        depth_of({**io.terminal.environment, "TERM": io.terminal.kind or ""}),
        cast(Any, partial(RemoteDriver, io=io)),
        frame_rate=frame_rate,
    )
    if isinstance(io, PageIO):
        surroundings = surroundings._replace(tell_page=io.tell_page, touch=io.touch)
    app = ServedApp(session, Opening(link, puzzle_level=puzzle_level), surroundings)
    running = asyncio.create_task(app.serve(size=io.size))
    try:
        await asyncio.shield(running)
    finally:
        if not running.done():
            app.exit()
            await running
    if app.fault:
        raise app.fault

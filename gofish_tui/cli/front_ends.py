"""Opens the player's data, and picks the front end that suits their terminal."""

import asyncio
import gc
import logging
import os
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from gofish_tui.options import screen_changes
from gofish_tui.storage import files
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.values.errors import StorageError
from gofish_tui.tables.values.link import Link

from . import network
from .locales import is_utf8

if TYPE_CHECKING:
    from gofish_tui.tables.sessions.remote import RemoteSession
    from gofish_tui.ui.app import GoFishApp
    from gofish_tui.ui.widgets.base_app import Surroundings

_START_SECONDS = 0.5


def wants_lines(args: Namespace) -> bool:
    has_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return "plain" in args or not has_terminal or os.environ.get("TERM") == "dumb"


class _QuietLog(logging.FileHandler):
    """A log that cannot be written is dropped, since a complaint would print over the screen."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        pass


@contextmanager
def _logging_to_file() -> Iterator[None]:
    log = logging.getLogger("gofish")
    handler = _QuietLog(files.data_folder() / files.LOCAL_LOG, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        with suppress(OSError):
            handler.close()


@asynccontextmanager
async def local_session(
    args: Namespace, keep_record: Callable[[Mapping[str, Any]], None] | None = None
) -> AsyncIterator[LocalSession]:
    """If the database cannot be used it is left alone, and play goes on unsaved."""
    try:
        store, warning = sqlite_store(files.data_folder() / files.LOCAL_DATABASE), ""
    except StorageError as error:
        store, warning = sqlite_store(None), str(error)
    with _logging_to_file():
        async with store, LocalSession(store, warning, keep_record) as session:
            session.override(**screen_changes(args, utf8=is_utf8()))
            yield session


def put_off_collections() -> None:
    """Starting up makes little garbage, but looking for it would take a tenth of the time."""

    def resume() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    asyncio.get_running_loop().call_later(_START_SECONDS, resume)


async def play_on(
    args: Namespace,
    session: LocalSession,
    link: Link | None,
    *,
    puzzle_level: int | None = None,
    puzzle_seed: int | None = None,
) -> None:
    """From the table, or a puzzle, or else from home, until the player quits."""
    if wants_lines(args):
        from gofish_tui.plain.local import play_in_lines

        await play_in_lines(session, link, puzzle_level, puzzle_seed)
    else:
        await show_screens(session, link, puzzle_level=puzzle_level, puzzle_seed=puzzle_seed)


async def show_screens(
    session: LocalSession,
    link: Link | None,
    records: Sequence[Mapping[str, Any]] = (),
    *,
    puzzle_level: int | None = None,
    puzzle_seed: int | None = None,
) -> None:
    # Textual holds each change back until its next frame. One player can afford frequent ones.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    from gofish_tui.ui.app import GoFishApp, Opening

    # Looked up once, so that the address that the player agrees to is the one listened on.
    address = cache(network.local_address)
    surroundings = _surroundings()._replace(hosting_reach=lambda: network.describe_reach(address()))
    app = GoFishApp(session, Opening(link, records, puzzle_level, puzzle_seed), surroundings)
    await _run(app, "gofish play --resume")
    if app.wants_to_host:
        from .host import host_from_home

        await host_from_home(session, address())


async def show_served_screens(session: "RemoteSession", link: Link) -> None:
    """For the host of a server in this process."""
    from gofish_tui.ui.app import Opening
    from gofish_tui.ui.served_app import ServedApp

    surroundings = _surroundings()
    os.environ.pop("NO_COLOR", None)  # Textual would apply it to the guests too
    await _run(ServedApp(session, Opening(link), surroundings), "gofish host --resume")


def _surroundings() -> "Surroundings":
    from gofish_tui.ui.terminal.depth import depth_of
    from gofish_tui.ui.terminal.local import local_driver
    from gofish_tui.ui.widgets.base_app import Surroundings

    return Surroundings(depth_of(os.environ), local_driver(), files.export_record)


async def _run(app: "GoFishApp", way_back: str) -> None:
    from gofish_tui.ui.terminal import local

    await local.run(app)
    if app.fault:
        app.fault.add_note(f"gofish has crashed. To carry on your game: {way_back}")
        raise app.fault

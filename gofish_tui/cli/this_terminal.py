"""Opens the local player's session, and runs an app on this process's terminal."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from gofish_tui.locales import stdout_takes_utf8
from gofish_tui.options import settings_overrides
from gofish_tui.storage import files
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.values.errors import StorageError

from .databases import open_store

if TYPE_CHECKING:
    from gofish_tui.ui.app import GoFishApp
    from gofish_tui.ui.widgets.base_app import Surroundings


def wants_line_mode(args: Namespace) -> bool:
    has_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return "plain" in args or not has_terminal or os.environ.get("TERM") == "dumb"


class _QuietLog(logging.FileHandler):
    """A log file that ignores write errors, since reporting them would print over the screen."""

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
    """Open the local session. If the database cannot be used, play goes on without saving."""
    notes: list[str] = []
    try:
        store = open_store(files.LOCAL_DATABASE, notes.append)
        warning = ""
    except StorageError as error:
        store = sqlite_store(None)
        warning = str(error)
    with _logging_to_file():
        async with store, LocalSession(store, warning, keep_record) as session:
            session.override(**settings_overrides(args, utf8=stdout_takes_utf8()))
            for note in notes:
                print(note, file=sys.stderr)
                if not wants_line_mode(args):  # the app will hide stderr until it quits
                    session.notify(note)
            yield session


def surroundings() -> "Surroundings":
    """Return what the app needs to know of this terminal: its colours, driver and file export."""
    from gofish_tui.ui.terminal.depth import detect_colour_depth
    from gofish_tui.ui.terminal.local import local_driver
    from gofish_tui.ui.widgets.base_app import Surroundings

    return Surroundings(detect_colour_depth(os.environ), local_driver(), files.export_record)


async def run_app(app: "GoFishApp", resume_command: str) -> None:
    from gofish_tui.ui.terminal import local

    await local.run_on_local_terminal(app)
    if app.fault:
        app.fault.add_note(f"gofish has crashed. To carry on your game: {resume_command}")
        raise app.fault

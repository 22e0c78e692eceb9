"""Runs the app on this process's own terminal."""

import sys

from textual.driver import Driver

from gofish_tui.signals import on_stop_signal

from .app import GoFishApp


def local_driver() -> type[Driver] | None:
    """None leaves the choice to Textual."""
    if sys.platform == "win32":
        return None
    from .posix_driver import PosixDriver

    return PosixDriver


async def run(app: GoFishApp) -> None:
    on_stop_signal(app.exit)
    await app.serve(mouse=app.session.settings.mouse)

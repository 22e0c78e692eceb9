"""Runs an app on this process's own terminal."""

import os
import sys

from textual.driver import Driver

from gofish_tui.signals import on_stop_signal

from .terminal_app import TerminalApp, is_tmux


def local_driver() -> type[Driver]:
    if sys.platform == "win32":
        from .windows_driver import ConsoleDriver

        return ConsoleDriver
    from .posix_driver import PosixDriver

    return PosixDriver


async def run_on_local_terminal(app: TerminalApp) -> None:
    # Python prefers these variables to the terminal's real size, but they are wrong after a resize.
    for name in ("LINES", "COLUMNS"):
        os.environ.pop(name, None)
    app.in_tmux = is_tmux(os.environ)
    on_stop_signal(app.exit)
    await app.serve()

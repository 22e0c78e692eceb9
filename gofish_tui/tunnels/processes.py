"""Starting a program that cannot outlive the game, even if the game is killed outright."""

import asyncio
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

_STOP_SECONDS = 2

# A watchdog reads a process id, and kills that process when its input closes. The system closes
# it however the game ends. Where there is a shell it is used, since "killall python" spares it.
SHELL_WATCHDOG = ("/bin/sh", "-c", 'read -r pid && { read -r end; kill -KILL "$pid"; }')
PYTHON_WATCHDOG = (
    sys.executable,
    "-ISc",
    "import os, sys; os.kill(int(sys.stdin.read()), 9)",
)

# Ctrl+C goes to every program on the terminal. This one must ignore it, since it still has to
# carry the game's goodbye.
if sys.platform == "win32":
    _WATCHDOG = PYTHON_WATCHDOG
    _LAUNCHER: tuple[str, ...] = ()
    _ON_TERMINAL: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _WATCHDOG = SHELL_WATCHDOG
    _LAUNCHER: tuple[str, ...] = ("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh")
    _ON_TERMINAL: dict[str, Any] = {}
    _DETACHED: dict[str, Any] = {"start_new_session": True}


@asynccontextmanager
async def running(command: Sequence[str], *, on_terminal: bool) -> AsyncIterator[Process]:
    """It runs until the block ends, with both its streams in ``stdout``. Raises OSError.

    Only with ``on_terminal`` can it open the terminal to ask a question.
    """
    watchdog = await asyncio.create_subprocess_exec(
        *_WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **_DETACHED
    )
    assert watchdog.stdin
    try:
        # Its input is held open, since a server may take the end of input as a goodbye.
        process = await asyncio.create_subprocess_exec(
            *_LAUNCHER,
            *command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            **(_ON_TERMINAL if on_terminal else _DETACHED),
        )
        watchdog.stdin.write(f"{process.pid}\n".encode())
        try:
            yield process
        finally:
            await _stop(process)
    finally:
        await _stop(watchdog)


async def _stop(process: Process) -> None:
    """Gently at first, so that a password prompt can turn the terminal's echo back on."""
    for send_signal in (process.terminate, process.kill):
        with suppress(ProcessLookupError):
            send_signal()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            break
    assert process.stdin
    process.stdin.close()

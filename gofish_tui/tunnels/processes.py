"""Runs a child program that cannot outlive the game, even if the game is killed outright."""

import asyncio
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

_STOP_TIMEOUT_SECONDS = 2

# A watchdog reads a process id from its input, and kills that process when the input closes. The
# input closes whenever this program exits, even in a crash. The shell watchdog is preferred, since
# it survives "killall python".
SHELL_WATCHDOG = ("/bin/sh", "-c", 'read -r pid && { read -r end; kill -KILL "$pid"; }')
PYTHON_WATCHDOG = (
    sys.executable,
    "-ISc",
    "import os, sys; os.kill(int(sys.stdin.read()), 9)",
)

# Ctrl+C goes to every program on the terminal. The child (ssh) must ignore it, so that the game's
# goodbye still reaches the guests.
if sys.platform == "win32":
    _WATCHDOG = PYTHON_WATCHDOG
    _IGNORE_INTERRUPT_PREFIX: tuple[str, ...] = ()
    _ON_TERMINAL_OPTIONS: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    _DETACHED_OPTIONS: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _WATCHDOG = SHELL_WATCHDOG
    _IGNORE_INTERRUPT_PREFIX: tuple[str, ...] = ("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh")
    _ON_TERMINAL_OPTIONS: dict[str, Any] = {}
    _DETACHED_OPTIONS: dict[str, Any] = {"start_new_session": True}


@asynccontextmanager
async def run_child(command: Sequence[str], *, on_terminal: bool) -> AsyncIterator[Process]:
    """Run a command until the ``with`` block ends, with its stderr merged into ``stdout``.

    It can prompt on the terminal only with ``on_terminal``. Raises OSError.
    """
    watchdog = await asyncio.create_subprocess_exec(
        *_WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **_DETACHED_OPTIONS
    )
    assert watchdog.stdin
    try:
        # Keep the child's input open, since a server may disconnect at the end of input.
        process = await asyncio.create_subprocess_exec(
            *_IGNORE_INTERRUPT_PREFIX,
            *command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            **(_ON_TERMINAL_OPTIONS if on_terminal else _DETACHED_OPTIONS),
        )
        watchdog.stdin.write(f"{process.pid}\n".encode())
        try:
            yield process
        finally:
            await _stop(process)
    finally:
        await _stop(watchdog)


async def _stop(process: Process) -> None:
    """Stop a process, killing it if it does not terminate.

    Terminating it first lets a password prompt turn the terminal's echo back on.
    """
    for send_signal in (process.terminate, process.kill):
        with suppress(ProcessLookupError):
            send_signal()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _STOP_TIMEOUT_SECONDS)
            break
    assert process.stdin
    process.stdin.close()

"""Raises the limit on open files.

Each connection uses one file, and the default limit on macOS is only 256.
"""

import asyncio
import errno
import logging
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

from gofish_tui.serving.admission import Admission

log = logging.getLogger("gofish")

#: How many open files are set aside for the database, listening sockets, key files and Python
#: itself.
_RESERVED_FILES = 64
#: Extra open files to ask for, since some sockets are not yet counted as connections: newly
#: accepted ones, and those from a proxy that has not sent a request.
_SPARE_FILES = 4096
_WARNING_INTERVAL_SECONDS = 60


def fit_open_file_limit(admission: Admission) -> None:
    """Raise the limit to fit the connections allowed. If that fails, warn, and allow fewer."""
    needed = admission.max_connections + admission.max_waiting + _RESERVED_FILES
    allowed = raise_open_file_limit(needed)
    if allowed < needed:
        room = max(allowed - _RESERVED_FILES, 2)
        admission.max_connections = min(admission.max_connections, room * 3 // 4)
        admission.max_waiting = room - admission.max_connections
        log.warning(
            "only %d files may be open, so the limit is %d connections: raise ulimit -Hn to %d",
            *(allowed, admission.max_connections, needed),
        )
    asyncio.get_running_loop().set_exception_handler(_LoopErrorHandler())


def raise_open_file_limit(needed: int) -> int:
    """Try to raise the limit on open files to ``needed``.

    Return the resulting limit, or ``needed`` if that is lower.
    """
    try:
        import resource
    except ImportError:  # Windows has no ``resource`` module, and no such limit on open files
        return needed
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit but refuses high values, so try smaller values one by one.
    for wanted in (needed + _SPARE_FILES, needed, 10_240):
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            break
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
            break
    return needed if soft == resource.RLIM_INFINITY else min(soft, needed)


class _LoopErrorHandler:
    """An asyncio error handler that logs "out of files" only once a minute.

    By default asyncio would log 512 tracebacks a second.
    """

    def __init__(self) -> None:
        self._quiet_until = -inf

    def __call__(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
            if monotonic() >= self._quiet_until:
                log.warning("no more files can be opened, so new connections wait: see ulimit -n")
                self._quiet_until = monotonic() + _WARNING_INTERVAL_SECONDS
        elif isinstance(error, OSError) and "accept_coro" in repr(context.get("future")):
            pass  # Windows reports a failed accept twice: see survive_failed_accepts
        # Ignore asyncio's retry of an accept on a port that has since been closed.
        elif "_start_serving" not in context["message"]:
            loop.default_exception_handler(context)

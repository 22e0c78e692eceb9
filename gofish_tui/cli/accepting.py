"""Keeps a server listening on Windows after a failed accept.

There, asyncio closes a listening socket for good if one accept fails, which happens if a client
resets its connection at that moment.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Any

AcceptFunction = Callable[[socket.socket], Awaitable[Any]]

#: The pause before retrying, so that a lasting fault does not make the loop spin.
_RETRY_DELAY_SECONDS = 0.01


def survive_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Make the loop retry failed accepts. Call it before listening. Only Windows needs it."""
    proactor = getattr(loop, "_proactor", None)  # asyncio has no public access to its proactor
    if proactor is None:
        return
    accept: AcceptFunction = proactor.accept
    proactor.accept = lambda listener: loop.create_task(_accept_next(accept, listener))


async def _accept_next(accept: AcceptFunction, listener: socket.socket) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_RETRY_DELAY_SECONDS)

"""On Windows, asyncio closes a listening socket for good if one accept fails. A client that resets
its connection at that moment is enough."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Any

Accept = Callable[[socket.socket], Awaitable[Any]]

#: So that a fault that lasts, such as having no buffers left, does not keep the loop busy.
_RETRY_SECONDS = 0.01


def survive_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Call before listening. The other systems' loops carry on by themselves."""
    proactor = getattr(loop, "_proactor", None)  # asyncio has no public way to it
    if proactor is None:
        return
    accept: Accept = proactor.accept
    proactor.accept = lambda listener: loop.create_task(_accept_next(accept, listener))


async def _accept_next(accept: Accept, listener: socket.socket) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_RETRY_SECONDS)

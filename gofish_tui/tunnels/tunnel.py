"""Keeps a tunnel open, by reopening it whenever it drops."""

import asyncio
import logging
from contextlib import aclosing
from time import monotonic
from typing import Protocol, Self

from .failures import LoginRefused, TunnelFailed
from .route import Entrance, Route

log = logging.getLogger("gofish")

#: The wait before a retry starts at this, and doubles up to ``LONGEST_RETRY_SECONDS``.
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 15.0
#: The wait before a retry when the server has refused the login.
LOGIN_RETRY_SECONDS = 120.0
#: After a connection that lasted this long, the wait before a retry starts from the shortest again.
_STABLE_CONNECTION_SECONDS = 30.0


class TunnelListener(Protocol):
    async def on_tunnel_up(self, entrance: Entrance) -> None:
        """Called when the tunnel opens, and whenever its entrance changes."""

    async def on_tunnel_down(self, cause: str) -> None:
        """Called when the tunnel drops, and after each failed attempt to reopen it."""


class Tunnel:
    """A tunnel that reopens itself. Use it with ``async with``, which closes it at the end."""

    def __init__(self) -> None:
        self._opened = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def open(self, route: Route, watcher: TunnelListener) -> None:
        """Open the tunnel, and wait until it is up.

        Raises TunnelFailed. ssh may prompt for a password now, but not when it reconnects.
        """
        self._keeper = asyncio.create_task(self._keep_open(route, watcher))
        opened = asyncio.create_task(self._opened.wait())
        try:
            await asyncio.wait([self._keeper, opened], return_when=asyncio.FIRST_COMPLETED)
        finally:
            opened.cancel()
        if self._keeper.done():
            self._keeper.result()

    async def _keep_open(self, route: Route, watcher: TunnelListener) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            began = monotonic()
            try:
                async with aclosing(route.connect(may_ask=not self._opened.is_set())) as entrances:
                    async for entrance in entrances:
                        await watcher.on_tunnel_up(entrance)
                        self._opened.set()
            except TunnelFailed as failure:
                if not self._opened.is_set():
                    raise
                log.warning("the tunnel is down: %s", failure)
                await watcher.on_tunnel_down(str(failure))
                if isinstance(failure, LoginRefused):
                    delay = LOGIN_RETRY_SECONDS
                elif monotonic() - began > _STABLE_CONNECTION_SECONDS:
                    delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

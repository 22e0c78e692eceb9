"""Keeping a tunnel open: when it drops, it is opened again."""

import asyncio
import logging
from contextlib import aclosing
from time import monotonic
from typing import Protocol, Self

from .failures import LoginRefused, TunnelFailed
from .route import Entrance, Route

log = logging.getLogger("gofish")

#: The wait before each new try doubles from the first of these to the second.
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 15.0
LOGIN_RETRY_SECONDS = 120.0
#: A connection that lasts this long was a good one, so the waits start again from the first.
_STEADY_SECONDS = 30.0


class Watcher(Protocol):
    async def tunnel_up(self, entrance: Entrance) -> None:
        """Also called when the entrance changes."""

    async def tunnel_down(self, cause: str) -> None:
        """Also called for each try that fails."""


class Tunnel:
    """Use it with ``async with``, which closes it at the end."""

    def __init__(self) -> None:
        self._opened = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def open(self, route: Route, watcher: Watcher) -> None:
        """Until it is up. Only now may ssh ask a question. Raises TunnelFailed."""
        self._keeper = asyncio.create_task(self._keep_open(route, watcher))
        opened = asyncio.create_task(self._opened.wait())
        try:
            await asyncio.wait([self._keeper, opened], return_when=asyncio.FIRST_COMPLETED)
        finally:
            opened.cancel()
        if self._keeper.done():
            self._keeper.result()

    async def _keep_open(self, route: Route, watcher: Watcher) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            began = monotonic()
            try:
                async with aclosing(route.connect(may_ask=not self._opened.is_set())) as entrances:
                    async for entrance in entrances:
                        await watcher.tunnel_up(entrance)
                        self._opened.set()
            except TunnelFailed as failure:
                if not self._opened.is_set():
                    raise
                log.warning("the tunnel is down: %s", failure)
                await watcher.tunnel_down(str(failure))
                if isinstance(failure, LoginRefused):
                    delay = LOGIN_RETRY_SECONDS
                elif monotonic() - began > _STEADY_SECONDS:
                    delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

from contextlib import AsyncExitStack

import pytest

from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from tests.support.tables import setup, visitor


class Server:
    """A lobby, its visitors, and a clock that a test can put forward."""

    def __init__(self, store, sessions):
        self.store, self._sessions, self._skipped = store, sessions, 0
        self.lobbies = [Lobby(store, TableLimits())]
        real = store.now
        store.now = lambda: real() + self._skipped

    @property
    def lobby(self):
        return self.lobbies[-1]

    def set_terms(self, **terms):
        self.lobby.terms = TableLimits(**terms)

    async def arrive(self, name, *, key=True, address="192.0.2.1"):
        return await self._sessions.enter_async_context(visitor(self.lobby, name, key, address))

    async def table(self, seats="human,human", *, people=None, public=True, **options):
        """The links of ann, who opens the table pond, and of those who join her."""
        links = [await (await self.arrive("ann")).open(setup(seats, **options), "pond", public)]
        for name in ("bo", "cy", "di")[: (people or seats.count("human")) - 1]:
            links.append(await (await self.arrive(name)).join("pond"))
        return links

    async def restart(self, **terms):
        self.lobby.stopping = True
        await self._sessions.aclose()
        await self.lobby.wait_for_changes()
        self.lobbies.append(Lobby(self.store, TableLimits(**terms)))

    async def skip(self, seconds):
        self._skipped += seconds
        self.lobby.refresh()
        await self.lobby.wait_for_changes()
        self.lobby.sweep()
        await self.lobby.wait_for_changes()

    async def standing(self, name):
        return await self.store.standing(f"key:{name}", None)


@pytest.fixture
async def server(store):
    async with AsyncExitStack() as sessions:
        server = Server(store, sessions)
        yield server
    await server.lobby.wait_for_changes()

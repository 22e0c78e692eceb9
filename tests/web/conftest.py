import asyncio
from dataclasses import dataclass

import aiohttp
import pytest

from gofish_tui.serving.house import House
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.terms import HouseTerms
from gofish_tui.web.server import WebServer
from gofish_tui.web.settings import WebSettings
from tests.support import ssh
from tests.web.browsers import Tab, chromium


@dataclass
class Doors:
    house: House
    ssh: SshServer
    web: WebServer

    @property
    def url(self):
        return f"http://127.0.0.1:{self.web.port}"

    def drop_browsers(self):
        for socket in list(self.web.sockets):
            socket.hang_up()

    async def stop(self):
        self.ssh.stop_listening()
        self.web.stop_listening()
        await self.house.stop()
        await asyncio.gather(self.ssh.hang_up(), self.web.hang_up())


@pytest.fixture
async def serve(store):
    """Both doors in this process, on loopback."""
    servers = []

    async def serve(terms=None, port=0, public_url=None, **options):
        house = House(Lobby(store, terms or HouseTerms(hold_seconds=0, idle_seconds=0)), **options)
        doors = Doors(
            house,
            SshServer(house, ssh.new_key(), SshSettings()),
            WebServer(house, WebSettings(public_url)),
        )
        await doors.ssh.listen("127.0.0.1", 0)
        await doors.web.listen("127.0.0.1", port)
        servers.append(doors)
        return doors

    yield serve
    for doors in servers:
        if not doors.house.lobby.stopping:
            await doors.stop()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
async def browse():
    """Opens a tab in a browser with cookies of its own. No script may fail in any of them."""
    tabs = []
    async with chromium() as browser:

        async def browse(*args, **options):
            tabs.append(await Tab.open(browser, *args, **options))
            return tabs[-1]

        yield browse
    assert [error for tab in tabs for error in tab.errors] == []

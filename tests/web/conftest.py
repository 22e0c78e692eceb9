import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass

import aiohttp
import pytest

from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.web.server import WebServer
from gofish_tui.web.settings import WebSettings
from tests.support import ssh
from tests.web import engines
from tests.web.browsers import Tab


@dataclass
class Doors:
    game_server: GameServer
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
        await self.game_server.stop()
        await asyncio.gather(self.ssh.hang_up(), self.web.hang_up())


@pytest.fixture
async def serve(store):
    """Both doors in this process, on loopback."""
    servers = []

    async def serve(terms=None, port=0, public_url=None, version=None, **options):
        game_server = GameServer(
            Lobby(store, terms or TableLimits(seat_hold_seconds=0, default_move_seconds=0)),
            **options,
        )
        doors = Doors(
            game_server,
            SshServer(game_server, ssh.new_key(), SshSettings()),
            WebServer(game_server, WebSettings(public_url)),
        )
        doors.web.pages.version = version or doors.web.pages.version
        await doors.ssh.listen("127.0.0.1", 0)
        await doors.web.listen("127.0.0.1", port)
        servers.append(doors)
        return doors

    yield serve
    for doors in servers:
        if not doors.game_server.lobby.stopping:
            await doors.stop()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
async def open_tab():
    """Opens a tab with cookies of its own. In Chromium, no script may fail in any of them."""
    windows, browser = [], None
    async with AsyncExitStack() as stack:

        async def open_tab(engine, size, *, phone, **options):
            nonlocal browser
            if engine != "chromium":
                opening = getattr(engines, engine)(size, phone)
                return Tab(await stack.enter_async_context(opening), phone)
            browser = browser or await stack.enter_async_context(engines.chromium())
            windows.append(await engines.ChromiumWindow.open(browser, size, phone, **options))
            return Tab(windows[-1], phone)

        yield open_tab
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture
def browse(open_tab):
    """In Chromium."""

    async def browse(url, name=None, size=(390, 664), *, phone=True, **options):
        return await (await open_tab("chromium", size, phone=phone, **options)).visit(url, name)

    return browse

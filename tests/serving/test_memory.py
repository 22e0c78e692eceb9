"""Closed screens and apps are freed. ``python -m tests.benchmarks memory`` is the long version."""

import asyncio
import gc
from contextlib import asynccontextmanager

import pytest
from textual._styles_cache import StylesCache
from textual.dom import DOMNode
from textual.screen import Screen

from gofish_tui.serving.client_io import ClientIO
from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.table.table import Table
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.web.server import WebServer
from gofish_tui.web.settings import WebSettings
from tests.benchmarks.memory import LOBBY, SCREENS
from tests.support import ssh
from tests.support.tables import until
from tests.support.web import PageSocket

_OF_A_VISIT = DOMNode, StylesCache, ClientIO, PlayerSession, Table


def alive(kinds):
    gc.collect()
    return [each for each in gc.get_objects() if issubclass(type(each), kinds)]


@asynccontextmanager
async def by_ssh(game_server):
    door = SshServer(game_server, ssh.new_key(), SshSettings())
    await door.listen("127.0.0.1", 0)
    async with await ssh.log_in(door.port) as connection:
        client = await ssh.start(connection)

        async def press(key):
            client.send({"escape": "\x1b[27u", "enter": "\r"}.get(key, key))

        yield client, press
    door.stop_listening()
    await door.hang_up()


@asynccontextmanager
async def by_browser(game_server):
    door = WebServer(game_server, WebSettings())
    await door.listen("127.0.0.1", 0)
    async with PageSocket(door.port) as page:

        async def press(key):
            await page.type(key if len(key) == 1 else "")
            if len(key) > 1:
                await page.socket.send_json(["key", key])

        yield page, press
    door.stop_listening()
    await door.hang_up()


@pytest.mark.parametrize("visiting", [by_ssh, by_browser])
@pytest.mark.slow
async def test_a_visit_leaves_nothing_behind(store, visiting):
    # Kept, so that their ids are not used again.
    earlier = {id(each): each for each in alive(_OF_A_VISIT)}

    def new(kinds):
        return [type(each).__name__ for each in alive(kinds) if id(each) not in earlier]

    async def only(most, kinds):
        # Each look takes a full collection, so it is not made as often as ``until`` would.
        for _ in range(20):
            if len(found := new(kinds)) <= most:
                return
            await asyncio.sleep(0.1)
        pytest.fail(f"still alive: {found}")

    game_server, emptied = GameServer(Lobby(store, TableLimits())), asyncio.Event()
    game_server.on_empty = emptied.set
    async with visiting(game_server) as (visitor, press):
        await visitor.sees(LOBBY)
        screens = len(new(Screen))
        for key in SCREENS:
            await press(key)
            await until(lambda: LOBBY not in visitor.text)
            await press("escape")
            await visitor.sees(LOBBY)
        # Textual may hold the last screen to close until another does.
        await only(screens + 1, Screen)
        await press("enter")
        await until(lambda: LOBBY not in visitor.text)
    await until(emptied.is_set)
    await only(0, _OF_A_VISIT)
    await game_server.stop()

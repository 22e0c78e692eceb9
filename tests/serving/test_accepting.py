"""A client that resets its connection as it is accepted does not close the door."""

import asyncio
import socket
import struct
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial
from types import SimpleNamespace

import pytest

from gofish_tui.cli.doors import open_doors
from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.web.settings import WebSettings
from tests.support import ssh
from tests.support.tables import until
from tests.support.web import PageSocket


def accept_as_windows_does(monkeypatch, failures):
    """asyncio's own accept loop for Windows, over a proactor whose first accepts fail."""
    loop = asyncio.get_running_loop()

    async def accept(listener):
        connection, address = await loop.sock_accept(listener)
        if failures:
            connection.close()
            raise failures.pop()
        return connection, address

    def stop_serving(listener):
        loop._accept_futures[listener.fileno()].cancel()
        loop.remove_reader(listener)
        listener.close()

    proactor = SimpleNamespace(accept=lambda listener: loop.create_task(accept(listener)))
    monkeypatch.setattr(loop, "_proactor", proactor, raising=False)
    monkeypatch.setattr(loop, "_accept_futures", {}, raising=False)
    monkeypatch.setattr(loop, "_start_serving", partial(BaseProactorEventLoop._start_serving, loop))
    monkeypatch.setattr(loop, "_stop_serving", stop_serving)


def reset_connection(port):
    with socket.create_connection(("127.0.0.1", port)) as client:
        no_lingering = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)


@pytest.mark.parametrize("door", ["ssh", "web"])
async def test_a_door_keeps_listening_after_an_accept_fails(store, monkeypatch, door):
    failures = []
    if sys.platform != "win32":
        failures += [OSError(22, "The network name is no longer available"), ConnectionResetError()]
        accept_as_windows_does(monkeypatch, failures)
    server = GameServer(Lobby(store, TableLimits()))
    async with open_doors(server, ssh.new_key(), SshSettings(), WebSettings()) as doors:
        await doors.listen("127.0.0.1", [0], [0])
        for _ in range(2):
            reset_connection(getattr(doors, door).port)
        await until(lambda: not failures)
        client = await ssh.start(await ssh.log_in(doors.ssh.port), "--plain")
        await client.reads("Hello")
        async with PageSocket(doors.web.port, plain=1) as page:
            await page.reads("Hello")

"""A server with no time to spare."""

import json
from types import SimpleNamespace

import pytest

from gofish_tui.serving import newcomers
from gofish_tui.web.server import WebServer
from gofish_tui.web.settings import WebSettings
from tests.support import ssh
from tests.support.tables import until
from tests.support.web import PageSocket


@pytest.fixture
def load(monkeypatch):
    monkeypatch.setattr(newcomers, "ADMISSION_INTERVAL_SECONDS", 0.01)
    monkeypatch.setattr(newcomers, "QUEUE_POSITION_REPORT_SECONDS", 0.01)
    load = SimpleNamespace(full=False, frame_rate=lambda: -1, is_full=lambda: load.full)
    return load


@pytest.fixture
def host_key():
    return ssh.new_key()


@pytest.fixture
async def server(serve, load, key_file, host_key):
    return await serve(game_server={"load": load}, admin_keys=key_file(host_key))


async def test_newcomers_wait_in_order_while_the_seated_play(server, connect, load, host_key):
    seated = await connect()
    await seated.sees("Your turn")
    load.full = True
    assert not server.game_server.is_accepting_players
    queue = []
    for options in ({}, {}, {"command": None, "term": None}):
        queue.append(await connect(**options))
        await queue[-1].reads(f"number {len(queue)} in the queue")
    impatient, fidgeting, piped = queue
    fidgeting.send("?")
    piped.send("portrait otter\n")
    piped.channel.write_eof()
    impatient.send("\x03")
    assert await impatient.ended() == 0
    await piped.reads("number 2")

    seated.send("?")
    await seated.sees("How to play")
    await (await connect("stats", term=None)).reads("games")
    await (await connect(None, key=host_key)).sees("Quick game")
    totals = await connect("admin totals --json", key=host_key, term=None)
    await totals.ended()
    assert json.loads(totals.raw)["newcomers_waiting_here"] == 2

    load.full = False
    await fidgeting.sees("Your turn")
    await piped.reads("Your portrait is the otter")
    assert b"How to play" not in fidgeting.raw and server.game_server.is_accepting_players


@pytest.mark.parametrize("command", [None, "join pond", "play --table pond", "play --resume"])
async def test_coming_back_to_a_seat_is_not_being_new(server, connect, load, command):
    key = ssh.new_key()
    first = await connect("play --table pond --seats human,easy", key=key, term=None)
    await first.reads("Your turn")
    first.connection.abort()
    await until(lambda: not server.game_server.visits)
    load.full = True
    await (await connect(command, key=ssh.new_key(), term=None)).reads("busy")
    await (await connect("watch pond", key=key, term=None)).reads("busy")
    await (await connect(command, key=key, term=None)).reads("Your turn")


async def test_a_guest_comes_back_by_rejoin_code(server, connect, load):
    await (await connect("play", term=None)).reads("Your turn")
    (session,) = server.game_server.lobby.roster.recipients
    load.full = True
    await (await connect(f"join {session.rejoin_code}", term=None)).reads("Your turn")


async def test_hanging_up_leaves_the_queue_and_a_stop_ends_it(server, connect, load):
    load.full = True
    gone, staying = await connect(), await connect()
    await staying.reads("number 2")
    gone.connection.abort()
    await staying.reads("number 1")
    await server.game_server.stop()
    await staying.reads("shutting down")
    assert server.game_server.newcomers.waiting_count == 0


async def test_a_browser_waits_in_the_same_queue(server, connect, load):
    load.full = True
    await (await connect()).reads("number 1")
    web = WebServer(server.game_server, WebSettings())
    await web.listen("127.0.0.1", 0)
    async with PageSocket(web.port) as page:
        await page.reads("number 2 in the queue")
        load.full = False
        await page.sees("Quick game")
    web.stop_listening()
    await web.hang_up()

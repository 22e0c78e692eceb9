"""Many apps in one process: each trap has a test that fails without its remedy."""

import asyncio
import gc
import re
import socket
import sys
import weakref

import pytest
from textual.strip import Strip

from gofish_tui import dealing, games
from gofish_tui.model.selection import Selection
from gofish_tui.tables.table.terms import TableLimits
from tests.support import ssh
from tests.support.decks import stacked
from tests.support.tables import until
from tests.support.terminals import LEFT, RIGHT


async def at_table(connect, *args, **options):
    client = await connect(*args, **options)
    await client.sees("Your turn")
    return client


async def round_trip(client):
    """Proves that all that was sent before has been handled."""
    client.send("?")
    await client.sees("How to play")
    client.send("?")
    await client.sees("in the pond")


async def test_apps_leave_the_process_as_they_found_it(server, connect):
    streams, factory = (sys.stdout, sys.stderr), asyncio.get_running_loop().get_task_factory()
    clients = [await at_table(connect, key=ssh.new_key()) for _ in range(2)]
    assert asyncio.get_running_loop().get_task_factory() is factory
    assert (sys.stdout, sys.stderr) == streams
    for client in clients:
        client.send("\x03")
        assert await client.ended() == 0 and client.restored
    assert (sys.stdout, sys.stderr) == streams


async def test_each_client_gets_its_own_colours_and_characters(connect, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    true = await at_table(connect, env={"COLORTERM": "truecolor"})
    indexed = await at_table(connect)
    sixteen = await at_table(
        connect, "play --speed instant --no-mouse", term="xterm", env={"LANG": "C"}
    )
    depths = [set(re.findall(rb"[34]8;([25]);", c.raw)) for c in (true, indexed, sixteen)]
    assert depths == [{b"2", b"5"}, {b"5"}, set()]
    assert sixteen.raw.isascii() and b"?1000h" not in sixteen.raw and b"?1000h" in true.raw


async def test_window_sizes_are_kept_within_bounds(server, connect):
    client = await at_table(connect)
    app = ssh.only_app(server)
    for asked, given in (((5000, 5000), (300, 100)), ((0, 0), (80, 24)), ((100, 30), (100, 30))):
        client.channel.change_terminal_size(*asked)
        await until(lambda given=given: app.screen.size == given)
    client.screen.resize(30, 100)
    client.send("\x1b[48;5000;5000;0;0t")
    await round_trip(client)
    assert app.size == (100, 30)


async def test_odd_input_makes_no_move_and_breaks_nothing(server, connect):
    client = await at_table(connect)
    state = next(iter(server.game_server.lobby.tables)).state
    position = state.position
    for piece in (b"\xe2\x99", b"\xa0\xff", b"\x1b[97;1:3u", b"\x1b[9999999u", b"\x1b"):
        client.send(piece)
    await client.sees("Back to the table")  # a lone Esc arrived
    client.send("[A")
    await client.sees("The game is saved for")  # and was half of an arrow key, not an ask for aces
    client.send("\x1b[200~23456789tjqka\x1b[201~\x1b")
    await client.sees("Your turn")
    assert state.position == position


async def test_a_flood_drops_only_the_flooder(connect):
    flooder, other = await at_table(connect), await at_table(connect)
    flooder.send(RIGHT * 20_000)
    assert await flooder.ended() == 1
    assert flooder.restored and b"Too much input" in flooder.raw
    await round_trip(other)


async def test_a_long_burst_does_not_hold_up_the_others(server, connect):
    typist = await at_table(connect)
    (visit,) = server.game_server.visits
    other = await at_table(connect)
    typist.send("1" * 15_000)
    await round_trip(other)
    assert visit.io._unread_bytes > 10_000


@pytest.mark.slow
@pytest.mark.parametrize("stall", ["channel", "socket"])
async def test_frames_are_dropped_for_a_client_that_stops_reading(server, connect, stall):
    client = await at_table(connect, window=4096 if stall == "channel" else 2**30)
    (visit,), app = server.game_server.visits, ssh.only_app(server)
    other = await at_table(connect)
    transport = visit.io.channel.get_extra_info("connection")._transport
    for end, buffer in ((transport, socket.SO_SNDBUF), (client.connection, socket.SO_RCVBUF)):
        end.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, buffer, 65536)
    reader = client.channel if stall == "channel" else client.connection._transport
    reader.pause_reading()
    visit.io.write("\0" * 600_000)  # more than the buffers on the way can hold
    await round_trip(other)
    waiting = transport.get_write_buffer_size() + visit.io.channel.get_write_buffer_size()
    client.send("?")
    await until(lambda: app._driver._retry)
    assert transport.get_write_buffer_size() + visit.io.channel.get_write_buffer_size() <= waiting
    reader.resume_reading()
    await client.sees("How to play")


@pytest.mark.parametrize("fault", [ZeroDivisionError, SystemExit])
async def test_a_crash_ends_one_session_and_logs_no_hand(
    connect, monkeypatch, caplog, capfd, fault
):
    def crash(self, view, step):
        raise fault(view.hand)

    monkeypatch.setattr(Selection, "step_target", crash)
    unlucky, other = await at_table(connect), await at_table(connect)
    unlucky.send("\t")
    assert await unlucky.ended() == 1
    assert unlucky.restored and b"something went wrong" in unlucky.raw
    logged = caplog.text + capfd.readouterr().err
    assert "crashed" in logged and not re.search(r"'[2-9TJQKA][CDHS]'", logged)
    await round_trip(other)


async def test_a_hang_up_frees_the_app_and_its_table(server, connect):
    client = await at_table(connect)
    client.send(RIGHT + "\x1b[101u")
    await round_trip(client)
    app = weakref.ref(ssh.only_app(server))
    client.connection.abort()
    await until(lambda: not server.game_server.visits)
    await until(lambda: gc.collect() is not None and app() is None)
    assert not server.game_server.lobby.tables and not server.game_server.lobby.roster.view.people


async def test_a_cursor_move_is_small_and_leaves_no_cyclic_lines(connect, monkeypatch):
    game = stacked("2345678", "9TJQKA9")
    monkeypatch.setattr(games, "deal", lambda *_: game)
    client = await at_table(connect, size=(140, 40), env={"COLORTERM": "truecolor"})
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for key, rank in ((LEFT, "eights"), (RIGHT, "twos"), (RIGHT, "threes")):
            before = len(client.raw)
            client.send(key)
            await client.sees(f"for {rank}?")
            assert len(client.raw) - before <= 4096
        gc.collect()
        assert not [item for item in gc.garbage if isinstance(item, Strip)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


@pytest.mark.parametrize("term", ["xterm-256color", None])
async def test_no_byte_depends_on_a_hidden_card(serve, monkeypatch, term):
    async def shows(client, words):
        await (client.sees(words) if term else client.reads(words))

    sent = []
    for hidden, stock in (("QQ89TJA", "A9"), ("J8899TA", "Q9")):
        game = stacked(hidden, "K234567", stock=stock, names=("ann", "bo"))
        monkeypatch.setattr(games, "deal", lambda *_, game=game: game)
        monkeypatch.setattr(dealing, "choose_dealer", lambda *_: (1, ()))
        server = await serve()
        ann = await ssh.start(await ssh.log_in(server.port), "play --table pond --coach", term=None)
        await ann.reads("Waiting for players")
        bo = await ssh.start(
            await ssh.log_in(server.port, "bo", ssh.new_key()),
            "join pond --speed instant",
            term=term,
        )
        await shows(bo, "Waiting for ann")
        cy = await ssh.start(
            await ssh.log_in(server.port, "cy"), "watch pond --speed instant", term=term
        )
        await shows(cy, "Waiting for ann")
        ann.send("j\n")
        await shows(bo, "Your turn")
        await shows(cy, "Waiting for bo")
        bo.send("mh" if term else "memory\nhint\n")
        await shows(bo, "ann for" if term is None else "Memory")
        for client in (bo, cy):
            client.send("s" if term else "score\n")
            await shows(client, "Every move" if term else "0 points")
        sent.append([client.text if term else bytes(client.raw) for client in (bo, cy)])
        # Not the spade that measures how wide the terminal draws it.
        sent[-1] += [set(re.findall("[♣♦♥♠](?!\x1b\\[6n)", cy.raw.decode()))]
        await server.game_server.stop()
        await server.game_server.lobby.store.discard(
            (await server.game_server.lobby.store.find("pond")).id
        )
    assert sent[0] == sent[1] and not sent[0][2]


async def test_the_lobby_is_live_and_a_private_table_is_joined_by_its_command(connect):
    looker = await connect(None, user="cy")
    await looker.sees("Here now (1)")
    ann = await connect("play --seats human,human")
    await ann.sees("private")
    await connect("play --table pond --public --game split", user="di")
    await looker.sees("1 free")
    await looker.sees("Here now (2): cy, di")
    command = re.search(r"ssh -t -p \d+ 127.0.0.1 (join (\w+))", ann.text)
    assert command[2] not in looker.text
    await connect(command[1], user="bo")
    await ann.sees("in the pond")
    looker.send(RIGHT + "\r")
    await looker.sees("in the pond")


@pytest.mark.slow
async def test_countdown_cover_and_the_idle_warning_are_seen(serve):
    server = await serve(TableLimits(seat_hold_seconds=2, default_move_seconds=4.5))
    clients = []
    for name, command in (("ann", "play --table pond"), ("bo", "join pond")):
        connection = await ssh.log_in(server.port, name)
        clients.append(await ssh.start(connection, f"{command} --speed instant"))
        await clients[-1].sees("Waiting", "Your turn")
    await until(lambda: any("Your turn" in client.text for client in clients))
    slow, waiting = sorted(clients, key=lambda client: "Your turn" not in client.text)
    slow.send("?")
    await slow.sees("or a bot covers for you")
    slow.connection.abort()
    await waiting.sees("is away: a bot covers in")
    await waiting.sees("Your turn")
    assert "bot covers" in waiting.text


async def test_line_mode_shares_a_table_and_its_chat(connect):
    ann = await connect("play --table pond --speed instant")
    await ann.sees("join pond")
    bo = await connect("join pond --plain", user="bo")
    bo.send("say hellp\x7fo\r")
    await ann.sees("“hello”")
    ann.send("/\t\r")
    await bo.reads('ann says: "Hello!"')
    bo.channel.write_eof()
    assert await bo.ended() == 0
    assert b"\x1b" not in bo.raw and b"a bot covers, and you get its result" in bo.raw

"""Requests that AsyncSSH handles by itself, so that no session's own limits would see them."""

import socket
from contextlib import suppress

import asyncssh
import pytest

from gofish_tui.serving import token_bucket
from gofish_tui.ssh.channel import Channel
from gofish_tui.ssh.internals import transport_of
from gofish_tui.ssh.settings import MAX_UNSENT_REPLY_BYTES
from gofish_tui.tables.table.terms import TableLimits
from tests.support import ssh
from tests.support.tables import until


@pytest.fixture
def clock(monkeypatch):
    """Stopped, so that nothing is earned back while a test runs."""
    clock = [0.0]
    monkeypatch.setattr(token_bucket, "monotonic", lambda: clock[0])
    return clock


async def test_a_flood_of_resizes_waits_while_others_play(server, connect, monkeypatch):
    handled = []
    monkeypatch.setattr(Channel, "terminal_size_changed", lambda *_: handled.append(True))
    flooder, other = await connect(), await connect()
    await other.sees("Your turn")
    for _ in range(10_000):
        flooder.channel.change_terminal_size(90, 30)
    await until(lambda: len(handled) > 1000)
    other.send("?")
    await other.sees("How to play")
    assert len(handled) < 5000


@pytest.mark.parametrize(("count", "size"), [(501, 1), (7, 10_000)])
async def test_the_environment_is_limited(server, count, size):
    connection, reasons = await ssh.log_in(server.port), []
    connection.get_owner().connection_lost = reasons.append
    environment = {f"V{number}": "x" * size for number in range(count - 1)}
    await (await ssh.start(connection, env=environment)).sees("Quick game")
    with suppress(asyncssh.Error):
        await ssh.start(connection, env={**environment, "LAST": "x" * size})
    await until(lambda: reasons)
    assert "Too much environment" in str(reasons[0])


@pytest.mark.parametrize("anew", ["connection", "session"])
async def test_an_address_that_keeps_starting_afresh_is_made_to_wait(serve, clock, anew):
    server = await serve(TableLimits(max_per_address=10))
    connection, held = await ssh.log_in(server.port), []
    delay_for = server.game_server.admission.delay_for
    server.game_server.admission.delay_for = lambda client: (
        held.append(delay_for(client)) or held[-1]
    )
    while not any(wait > 0.1 for wait in held):
        assert len(held) < 20
        await (await ssh.start(connection, "stats", term=None)).ended()
        if anew == "connection":
            connection.close()
            await connection.wait_closed()
            connection = await ssh.log_in(server.port)
    assert len(held) == 15
    await (await ssh.start(connection, "stats", term=None)).reads("games")


async def test_a_client_that_asks_and_never_reads_is_dropped(server, connect):
    client = await connect()
    await client.sees("Your turn")
    (connection,) = server.connections
    transport = transport_of(connection)
    for end, buffer in ((transport, socket.SO_SNDBUF), (client.connection, socket.SO_RCVBUF)):
        end.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, buffer, 65536)
    transport_of(client.connection).pause_reading()
    transport.write(bytes(2 * MAX_UNSENT_REPLY_BYTES))  # as if it had been asking for a minute
    client.send("1")
    await until(lambda: not server.connections)
    client.connection.abort()

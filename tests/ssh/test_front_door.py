"""Connection limits, relays and invitations."""

import asyncio
import socket
import struct

import asyncssh
import pytest

from gofish_tui.cli.arguments import make_parser
from gofish_tui.serving import limits
from gofish_tui.ssh.proxy import Endpoints, split_header
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.peers import OnlinePlayer, PeerReport, Peers
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused
from tests.support import ssh
from tests.support.tables import until

DIRECT = Endpoints("127.0.0.1", "127.0.0.1", 2222)
V1 = b"PROXY TCP4 192.0.2.1 198.51.100.1 50000 2200\r\n"


def v2(command, family, body):
    return b"\r\n\r\n\0\r\nQUIT\n" + struct.pack("!BBH", command, family, len(body)) + body


V2 = v2(0x21, 0x11, bytes([192, 0, 2, 1, 198, 51, 100, 1]) + struct.pack("!HH", 50000, 2200))


async def silent_socket(server, header=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(header)
    await reader.readline()
    return reader, writer


@pytest.mark.parametrize("key", [None, ssh.new_key()], ids=["guest", "key"])
@pytest.mark.parametrize(
    ("limit", "why"),
    [
        ({"game_server": {"max_connections": 1}}, "server is full"),
        ({"terms": TableLimits(max_per_address=1)}, "your address"),
    ],
)
async def test_connection_limits_count_those_who_have_logged_in(serve, limit, why, key):
    server = await serve(**limit)
    _, silent = await silent_socket(server)
    first = await ssh.log_in(server.port)
    with pytest.raises(asyncssh.DisconnectError, match=why):
        await ssh.log_in(server.port, key=key)
    first.close()
    silent.close()
    await until(lambda: not server.connections)
    (await ssh.log_in(server.port, key=key)).close()


async def test_an_address_is_counted_across_servers(serve):
    class Busy(Peers):
        others = {"other": PeerReport((OnlinePlayer("key:far", "Far", "", "192.0.2.1", "ssh", 0),))}

    server = await serve(TableLimits(max_per_address=1), Busy(), proxy_protocol=True)
    with pytest.raises(asyncssh.DisconnectError, match="your address"):
        await ssh.log_in_through_relay(server.port, "192.0.2.1")
    (await ssh.log_in_through_relay(server.port, "192.0.2.2")).close()


async def test_silent_sockets_make_way_from_the_address_with_most(serve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PENDING_LOGINS", 4)
    server = await serve(game_server={"max_connections": 2}, proxy_protocol=True)
    waiting = server.game_server.admission.waiting
    sockets = [await silent_socket(server, V1.replace(b"2.1 ", b"2.7 "))]  # at a passphrase
    sockets += [await silent_socket(server, V1) for _ in range(8)]
    await asyncio.wait_for(sockets[5][0].read(), 30)
    assert [place.ip for place in waiting] == ["192.0.2.7", *["192.0.2.1"] * 3]
    async with await ssh.log_in_through_relay(server.port, "192.0.2.1") as connection:
        assert (await connection.run("stats")).exit_status == 0
    for _, writer in sockets:
        writer.close()


@pytest.mark.parametrize("header", [V1, V2])
async def test_behind_a_relay_limits_log_and_invitations_are_the_clients(serve, header, caplog):
    caplog.set_level("INFO", "gofish")
    server = await serve(TableLimits(max_per_address=1), proxy_protocol=True)
    connection = await ssh.log_in_through_relay(server.port, "", header=header)
    ann = await ssh.start(connection, "play --table pond", term=None)
    await ann.reads("ssh -t -p 2200 198.51.100.1 join pond")
    assert "192.0.2.1 connected as 'ann'" in caplog.text
    with pytest.raises(asyncssh.DisconnectError, match="your address"):
        await ssh.log_in_through_relay(server.port, "::ffff:192.0.2.1")
    (await ssh.log_in_through_relay(server.port, "192.0.2.2")).close()
    (await ssh.log_in(server.port)).close()  # the host, on the relay's own machine


@pytest.mark.parametrize(
    "settings", [{}, {"proxy_protocol": True, "game_server": {"trusted_proxies": ()}}]
)
async def test_a_header_from_anyone_else_is_not_believed(serve, settings, caplog):
    caplog.set_level("INFO", "gofish")
    server = await serve(**settings)
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await ssh.log_in_through_relay(server.port, "192.0.2.1")
    (await ssh.log_in(server.port)).close()
    assert "192.0.2.1" not in caplog.text


@pytest.mark.parametrize(
    ("header", "ends"),
    [
        (V1, Endpoints("192.0.2.1", "198.51.100.1", 2200)),
        (V2, Endpoints("192.0.2.1", "198.51.100.1", 2200)),
        (
            v2(0x21, 0x21, socket.inet_pton(socket.AF_INET6, "::9") * 2 + b"\0\1\0\2"),
            Endpoints("::9", "::9", 2),
        ),
        (b"PROXY UNKNOWN\r\n", DIRECT),
        (v2(0x20, 0, b""), DIRECT),
    ],
)
def test_a_header_may_come_in_pieces_or_with_what_follows(header, ends):
    assert not any(split_header(header[:size], DIRECT) for size in range(len(header)))
    assert split_header(header + b"SSH-2.0-x\r\n", DIRECT) == (ends, b"SSH-2.0-x\r\n")


@pytest.mark.parametrize(
    "header",
    [
        b"GET / HTTP/1.1\r\n",
        V1.replace(b"192", b"\xff"),
        b"PROXY TCP4 x\r\n",
        b"PROXY " + b"x" * 5000,
        v2(0x21, 0x11, b"abc"),
    ],
    ids=range(5),
)
async def test_a_bad_header_drops_that_connection(serve, header, caplog):
    caplog.set_level("INFO", "gofish")
    server = await serve(proxy_protocol=True)
    _, writer = await silent_socket(server, header)
    await until(lambda: not server.connections)
    writer.close()
    assert "bad PROXY header" in caplog.text


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("fish.example", "-p 2222 fish.example"),
        ("fish.example:2200", "-p 2200 fish.example"),
        ("fish.example:22", "fish.example"),
        ("2001:db8::1", "-p 2222 2001:db8::1"),
        ("[2001:db8::1]:2200", "-p 2200 2001:db8::1"),
    ],
)
def test_an_address_gives_a_command_that_works(address, target):
    name, port = make_parser().parse_args(["serve", "--address", address]).address
    assert SshSettings(public_name=name, public_port=port).target("127.0.0.1", 2222) == target


@pytest.mark.parametrize(
    "address", ["", "a b", "a:", "a:0", "a:99999", "a:b:c", "[a]:1", "ssh://a"]
)
def test_a_bad_address_is_refused(address):
    with pytest.raises(Refused, match="NAME:PORT"):
        make_parser().parse_args(["serve", "--address", address])


async def test_only_modern_cheap_algorithms_are_offered(server):
    reader, writer = await silent_socket(server)
    writer.write(b"SSH-2.0-test\r\n")
    offer = await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
    writer.close()
    assert offer[22:].startswith(b"curve25519-sha256,")
    assert not [word for word in (b"sha1", b"dss", b"diffie", b"cbc", b"zlib") if word in offer]

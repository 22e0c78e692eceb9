"""Each private part of AsyncSSH that is in use. A version that passes may be allowed."""

import subprocess
import sys

import pytest

from gofish_tui.ssh import connection as connection_module
from gofish_tui.ssh.internals import has_key_exchange, transport_of
from tests.support import ssh
from tests.support.tables import until


async def test_a_connections_transport_is_its_sockets_until_it_closes(server):
    client = await ssh.log_in(server.port)
    (connection,) = server.connections
    assert transport_of(connection).get_extra_info("peername") == client.get_extra_info("sockname")
    client.close()
    await until(lambda: transport_of(connection) is None)


@pytest.mark.parametrize("hooked", [True, False])
async def test_a_write_is_one_packet_only_once_the_filler_is_off(server, monkeypatch, hooked):
    if not hooked:
        monkeypatch.setattr(connection_module, "disable_filler_packets", lambda connection: None)
    await (await ssh.start(await ssh.log_in(server.port), term=None)).reads("quit stops")
    (connection,), (visit,), sent = server.connections, server.game_server.visits, []
    with monkeypatch.context() as patch:
        patch.setattr(transport_of(connection), "write", sent.append)
        visit.io.write("hello")
    assert len(sent) == (1 if hooked else 2)


def test_key_exchanges_can_be_asked_about():
    assert has_key_exchange("curve25519-sha256") and not has_key_exchange("none-such")


def test_user_names_are_refused_only_until_that_is_turned_off():
    program = """
import asyncssh
from gofish_tui.ssh import connection as connection_module
from gofish_tui.ssh.internals import allow_any_user_name
for _ in range(2):
    try:
        asyncssh.SSHClientConnectionOptions(username="\\U0001f41f", config=None, client_keys=None)
        print("allowed")
    except ValueError:
        print("refused")
    allow_any_user_name()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["refused", "allowed"]

import pytest

from gofish_tui.serving.game_server import GameServer
from gofish_tui.ssh.authorized_keys import KeyFile
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from tests.support import ssh


@pytest.fixture
async def serve(store):
    """A server in this process, on loopback, so that a test can look inside it."""
    servers = []

    async def serve(terms=None, peers=None, game_server=None, **settings):
        game_server = GameServer(
            Lobby(store, terms or TableLimits(), peers=peers), **game_server or {}
        )
        servers.append(SshServer(game_server, ssh.new_key(), SshSettings(**settings)))
        await servers[-1].listen("127.0.0.1", 0)
        return servers[-1]

    yield serve
    for server in servers:
        server.stop_listening()
        for connection in list(server.connections):
            connection.abort()
        await server.game_server.stop()
        await server.hang_up()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def connect(server):
    async def connect(command="play --speed instant", user="ann", key=None, **options):
        return await ssh.start(await ssh.log_in(server.port, user, key), command, **options)

    return connect


@pytest.fixture
def key_file(tmp_path):
    def key_file(key, options=""):
        path = tmp_path / f"keys-{len(list(tmp_path.iterdir()))}"
        path.write_text(f"{options} {key.export_public_key().decode()}")
        return KeyFile(path)

    return key_file

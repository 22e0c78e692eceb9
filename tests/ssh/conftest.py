import pytest

from gofish_tui.serving.house import House
from gofish_tui.ssh.authorized_keys import KeyFile
from gofish_tui.ssh.server import SshServer
from gofish_tui.ssh.settings import SshSettings
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.terms import HouseTerms
from tests.support import ssh


@pytest.fixture
async def serve(store):
    """A server in this process, on loopback, so that a test can look inside it."""
    servers = []

    async def serve(terms=None, peers=None, house=None, **settings):
        house = House(Lobby(store, terms or HouseTerms(), peers=peers), **house or {})
        servers.append(SshServer(house, ssh.new_key(), SshSettings(**settings)))
        await servers[-1].listen("127.0.0.1", 0)
        return servers[-1]

    yield serve
    for server in servers:
        server.stop_listening()
        for connection in list(server.connections):
            connection.abort()
        await server.house.stop()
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

import pytest

from gofish_tui.ssh.server import Admission, Server
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.terms import HouseTerms
from tests.support import ssh


@pytest.fixture
async def serve(store):
    """A server in this process, on loopback, so that a test can look inside it."""
    servers = []

    async def serve(terms=None, **admission):
        server = Server(Lobby(store, terms or HouseTerms()), Admission(**admission))
        server.port = await server.listen("127.0.0.1", 0, ssh.new_key())
        servers.append(server)
        return server

    yield serve
    for server in servers:
        for client in list(server._clients):
            client.connection.abort()
        await server.stop()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def connect(server):
    async def connect(command="play --speed instant", user="ann", key=None, **options):
        return await ssh.start(await ssh.log_in(server.port, user, key), command, **options)

    return connect

from argparse import Namespace
from contextlib import suppress

import pytest

from gofish_tui.cli.cluster import shared_lobby
from gofish_tui.storage.sql_store import SqlStore
from gofish_tui.tables.table.terms import TableLimits
from tests.support import ssh
from tests.support.terminals import ServerProcess

#: The seats wait long enough that no bot ever moves, and a silent server is soon given up.
QUICK = ("--lease-seconds", 1, "--hold-seconds", 600, "--idle-seconds", 600)


class Cluster:
    """Real ``gofish serve`` processes on one database, each with its own data folder."""

    def __init__(self, url, folder):
        self.url, self.servers, self._folder = url, [], folder
        self._host, self._keys = ssh.new_key(), folder / "admins"
        self._keys.write_bytes(self._host.export_public_key())

    async def start(self, *args, port=0, url=None, **options):
        self.servers.append(server := ServerProcess())
        home, args = self._folder / str(len(self.servers)), (*QUICK, *args)
        return await server.start(
            home,
            "--admin-keys",
            self._keys,
            *args,
            port=port,
            GOFISH_DATABASE=url or self.url,
            **options,
        )

    async def admin(self, server, order):
        async with await ssh.log_in(server.port, "host", self._host) as connection:
            return (await connection.run(f"admin {order}", check=True)).stdout

    async def lobby(self, stack, lease_seconds):
        """A server's lobby in this process, which leaves the cluster when the stack closes."""
        args = Namespace(database=self.url, lease_seconds=lease_seconds, workers=None)
        lobby = await stack.enter_async_context(shared_lobby(args, TableLimits(), ""))
        stack.push_async_callback(lobby.wait_for_changes)
        return lobby

    def store(self):
        from gofish_tui.storage.postgres.database import Postgres

        return SqlStore(Postgres(self.url))


@pytest.fixture
def cluster(postgres, tmp_path):
    cluster = Cluster(postgres.new_url(), tmp_path)
    yield cluster
    for server in cluster.servers:
        with suppress(AttributeError):  # it was never started
            server.kill()
    for server in cluster.servers:
        assert "Traceback" not in server.log and "crashed" not in server.log, server.log
        assert postgres.password not in server.log

"""Sets up a server's lobby and host key on PostgreSQL, for ``--database``."""

import logging
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gofish_tui.storage.sql_store import SqlStore
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.store import Store
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import Refused

if TYPE_CHECKING:
    from asyncssh import SSHKey

log = logging.getLogger("gofish")

HOST_KEY_SECRET_NAME = "host key"


def require_psycopg() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise Refused(
            "PostgreSQL needs the extra postgres: in gofish-tui's source, pip install '.[postgres]'"
        ) from None


@asynccontextmanager
async def shared_lobby(args: Namespace, terms: TableLimits, team: str) -> AsyncIterator[Lobby]:
    require_psycopg()
    from gofish_tui.storage.postgres.database import CONNECTIONS_PER_SERVER, Postgres
    from gofish_tui.storage.postgres.peers import PostgresPeers
    from gofish_tui.storage.postgres.session import NoFreeConnection

    try:
        database = Postgres(args.database)
        async with SqlStore(database) as store:
            peers = PostgresPeers(database, args.lease_seconds, team)
            lobby = Lobby(store, terms, peers=peers)
            async with peers.syncing_with_peers(lobby):
                yield lobby
    except NoFreeConnection as error:
        who = f"--workers {args.workers}" if args.workers else "This server"
        needed = CONNECTIONS_PER_SERVER * (args.workers or 1)
        raise Refused(f"{error}. {who} needs {needed} connections") from None


async def shared_host_key(store: Store, path: Path) -> "SSHKey":
    """Return the SSH host key that the cluster shares.

    The first server to start stores its own key, or a new one if it has none.
    """
    import asyncssh

    own = read_host_key(path)
    offer = own or asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()
    key = asyncssh.import_private_key(await store.get_or_create_secret(HOST_KEY_SECRET_NAME, offer))
    if own and asyncssh.import_private_key(own).public_data != key.public_data:
        log.info("the host key in the database is used, and not the one in %s", path)
    return key


def read_host_key(path: Path) -> str:
    """Return the private key in this file, or "" if there is no such file."""
    from gofish_tui.ssh.host_key import load_host_key

    return load_host_key(path).export_private_key().decode() if path.exists() else ""

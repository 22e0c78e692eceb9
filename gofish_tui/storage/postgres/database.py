"""Implements the ``Database`` protocol on PostgreSQL."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from time import monotonic
from typing import Any

import psycopg

from gofish_tui.tables.values.errors import StorageError

from ..database import Connection, T
from . import schema
from .clock import read_clock
from .pool import Pool
from .session import QUERY_TIMEOUT_SECONDS, Session, connect, error_summary

_POOL_SIZE = 3
#: How many connections one server process holds: the pool's, one for renewing its row in
#: ``servers``, and one for notifications.
CONNECTIONS_PER_SERVER = _POOL_SIZE + 2
_MAX_SECONDS_BETWEEN_CLOCK_CHECKS = 5.0


class Postgres:
    shared = True

    def __init__(self, url: str) -> None:
        """Connect, and create or migrate the schema. Raises StorageError."""
        self.url = url
        #: This server's id.
        self.server = secrets.token_hex(6)
        with connect(url) as session:
            schema.migrate(session)
            try:
                with session.deadline(QUERY_TIMEOUT_SECONDS):
                    self._clock = read_clock(session, None, _MAX_SECONDS_BETWEEN_CLOCK_CHECKS)
            except psycopg.Error as error:
                raise StorageError(f"The database cannot be used: {error_summary(error)}") from None
        with ExitStack() as opened:
            self._pool = Pool(url, _POOL_SIZE)
            opened.callback(self._pool.close)
            #: The connection on which this server renews its lease, to show other servers that it
            #: is alive. It has its own pool, so that slow saves cannot delay a renewal.
            self.lease_pool = Pool(url, 1)
            opened.pop_all()

    def now(self) -> float:
        return monotonic() + self._clock.offset

    @property
    def clock_skew(self) -> float:
        return self._clock.skew

    async def check_clock(self, lease_seconds: float) -> None:
        gap = max(lease_seconds, _MAX_SECONDS_BETWEEN_CLOCK_CHECKS)
        self._clock = await self.lease_pool.run(lambda each: read_clock(each, self._clock, gap))

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._pool.run(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        def transaction(session: Session) -> T:
            with session.driver.transaction():
                return work(session)

        return await self._pool.run(transaction)

    async def write_one(self, query: str, values: Mapping[str, Any]) -> int:
        return await self._pool.run(lambda session: session.execute(query, values).rowcount)

    def notify_servers(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        # Notify in a separate transaction. A commit that notifies takes a database-wide lock, so
        # notifying within a save would hold that lock until the save reached the disk.
        for server in servers - {self.server}:
            notice = f"{schema.CHANNEL}_{server}", f"{table_id} {revision}"
            self._pool.run_in_background(partial(_notify, notice))

    async def claim(self, name: str) -> bool:
        """Return True, since no lock is needed.

        Several servers may run the same game, because the revision number in its row detects
        conflicting saves.
        """
        return True

    async def release(self, name: str, *, for_good: bool) -> None:
        pass

    async def purge_deleted(self) -> None:
        """Do nothing, since PostgreSQL's own vacuum removes deleted rows."""

    async def back_up(self, before: str) -> str:
        """Do nothing, since backing up PostgreSQL is the job of whoever runs the server."""
        return ""

    def hide_error_details(self) -> None:
        """Do nothing, since errors from the pools never include their cause."""

    def reconnect(self) -> None:
        self._pool.reconnect()
        self.lease_pool.reconnect()

    def prepare_to_stop(self) -> None:
        self._pool.prepare_to_stop()
        self.lease_pool.prepare_to_stop()

    def close(self) -> None:
        self._pool.close()
        self.lease_pool.close()


def _notify(notice: tuple[str, str], session: Session) -> None:
    session.driver.execute("SELECT pg_notify(%s, %s)", notice)

"""The Database, on PostgreSQL."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic
from typing import Any

from ..database import Connection, T
from . import schema
from .connections import Connections, Session, connect

_THREADS = 3
#: A slower answer, as to a process that was frozen, says too little of when it was given.
_PROMPT_SECONDS = 0.25


class Postgres:
    shared = True

    def __init__(self, url: str) -> None:
        """Make or migrate the schema. Raises StorageError."""
        #: ``server`` is this one's id.
        self.url, self.server = url, secrets.token_hex(6)
        self._clock_offset = 0.0
        with connect(url) as driver:
            schema.migrate(driver)
            self.set_clock(Session(driver, monotonic()))
        self.connections = Connections(url, _THREADS)

    def now(self) -> float:
        return monotonic() + self._clock_offset

    def set_clock(self, database: Connection) -> None:
        asked = monotonic()
        (now,) = database.execute("SELECT extract(epoch FROM clock_timestamp())").fetchone()
        if monotonic() - asked < _PROMPT_SECONDS or not self._clock_offset:
            self._clock_offset = float(now) - asked

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self.connections.run(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        def transaction(session: Session) -> T:
            with session.driver.transaction():
                return work(session)

        return await self.connections.run(transaction)

    async def write_one(self, query: str, values: Mapping[str, Any]) -> int:
        return await self.connections.run(lambda session: session.execute(query, values).rowcount)

    def tell(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        # Apart from the write: a commit that notifies holds one lock for the whole database,
        # and would hold it while it waited for the disk.
        for server in servers - {self.server}:
            notice = f"{schema.CHANNEL}_{server}", f"{table_id} {revision}"
            self.connections.run_behind(partial(_notify, notice))

    async def claim(self, name: str) -> bool:
        """Any number may drive a game here, because its row's revision decides between them."""
        return True

    async def release(self, name: str, *, for_good: bool) -> None:
        pass

    def close(self) -> None:
        self.connections.close()


def _notify(notice: tuple[str, str], session: Session) -> None:
    session.driver.execute("SELECT pg_notify(%s, %s)", notice)

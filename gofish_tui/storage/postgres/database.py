"""The Database, on PostgreSQL."""

import secrets
from collections.abc import Callable, Mapping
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
        #: This server's id. The database sends it no notice of its own writes.
        self.url, self.server = url, secrets.token_hex(6)
        self._clock_offset = 0.0
        with connect(url) as driver:
            schema.migrate(driver)
            self.set_clock(Session(driver, monotonic()))
        self.connections = Connections(url, self.server, _THREADS)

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

    async def claim(self, name: str) -> bool:
        """Any number may drive a game here, because its row's revision decides between them."""
        return True

    async def release(self, name: str, *, for_good: bool) -> None:
        pass

    def close(self) -> None:
        self.connections.close()

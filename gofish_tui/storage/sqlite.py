"""One SQLite file, used from threads. Its every failure becomes a StorageError naming the cause."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from gofish_tui.tables.values.errors import StorageError

from . import schema
from .claims import Claims, result_code
from .database import LEAST_JUMP_SECONDS, Connection, T

#: The first with the ``ON CONFLICT`` forms in use, and the oldest that has been tested.
LEAST_VERSION = (3, 34)
_BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CAUSES = {
    **dict.fromkeys(_DAMAGE, "is damaged"),
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: its folder may be read-only",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


class Sqlite:
    """Reads have a connection and a thread of their own, so a write that waits holds up none."""

    shared = False

    def __init__(self, path: Path | None) -> None:
        """Open or create the file; with None, a database that lasts as long as the process."""
        self._name = path.name if path else "The database"
        self._damage = ""
        self._busy_ms = round(_BUSY_SECONDS * 1000)
        self._last_deadline = inf
        self._clock_offset, self._skew = time.time() - time.monotonic(), 0.0
        self._claims = Claims(path.parent / "locks" if path else None)
        with self._as_storage_errors():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._check_header(path)
                if not path.exists():  # it will hold secrets, and others may read its folder
                    path.touch(mode=0o600)
            self._connection = _connect(path)
            try:
                self._prepare()
                self._reader = _connect(path) if path else self._connection
            except BaseException:
                self._connection.close()
                raise
        self._writing = ThreadPoolExecutor(1, "gofish-write")
        self._reading = ThreadPoolExecutor(1, "gofish-read") if path else self._writing

    def now(self) -> float:
        return time.time()

    @property
    def skew(self) -> float:
        measured = time.monotonic() + self._clock_offset - time.time()
        if abs(measured - self._skew) > LEAST_JUMP_SECONDS:
            self._skew = measured
        return self._skew

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._reading, lambda: work(self._reader))

    async def write(self, work: Callable[[Connection], T]) -> T:
        def transaction() -> T:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                return work(self._connection)

        return await self._write(transaction)

    async def write_one(self, query: str, values: Mapping[str, Any]) -> int:
        return await self._write(lambda: self._connection.execute(query, values).rowcount)

    def tell(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        """There are no others."""

    async def claim(self, name: str) -> bool:
        return await self._run(self._reading, lambda: self._claims.claim(name))

    async def release(self, name: str, *, for_good: bool) -> None:
        await self._run(self._reading, lambda: self._claims.release(name, for_good=for_good))

    def prepare_to_stop(self) -> None:
        self._last_deadline = time.monotonic() + _BUSY_SECONDS

    def close(self) -> None:
        self._writing.shutdown()
        self._reading.shutdown()
        self._claims.close()
        self._reader.close()
        self._connection.close()

    async def _write(self, job: Callable[[], T]) -> T:
        # Counted from now. Otherwise each write in the queue would wait that long for a held lock.
        deadline = min(time.monotonic() + _BUSY_SECONDS, self._last_deadline)

        def within_deadline() -> T:
            if self._damage:  # the file is left for recovery
                raise StorageError(self._damage)
            busy_ms = max(0, round((deadline - time.monotonic()) * 10) * 100)
            if busy_ms != self._busy_ms:
                self._connection.execute(f"PRAGMA busy_timeout = {busy_ms}")
                self._busy_ms = busy_ms
            return job()

        return await self._run(self._writing, within_deadline)

    async def _run(self, thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
        def guarded() -> T:
            with self._as_storage_errors():
                return job()

        return await asyncio.get_running_loop().run_in_executor(thread, guarded)

    def _check_header(self, path: Path) -> None:
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if path.is_file() and path.stat().st_size == 1:
            raise StorageError(f"{self._name} is damaged")

    def _prepare(self) -> None:
        if sqlite3.sqlite_version_info < LEAST_VERSION:
            least = ".".join(map(str, LEAST_VERSION))
            raise StorageError(f"SQLite {least} is needed, and this is {sqlite3.sqlite_version}")
        try:
            version = schema.read_version(self._connection)
        except StorageError as error:
            raise StorageError(f"{self._name} {error}") from None
        self._use_write_ahead_log()
        # A commit then survives the process being killed, without waiting for the disk.
        self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute("PRAGMA foreign_keys = ON")
        if version < schema.VERSION:
            schema.migrate(self._connection)

    def _use_write_ahead_log(self) -> None:
        # This pragma ignores the busy timeout, and two processes may be creating the file.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _as_storage_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = result_code(error)
            cause = f"{self._name} {_CAUSES.get(code, f'refused a request: {error}')}"
            if code in _DAMAGE:
                self._damage = cause
            raise StorageError(cause) from None
        except OSError as error:
            raise StorageError(f"The data folder cannot be used: {error.strerror}") from None


def _connect(path: Path | None) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    # One row of bad bytes must not hide the rest. It is found to be damaged when it is parsed.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection

"""Implements ``Database`` on one SQLite file. Each failure raises a StorageError with its cause."""

import asyncio
import logging
import random
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from typing import Any

from gofish_tui.tables.values.errors import CANNOT_SAVE, StorageError

from . import schema
from .claims import FileLocks, result_code
from .copies import back_up
from .database import MIN_CLOCK_JUMP_SECONDS, Connection, T

log = logging.getLogger("gofish")

#: The oldest SQLite that has the ``ON CONFLICT`` forms used here, and that has been tested.
MIN_VERSION = (3, 34)
_LOCK_TIMEOUT_SECONDS = 2.0
_DAMAGE_ERROR_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_MESSAGE_BY_ERROR_CODE = {
    **dict.fromkeys(_DAMAGE_ERROR_CODES, "is damaged"),
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: its folder may be read-only",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


class Sqlite:
    """A SQLite database.

    Reads have their own connection and thread, so writes cannot delay them.
    """

    shared = False

    def __init__(self, path: Path | None, *, thorough: bool = False) -> None:
        """Open or create the file, or with None, a database in memory.

        ``thorough`` also checks the whole file for damage, and whether it is on a network disk.
        """
        #: Says where the old file was copied to, if it has just been upgraded.
        self.upgrade_note = ""
        self._path = path
        self._name = path.name if path else "The database"
        self._hides_error_details = False
        self._logged_cause = ""
        self._damage = ""
        self._stop_deadline = inf
        self._clock_offset = time.time() - time.monotonic()
        self._skew = 0.0
        self._claims = FileLocks(path.parent / "locks" if path else None)
        with self._as_storage_errors():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._check_header(path)
                if not path.exists():  # create it as private, since it will hold secrets
                    path.touch(mode=0o600)
                self._upgrade(path)
            self._connection = _connect(path)
            try:
                self._configure_and_migrate(thorough)
                self._reader = _connect(path) if path else self._connection
            except BaseException:
                self._connection.close()
                raise
        self._writing = ThreadPoolExecutor(1, "gofish-write")
        self._reading = ThreadPoolExecutor(1, "gofish-read") if path else self._writing

    def now(self) -> float:
        return time.time()

    @property
    def clock_skew(self) -> float:
        measured = time.monotonic() + self._clock_offset - time.time()
        if abs(measured - self._skew) > MIN_CLOCK_JUMP_SECONDS:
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

    def notify_servers(self, servers: frozenset[str], table_id: str, revision: int) -> None:
        """Do nothing, since no other server shares a SQLite file."""

    async def claim(self, name: str) -> bool:
        return await self._run(self._reading, lambda: self._claims.claim(name))

    async def release(self, name: str, *, for_good: bool) -> None:
        await self._run(self._reading, lambda: self._claims.release(name, for_good=for_good))

    async def purge_deleted(self) -> None:
        await self._write(
            lambda: self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
        )

    async def back_up(self, before: str) -> str:
        if (path := self._path) is None:
            return ""
        return str(await self._write(lambda: back_up(self._connection, path, before)))

    def hide_error_details(self) -> None:
        self._hides_error_details = True

    def prepare_to_stop(self) -> None:
        self._stop_deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS

    def close(self) -> None:
        self._writing.shutdown()
        self._reading.shutdown()
        self._claims.close()
        self._reader.close()
        self._connection.close()

    async def _write(self, job: Callable[[], T]) -> T:
        # Start the deadline now, not when the job reaches its thread. Otherwise each queued write
        # would wait the full timeout for the same lock, one after another.
        deadline = min(time.monotonic() + _LOCK_TIMEOUT_SECONDS, self._stop_deadline)

        def within_deadline() -> T:
            if self._damage:  # write nothing to a damaged file, so that it can be recovered
                raise self._make_storage_error(self._damage)
            busy_ms = max(0, round((deadline - time.monotonic()) * 1000))
            self._connection.execute(f"PRAGMA busy_timeout = {busy_ms}")
            done = job()
            self._logged_cause = ""
            return done

        return await self._run(self._writing, within_deadline)

    async def _run(self, thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
        def guarded() -> T:
            with self._as_storage_errors():
                return job()

        return await asyncio.get_running_loop().run_in_executor(thread, guarded)

    def _check_header(self, path: Path) -> None:
        # SQLite mistakes a one-byte file for an empty database, and would overwrite it.
        if path.is_file() and path.stat().st_size == 1:
            raise StorageError(f"{self._name} is damaged")

    def _read_version(self, connection: sqlite3.Connection) -> int:
        if sqlite3.sqlite_version_info < MIN_VERSION:
            least = ".".join(map(str, MIN_VERSION))
            raise StorageError(f"SQLite {least} is needed, and this is {sqlite3.sqlite_version}")
        try:
            return schema.read_version(connection)
        except StorageError as error:
            raise StorageError(f"{self._name} {error}") from None

    def _upgrade(self, path: Path) -> None:
        """Back up and migrate an older database file, once nothing else has it open."""
        deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
        while True:
            with closing(_connect(path)) as connection:
                if self._read_version(connection) in (0, schema.VERSION):
                    return
                if _lock_exclusively(connection):
                    copy = back_up(connection, path, "upgrade")
                    schema.migrate(connection)
                    self.upgrade_note = f"{self._name} was upgraded. The old one is kept in {copy}"
                    return
            if time.monotonic() > deadline:
                raise StorageError(
                    f"An older gofish is using {self._name}, so it cannot be upgraded: "
                    "stop that one first"
                )
            # Two new processes that start together block each other, so wait a random time.
            time.sleep(random.uniform(0, 0.05))

    def _configure_and_migrate(self, thorough: bool) -> None:
        version = self._read_version(self._connection)
        if thorough and self._connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(f"{self._name} is damaged")
        # Checking for a network disk is slow, and the journal mode is stored in the file. So choose
        # the mode only if the file is new or just upgraded, or if a server is opening it.
        if self._path and (thorough or self.upgrade_note or version == 0):
            self._choose_journal(self._path.parent)
        # So that a commit survives a power cut.
        self._connection.execute("PRAGMA synchronous = FULL")
        self._connection.execute("PRAGMA foreign_keys = ON")
        self._connection.execute("PRAGMA secure_delete = ON")  # overwrites deleted rows in the file
        if version < schema.VERSION:
            schema.migrate(self._connection)

    def _choose_journal(self, folder: Path) -> None:
        from .disks import network_file_system

        journal = "DELETE" if network_file_system(folder) else "WAL"
        # Retry by hand, since this pragma ignores the busy timeout, and another process may be
        # creating the file too.
        deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
        while True:
            try:
                self._connection.execute(f"PRAGMA journal_mode = {journal}")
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
            cause = (
                f"{self._name} {_MESSAGE_BY_ERROR_CODE.get(code, f'refused a request: {error}')}"
            )
            if code in _DAMAGE_ERROR_CODES:
                self._damage = cause
            raise self._make_storage_error(cause) from None
        except OSError as error:
            raise self._make_storage_error(
                f"The data folder cannot be used: {error.strerror}"
            ) from None

    def _make_storage_error(self, cause: str) -> StorageError:
        if not self._hides_error_details:
            return StorageError(cause)
        if cause != self._logged_cause:
            log.error("games are not being saved: %s", cause)
            self._logged_cause = cause
        return StorageError(CANNOT_SAVE)


def _lock_exclusively(connection: sqlite3.Connection) -> bool:
    """Lock the file until this connection closes.

    Returns False if another connection has the file open.
    """
    connection.execute("PRAGMA busy_timeout = 0")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if result_code(error) != sqlite3.SQLITE_BUSY:
            raise
        return False
    connection.execute("COMMIT")
    return True


def _connect(path: Path | None) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path or ":memory:",
        timeout=_LOCK_TIMEOUT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    # Decode leniently, so that one row of bad bytes does not fail a whole query. That row is
    # reported as damaged when it is parsed.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection

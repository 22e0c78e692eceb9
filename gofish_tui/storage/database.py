"""One SQLite connection, whose every failure becomes a StorageError that names the cause."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gofish_tui.tables.errors import StorageError

from . import schema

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


class Database:
    def __init__(self, path: Path | None) -> None:
        """Open or create the file; with None, a database that lasts as long as the process."""
        self._name = path.name if path else "The database"
        self._damage: StorageError | None = None
        with self._explained():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._check_header(path)
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None
            )
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Once damage has been seen, the file is left for recovery."""
        if self._damage:
            raise StorageError(str(self._damage))
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def close(self) -> None:
        self._connection.close()

    def _check_header(self, path: Path) -> None:
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if path.is_file() and path.stat().st_size == 1:
            raise StorageError(f"{self._name} is damaged")

    def _prepare(self) -> None:
        try:
            version = schema.read_version(self._connection)
        except StorageError as error:
            raise StorageError(f"{self._name} {error}") from None
        self._use_write_ahead_log()
        # A commit then survives the process being killed, without waiting for the disk.
        self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute("PRAGMA foreign_keys = ON")
        if version < len(schema.MIGRATIONS):
            schema.migrate(self._connection)

    def _use_write_ahead_log(self) -> None:
        # This pragma ignores the busy timeout, and two first launches can meet here.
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
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = result_code(error)
            failure = StorageError(f"{self._name} {_CAUSES.get(code, f'is damaged ({error})')}")
            if code in _DAMAGE:
                self._damage = failure
            raise failure from None
        except OSError as error:
            raise StorageError(f"The data folder cannot be used: {error.strerror}") from None


def result_code(error: sqlite3.Error) -> int:
    """The primary code, without the extended part."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF

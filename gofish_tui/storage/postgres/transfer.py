"""Copying a server's SQLite file into PostgreSQL."""

import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from gofish_tui.tables.values.errors import StorageError

from ..claims import Claims
from ..database import Connection
from ..sql_store import SERVER, sqlite_store
from . import schema
from .session import SET_UP_SECONDS, Session, cause, connect

# In the order that they were made, which has each after those that it refers to.
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
#: Each batch has its own deadline, so that a file may be of any size.
_BATCH_ROWS = 5000


async def transfer(path: Path, url: str, secrets: dict[str, str]) -> dict[str, int]:
    """Every row or none, and these secrets too. Returns the totals. The file is left as it is."""
    with TemporaryDirectory() as folder, connect(url) as target:
        copy = Path(folder, path.name)
        _copy_file(path, copy)
        async with sqlite_store(copy) as store:  # which brings it to today's version
            for name, value in secrets.items():
                await store.secret(name, value)
            schema.migrate(target)
            await store.database.read(lambda source: _copy_tables(source, target))
            return dict(await store.totals())


def _copy_file(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise StorageError(f"There is no file {path}")
    locks = path.parent / "locks"
    try:
        with closing(Claims(locks if locks.is_dir() else None)) as claims:
            if not claims.claim("server"):
                raise StorageError(f"A server is using {path}: stop it first")
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
    except sqlite3.Error as error:
        raise StorageError(f"Cannot read {path}: {error}") from None


def _copy_tables(source: Connection, target: Session) -> None:
    def execute(query: str, **values: object) -> bool:
        with target.within(SET_UP_SECONDS):
            return target.execute(query, values).rowcount > 0

    # A failure closes the connection, which rolls this back.
    try:
        execute("BEGIN")
        execute("SET LOCAL statement_timeout = 0")
        execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # A server that has only been started has made secrets. The file's replace them.
        for (key,) in source.execute(f"SELECT key FROM settings WHERE owner = '{SERVER}'"):
            execute(f"DELETE FROM settings WHERE owner = '{SERVER}' AND key = :key", key=key)
        for (table,) in source.execute(f"{_TABLES} ORDER BY rowid").fetchall():
            of_players = f"WHERE owner <> '{SERVER}'" if table == "settings" else ""
            if execute(f"SELECT 1 FROM {table} {of_players} LIMIT 1"):
                raise StorageError(
                    "That database has been played on already: transfer into an empty one"
                )
            _copy_rows(source, target, table)
        execute("SELECT setval(pg_get_serial_sequence('deals', 'id'), max(id)) FROM deals")
        execute("COMMIT")
    except psycopg.Error as error:
        raise StorageError(f"Nothing was transferred: {cause(error)}") from None


def _copy_rows(source: Connection, target: Session, table: str) -> None:
    rows = iter(source.execute(f"SELECT * FROM {table}"))
    cursor = target.driver.cursor()
    while batch := list(islice(rows, _BATCH_ROWS)):
        with target.within(SET_UP_SECONDS), cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in batch:
                copy.write_row([_storable(value) for value in row])


def _storable(value: object) -> object:
    """A damaged row comes too, and is still listed as damaged."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return text.replace("\0", "\ufffd") if isinstance(text, str) else text

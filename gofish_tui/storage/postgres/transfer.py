"""Copies a server's SQLite file into PostgreSQL."""

import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from gofish_tui.tables.values.errors import StorageError

from ..claims import FileLocks
from ..database import Connection
from ..sql_store import SECRETS_OWNER, sqlite_store
from . import schema
from .session import MIGRATION_TIMEOUT_SECONDS, Session, connect, error_summary

# Lists SQLite's tables. Copying them in order of creation satisfies the foreign keys.
_SELECT_TABLE_NAMES = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
)
#: Rows are copied in batches, each with its own deadline, so that a large file does not time out.
_ROWS_PER_BATCH = 5000


async def transfer(path: Path, url: str, secrets: dict[str, str]) -> dict[str, int]:
    """Copy every row and these secrets, in one transaction. Returns the totals copied."""
    with TemporaryDirectory() as folder, connect(url) as target:
        copy = Path(folder, path.name)
        _copy_file(path, copy)
        async with sqlite_store(copy) as store:  # opening the copy upgrades it
            for name, value in secrets.items():
                await store.get_or_create_secret(name, value)
            schema.migrate(target)
            await store.database.read(lambda source: _copy_tables(source, target))
            return dict(await store.totals())


def _copy_file(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise StorageError(f"There is no file {path}")
    locks = path.parent / "locks"
    try:
        with closing(FileLocks(locks if locks.is_dir() else None)) as claims:
            if not claims.claim("server"):
                raise StorageError(f"A server is using {path}: stop it first")
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
    except sqlite3.Error as error:
        raise StorageError(f"Cannot read {path}: {error}") from None


def _copy_tables(source: Connection, target: Session) -> None:
    def execute(query: str, **values: object) -> bool:
        with target.deadline(MIGRATION_TIMEOUT_SECONDS):
            return target.execute(query, values).rowcount > 0

    # No rollback is needed: a failure closes the connection, which undoes the transaction.
    try:
        execute("BEGIN")
        execute("SET LOCAL statement_timeout = 0")
        execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # Merely starting a server on this database stores secrets in it. Replace those with the
        # file's.
        for (key,) in source.execute(f"SELECT key FROM settings WHERE owner = '{SECRETS_OWNER}'"):
            execute(f"DELETE FROM settings WHERE owner = '{SECRETS_OWNER}' AND key = :key", key=key)
        for (table,) in source.execute(f"{_SELECT_TABLE_NAMES} ORDER BY rowid").fetchall():
            of_players = f"WHERE owner <> '{SECRETS_OWNER}'" if table == "settings" else ""
            if execute(f"SELECT 1 FROM {table} {of_players} LIMIT 1"):
                raise StorageError(
                    "That database has been played on already: transfer into an empty one"
                )
            _copy_rows(source, target, table)
        execute("SELECT setval(pg_get_serial_sequence('deals', 'id'), max(id)) FROM deals")
        execute("COMMIT")
    except psycopg.Error as error:
        raise StorageError(f"Nothing was transferred: {error_summary(error)}") from None


def _copy_rows(source: Connection, target: Session, table: str) -> None:
    rows = iter(source.execute(f"SELECT * FROM {table}"))
    cursor = target.driver.cursor()
    while batch := list(islice(rows, _ROWS_PER_BATCH)):
        with (
            target.deadline(MIGRATION_TIMEOUT_SECONDS),
            cursor.copy(f"COPY {table} FROM STDIN") as copy,
        ):
            for row in batch:
                copy.write_row([_storable(value) for value in row])


def _storable(value: object) -> object:
    """Make a value acceptable to PostgreSQL, so that damaged rows are copied too."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return text.replace("\0", "\ufffd") if isinstance(text, str) else text

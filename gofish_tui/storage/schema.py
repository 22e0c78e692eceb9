"""The database's layout, and the path from any released version to this one."""

import sqlite3

from gofish_tui.tables.errors import StorageError

APPLICATION_ID = int.from_bytes(b"GoFi")

#: Entry N takes version N to N + 1. Never edit a released entry: add one, and a fixture for it.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE settings (
            owner TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (owner, key)
        ) WITHOUT ROWID""",
        """CREATE TABLE saves (
            id TEXT PRIMARY KEY, updated REAL NOT NULL, code TEXT, sitting TEXT NOT NULL
        )""",
        "CREATE INDEX saves_by_time ON saves (updated)",
        "CREATE INDEX saves_by_code ON saves (code)",
        """CREATE TABLE save_players (
            save TEXT NOT NULL REFERENCES saves ON DELETE CASCADE, player TEXT NOT NULL,
            PRIMARY KEY (save, player)
        ) WITHOUT ROWID""",
        "CREATE INDEX save_players_by_player ON save_players (player)",
        """CREATE TABLE deals (
            id INTEGER PRIMARY KEY, sitting TEXT NOT NULL, dealt INTEGER NOT NULL,
            finished REAL NOT NULL, game TEXT NOT NULL, target INTEGER,
            deal_in_match INTEGER NOT NULL, seats TEXT NOT NULL, record TEXT NOT NULL,
            UNIQUE (sitting, dealt)
        )""",
        "CREATE INDEX deals_by_game ON deals (game)",
        # Here and in tallies, '' stands for any game or any opponent.
        """CREATE TABLE deal_players (
            player TEXT NOT NULL, game TEXT NOT NULL, deal INTEGER NOT NULL REFERENCES deals,
            PRIMARY KEY (player, game, deal)
        ) WITHOUT ROWID""",
        # Kept up with each result, so that no screen has to count the deals.
        """CREATE TABLE tallies (
            player TEXT NOT NULL, game TEXT NOT NULL, against TEXT NOT NULL, name TEXT NOT NULL,
            games INTEGER NOT NULL, wins INTEGER NOT NULL, shared INTEGER NOT NULL,
            streak INTEGER NOT NULL, best_streak INTEGER NOT NULL, best_score INTEGER NOT NULL,
            coached INTEGER NOT NULL, matches INTEGER NOT NULL, match_wins INTEGER NOT NULL,
            PRIMARY KEY (player, game, against)
        ) WITHOUT ROWID""",
        """CREATE INDEX tallies_by_wins ON tallies (game, wins DESC, games)
            WHERE against = '' AND player NOT LIKE 'guest:%'""",
    ),
]


def read_version(database: sqlite3.Connection) -> int:
    """Refuse a file that this release must not write to. Reads only."""
    owner, version, tables = database.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if version > len(MIGRATIONS):
        raise StorageError("is from a newer version of gofish-tui")
    if owner != APPLICATION_ID and (tables or version):
        raise StorageError("is not a gofish database")
    return int(version)


def migrate(database: sqlite3.Connection) -> None:
    """All steps or none."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another copy may have just done this.
        for statements in MIGRATIONS[read_version(database) :]:
            for statement in statements:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

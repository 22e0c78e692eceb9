"""The database's tables, and the migrations from every released version."""

import sqlite3

from gofish_tui.tables.values.errors import StorageError

APPLICATION_ID = int.from_bytes(b"GoFi")

#: Entry N upgrades version N to N + 1. Never edit a released entry. Add a new one, with a test
#: database for it.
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
        # Running totals, updated with each result so that no screen has to count the deals.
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
    (
        # `summary` holds enough to list a table without loading it. `company` (later renamed
        # `live`) holds its connections, clocks and chat, for the other servers on the same
        # database.
        "ALTER TABLE saves ADD COLUMN revision INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE saves ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE saves ADD COLUMN address TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE saves ADD COLUMN summary TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE saves ADD COLUMN company TEXT",
        "DROP INDEX saves_by_code",
        """UPDATE saves SET code = NULL WHERE EXISTS (
            SELECT 1 FROM saves AS other WHERE other.code = saves.code AND other.id > saves.id
        )""",
        "CREATE UNIQUE INDEX saves_by_code ON saves (code)",
        "CREATE INDEX saves_by_address ON saves (address, unfinished)",
        # Scores have their own table, so that saving a move costs the same however long the match.
        """CREATE TABLE save_scores (
            save TEXT NOT NULL REFERENCES saves ON DELETE CASCADE, dealt INTEGER NOT NULL,
            score TEXT NOT NULL, PRIMARY KEY (save, dealt)
        ) WITHOUT ROWID""",
        "ALTER TABLE deals ADD COLUMN rated INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE deals ADD COLUMN guests_only INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX deals_of_guests ON deals (finished) WHERE guests_only = 1",
        "CREATE INDEX deal_players_by_deal ON deal_players (deal)",
        """CREATE TABLE players (
            player TEXT PRIMARY KEY, guest INTEGER NOT NULL, played REAL NOT NULL,
            mu REAL NOT NULL, sigma REAL NOT NULL, rated INTEGER NOT NULL, rung INTEGER NOT NULL
        ) WITHOUT ROWID""",
        "CREATE INDEX players_by_rating ON players (mu DESC) WHERE guest = 0",
        "CREATE INDEX guests_by_time ON players (played) WHERE guest = 1",
        """CREATE TABLE ratings (
            player TEXT NOT NULL, number INTEGER NOT NULL, mu REAL NOT NULL,
            PRIMARY KEY (player, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE dailies (
            player TEXT NOT NULL, day TEXT NOT NULL, name TEXT NOT NULL, save TEXT NOT NULL,
            par INTEGER NOT NULL, points INTEGER, finished REAL, PRIMARY KEY (player, day)
        ) WITHOUT ROWID""",
        "CREATE INDEX dailies_by_day ON dailies (day, points DESC, finished)",
        # Each day's deals, for the daily quota. `who` is a player or an address.
        """CREATE TABLE deals_used (
            day INTEGER NOT NULL, who TEXT NOT NULL, deals INTEGER NOT NULL, PRIMARY KEY (day, who)
        ) WITHOUT ROWID""",
        """CREATE TABLE bans (
            id TEXT PRIMARY KEY, who TEXT NOT NULL, name TEXT NOT NULL, since REAL NOT NULL
        ) WITHOUT ROWID""",
    ),
    (
        # Schema version 3 used this table's primary key to avoid counting a result twice. ``kind``
        # is 'deal' or 'match'. For a match, ``dealt`` is the number of its first deal.
        """CREATE TABLE entries (
            player TEXT NOT NULL, sitting TEXT NOT NULL, dealt INTEGER NOT NULL, kind TEXT NOT NULL,
            PRIMARY KEY (player, sitting, dealt, kind)
        ) WITHOUT ROWID""",
    ),
    (
        "DROP TABLE entries",
        # Renaming the column also makes every save by an older server fail, in case one is still
        # running.
        "ALTER TABLE saves RENAME COLUMN company TO live",
        "UPDATE saves SET live = NULL",
        "ALTER TABLE saves ADD COLUMN guests_only INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE save_players ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
        "CREATE UNIQUE INDEX one_rated_deal ON save_players (player) WHERE rated = 1",
        "CREATE TABLE links (device TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE link_codes (
            player TEXT PRIMARY KEY, digest TEXT NOT NULL UNIQUE, expires REAL NOT NULL
        ) WITHOUT ROWID""",
        # Index the deals between people: those with at least two seats that have no bot level.
        """INSERT INTO deal_players SELECT player, 'people', deal
            FROM deal_players AS mine JOIN deals ON id = deal
            WHERE mine.game = '' AND seats LIKE '%"level": null%"level": null%'""",
        # `beaten` has a bit for each rung of the ladder that the player won, as opposed to skipped.
        "ALTER TABLE players ADD COLUMN beaten INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE deals ADD COLUMN occasion TEXT NOT NULL DEFAULT ''",
        """UPDATE deals SET occasion = 'daily'
            WHERE dealt = 1 AND sitting IN (SELECT save FROM dailies)""",
    ),
]
VERSION = len(MIGRATIONS)


def read_version(database: sqlite3.Connection) -> int:
    """Return the file's version. Raises StorageError if it is too new, or another program's."""
    owner, version, tables = database.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if version > VERSION:
        raise StorageError("is from a newer version of gofish-tui")
    if owner != APPLICATION_ID and (tables or version):
        raise StorageError("is not a gofish database")
    return int(version)


def migrate(database: sqlite3.Connection) -> None:
    """Bring the database to the current version, in one transaction."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Read the version under the lock, since another process may have just migrated.
        version = read_version(database)
        for statements in MIGRATIONS[version:]:
            for statement in statements:
                database.execute(statement)
        if 0 < version < VERSION:
            from .upgrade import convert_rows

            convert_rows(database, version)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {VERSION}")

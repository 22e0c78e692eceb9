"""The Store, in one SQLite file."""

import json
import sqlite3
import sys
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gofish_tui.tables.errors import StorageError
from gofish_tui.tables.settings import MALFORMED
from gofish_tui.tables.store import PastDeal, SavedGame, Standing
from gofish_tui.tables.table_state import TableState

from . import results
from .claims import Claims
from .database import Database

MAX_OWED = 1000


class SqliteStore:
    def __init__(self, path: Path | None) -> None:
        self._database = Database(path)
        self._claims = Claims(path.parent / "locks" if path else None)
        #: Finished deals that could not be stored, with when they ended. Play has moved on since.
        self._owed: deque[tuple[TableState, float]] = deque(maxlen=MAX_OWED)

    def close(self) -> None:
        if self._owed:
            with suppress(StorageError), self._database.writing() as database:
                self._enter_owed(database)
            self._owed.clear()
        self._claims.close()
        self._database.close()

    def settings(self, owner: str) -> Mapping[str, Any]:
        with self._database.reading() as database:
            rows = database.execute("SELECT key, value FROM settings WHERE owner = ?", (owner,))
            settings = {}
            for key, value in rows:
                with suppress(*MALFORMED):
                    settings[key] = json.loads(value)
            return settings

    def remember(self, owner: str, changes: Mapping[str, Any]) -> None:
        with self._database.writing() as database:
            database.executemany(
                "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)",
                [(owner, key, json.dumps(value)) for key, value in changes.items()],
            )

    def save(self, state: TableState) -> bool:
        assert state.game
        now = time.time()
        try:
            with self._database.writing() as database:
                self._enter_owed(database)
                new_result = state.game.over and results.add(database, state, now)
                _replace_save(database, state, now)
        except StorageError:
            if state.game.over and all(owed.game is not state.game for owed, _ in self._owed):
                self._owed.append((replace(state), now))
            raise
        self._owed.clear()
        return new_result

    def _enter_owed(self, database: sqlite3.Connection) -> None:
        for state, finished in self._owed:
            results.add(database, state, finished)
            # Its last save is from before the end, and would offer that deal to be played again.
            if database.execute("SELECT 1 FROM saves WHERE id = ?", (state.id,)).fetchone():
                _replace_save(database, state, finished)

    def saved_games(self, player: str | None, limit: int) -> list[SavedGame]:
        whose = "JOIN save_players ON save = id AND player = :player" if player else ""
        with self._database.reading() as database:
            rows = database.execute(
                f"""SELECT id, CAST(updated AS REAL), CAST(sitting AS BLOB) FROM saves {whose}
                ORDER BY updated DESC LIMIT :limit""",
                {"player": player, "limit": limit},
            ).fetchall()
        games = []
        for table_id, updated, text in rows:
            try:
                games.append(SavedGame(table_id, updated, _read_state(table_id, text)))
            except StorageError as error:
                games.append(SavedGame(table_id, updated, None, str(error)))
        return games

    def load(self, table_id: str) -> TableState | None:
        text = self._one("SELECT CAST(sitting AS BLOB) FROM saves WHERE id = ?", table_id)
        return None if text is None else _read_state(table_id, text)

    def find(self, code: str) -> str | None:
        table_id: str | None = self._one("SELECT id FROM saves WHERE code = ?", code)
        return table_id

    def discard(self, table_id: str) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM saves WHERE id = ?", (table_id,))

    def expire(self, before: float, keep: int) -> None:
        with self._database.writing() as database:
            database.execute(
                """DELETE FROM saves WHERE updated <= max(?, coalesce(
                    (SELECT updated FROM saves ORDER BY updated DESC LIMIT 1 OFFSET ?), 0))""",
                (before, keep),
            )

    def claim(self, name: str) -> bool:
        return self._claims.claim(name)

    def release(self, name: str) -> None:
        gone = False
        with suppress(StorageError):
            gone = self._one("SELECT 1 FROM saves WHERE id = ?", name) is None
        self._claims.release(name, for_good=gone)

    def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        with self._database.reading() as database:
            return results.past_deals(database, player, game, limit, before or sys.maxsize)

    def record(self, deal_id: int) -> Mapping[str, Any]:
        text = self._one("SELECT CAST(record AS BLOB) FROM deals WHERE id = ?", deal_id)
        try:
            return dict(json.loads(text))
        except MALFORMED:
            raise StorageError("The record of that game is damaged") from None

    def standing(self, player: str, game: str | None) -> Standing:
        with self._database.reading() as database:
            return results.standing(database, player, game)

    def standings(self, game: str | None, limit: int) -> list[Standing]:
        with self._database.reading() as database:
            return results.standings(database, game, limit)

    def _one(self, query: str, key: str | int) -> Any:
        with self._database.reading() as database:
            row = database.execute(query, (key,)).fetchone()
        return row[0] if row else None


def _replace_save(database: sqlite3.Connection, state: TableState, now: float) -> None:
    database.execute("DELETE FROM saves WHERE id = ?", (state.id,))
    if not state.match.over:
        database.execute(
            "INSERT INTO saves VALUES (?, ?, ?, ?)",
            (state.id, now, state.code, json.dumps(state.to_json())),
        )
        database.executemany(
            "INSERT INTO save_players VALUES (?, ?)",
            [(state.id, seat.player) for seat in state.setup.seats if seat.player],
        )


def _read_state(table_id: str, text: bytes) -> TableState:
    try:
        data = json.loads(text)
    except MALFORMED:
        raise StorageError("This saved game is damaged: it is not JSON") from None
    return TableState.from_json(table_id, data)

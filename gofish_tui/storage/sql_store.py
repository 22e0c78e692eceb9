"""The Store, on any Database."""

import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from gofish_tui.tables.errors import Damaged, StorageError
from gofish_tui.tables.history import DailyAttempt, PastDeal, Result, Standing
from gofish_tui.tables.json_fields import parse
from gofish_tui.tables.store import Ban, SavedGame, Usage
from gofish_tui.tables.table_state import TableState

from . import dailies, house, players, renaming, results, saves
from .database import Connection, Database
from .sqlite import Sqlite

MAX_OWED = 1000
_SERVER = "server:"
_LAST_ID = 2**63 - 1


def sqlite_store(path: Path | None) -> "SqlStore":
    return SqlStore(Sqlite(path))


class SqlStore:
    """Use it with ``async with``, which at the end tries once more what could not be stored."""

    def __init__(self, database: Database) -> None:
        self.database = database
        #: Results that could not be stored, with their table's id and when they were reached.
        self._owed: list[tuple[str, Result, float]] = []
        #: Those tables as they last stood. An older save would offer a deal to be played again.
        self._owed_tables: dict[str, saves.Snapshot] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            if self._owed:
                with suppress(StorageError):
                    await self._write_with_owed(None, [])
        finally:
            self.database.close()

    @property
    def shared(self) -> bool:
        return self.database.shared

    def now(self) -> float:
        return self.database.now()

    async def settings(self, owner: str) -> Mapping[str, Any]:
        query = "SELECT key, value FROM settings WHERE owner = :owner"
        settings = {}
        for key, value in await self._rows(query, owner=owner):
            with suppress(Damaged):  # one bad value does not cost the others
                settings[key] = parse(value)
        return settings

    async def remember(self, owner: str, changes: Mapping[str, Any]) -> None:
        query = """INSERT INTO settings VALUES (:owner, :key, :value)
            ON CONFLICT (owner, key) DO UPDATE SET value = :value"""
        rows = [{"owner": owner, "key": k, "value": json.dumps(v)} for k, v in changes.items()]
        await self.database.write(lambda database: [database.execute(query, row) for row in rows])

    async def secret(self, name: str) -> str:
        if name not in await self.settings(_SERVER):
            await self.database.write_one(
                "INSERT INTO settings VALUES (:owner, :key, :value) ON CONFLICT DO NOTHING",
                {"owner": _SERVER, "key": name, "value": json.dumps(secrets.token_hex(32))},
            )
        return str((await self.settings(_SERVER))[name])

    async def save(self, state: TableState) -> None:
        state.used = state.used or self.now()
        table = saves.Snapshot.of(state, shared=self.shared)
        entries = [(state.id, result, self.now()) for result in state.results]
        only_moved = table.kept and state.stored_players == table.players and not entries
        state.results, state.stored_players = [], None
        # Most saves are one statement.
        quick = only_moved and not self._owed
        if not (quick and await self.database.write_one(saves.UPDATE, table.row)):
            await self._write_with_owed(table, entries)
        state.revision, state.stored_players = (
            state.revision + 1 if table.kept else 0,
            table.players,
        )

    async def _write_with_owed(
        self, table: saves.Snapshot | None, entries: list[tuple[str, Result, float]]
    ) -> None:
        owed, self._owed = self._owed + entries, []
        tables, self._owed_tables = self._owed_tables, {}
        if table:
            tables.pop(table.row["id"], None)

        def write(database: Connection) -> None:
            for older in tables.values():
                saves.catch_up(database, older)
            if table:
                saves.store(database, table)
            for entry in owed:
                results.add(database, *entry)

        try:
            await self.database.write(write)
        except BaseException as error:
            # Play goes on unsaved only where there is no other server to disagree.
            kept = owed if isinstance(error, StorageError) else owed[: len(owed) - len(entries)]
            if not self.shared:
                self._owed = (kept + self._owed)[-MAX_OWED:]
                tables |= {table.row["id"]: table} if table else {}
                wanted = {table_id for table_id, _, _ in self._owed}
                self._owed_tables = {
                    k: v for k, v in tables.items() if k in wanted
                } | self._owed_tables
            raise

    async def load(self, table_id: str) -> TableState | None:
        return await self.database.read(lambda database: saves.load(database, table_id))

    async def find(self, code: str) -> SavedGame | None:
        return await self.database.read(lambda database: saves.find(database, code))

    async def saved_games(
        self, player: str | None, limit: int, *, unfinished_only: bool = True
    ) -> list[SavedGame]:
        return await self.database.read(lambda db: saves.latest(db, player, limit, unfinished_only))

    async def expired(self, unfinished_before: float, others_before: float) -> list[str]:
        return await self.database.read(
            lambda db: saves.expired(db, unfinished_before, others_before)
        )

    async def discard(self, table_id: str) -> None:
        await self.database.write_one("DELETE FROM saves WHERE id = :id", {"id": table_id})

    async def claim(self, name: str) -> bool:
        return await self.database.claim(name)

    async def release(self, name: str) -> None:
        gone = False
        with suppress(StorageError):
            gone = not await self._rows("SELECT 1 FROM saves WHERE id = :id", id=name)
        await self.database.release(name, for_good=gone)

    async def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        below = before or _LAST_ID
        return await self.database.read(
            lambda db: results.past_deals(db, player, game, limit, below)
        )

    async def record(self, deal_id: int) -> Mapping[str, Any]:
        return await self.database.read(lambda database: results.record(database, deal_id))

    async def standing(self, player: str, game: str | None) -> Standing:
        return await self.database.read(lambda database: players.standing(database, player, game))

    async def most_wins(self, game: str | None, limit: int) -> list[Standing]:
        return await self.database.read(lambda database: players.most_wins(database, game, limit))

    async def best_rated(self, game: str | None, limit: int) -> list[Standing]:
        return await self.database.read(lambda database: players.best_rated(database, game, limit))

    async def ratings(self, player: str, limit: int) -> list[int]:
        return await self.database.read(lambda db: players.latest_ratings(db, player, limit))

    async def rename(self, player: str, new_player: str, name: str) -> None:
        await self.database.write(lambda db: renaming.rename(db, player, new_player, name))

    async def begin_daily(self, attempt: DailyAttempt) -> bool:
        return await self.database.write(lambda database: dailies.begin(database, attempt))

    async def dailies(self, player: str, limit: int) -> list[DailyAttempt]:
        return await self.database.read(lambda database: dailies.of_player(database, player, limit))

    async def daily_board(self, day: str, limit: int) -> list[DailyAttempt]:
        return await self.database.read(lambda database: dailies.board(database, day, limit))

    async def saves_used(self, player: str, address: str) -> Usage:
        return await self.database.read(lambda db: house.saves_used(db, player, address))

    async def deals_today(self, player: str, address: str) -> Usage:
        now = self.now()
        return await self.database.read(lambda db: house.deals_today(db, player, address, now))

    async def forget_guests(self, before: float) -> None:
        if await self.database.read(lambda database: house.has_leftovers(database, before)):
            await self.database.write(lambda database: house.forget_guests(database, before))

    async def totals(self) -> Mapping[str, int]:
        return await self.database.read(house.totals)

    async def bans(self, who: Sequence[str] | None = None) -> list[Ban]:
        rows = await self._rows("SELECT id, who, name, since FROM bans ORDER BY since")
        return [ban for ban in (Ban(*row) for row in rows) if who is None or ban.who in who]

    async def ban(self, ban: Ban) -> None:
        query = "INSERT INTO bans VALUES (:id, :who, :name, :since) ON CONFLICT DO NOTHING"
        await self.database.write_one(query, asdict(ban))

    async def unban(self, ban_id: str) -> bool:
        return bool(
            await self.database.write_one("DELETE FROM bans WHERE id = :id", {"id": ban_id})
        )

    async def _rows(self, query: str, **values: object) -> list[Any]:
        return await self.database.read(lambda database: database.execute(query, values).fetchall())

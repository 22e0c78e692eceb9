"""Implements the Store protocol on either kind of Database."""

import asyncio
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from gofish_tui.scheduling import start_shared_task
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.table.store import Ban, ExpiryCutoffs, Usage
from gofish_tui.tables.values.errors import Damaged, RatedElsewhere, StorageError
from gofish_tui.tables.values.history import (
    DailyAttempt,
    PastDeal,
    Result,
    Rivalry,
    SavedGame,
    Standing,
)
from gofish_tui.tables.values.json_fields import parse_json

from . import dailies, housekeeping, players, renaming, results, rivalries, saves
from .accounts import SqlAccounts
from .backlog import Backlog, PendingResult
from .database import Connection, Database, T
from .sqlite import Sqlite

#: The ``settings.owner`` under which a server's secrets are stored.
SECRETS_OWNER = "server:"
#: How long to wait before retrying writes that failed.
RETRY_SECONDS = 5.0


def sqlite_store(path: Path | None) -> "SqlStore":
    return SqlStore(Sqlite(path))


def _save_with_results(
    database: Connection, table: saves.Snapshot, pending: list[PendingResult]
) -> None:
    saves.store(database, table)
    for each in pending:
        results.add_result(database, *each)


class SqlStore:
    """A store on a SQL database.

    Use it with ``async with``, which on exit retries failed writes.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.accounts = SqlAccounts(database)
        self._backlog = Backlog([], {})
        self._retry: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._retry:
            self._retry.cancel()
        try:
            if self._backlog:
                with suppress(StorageError):
                    await self.database.write(self._backlog.write)
        finally:
            self.database.close()

    @property
    def shared(self) -> bool:
        return self.database.shared

    def now(self) -> float:
        return self.database.now()

    def steady_now(self) -> float:
        return self.now() + self.database.clock_skew

    def prepare_to_stop(self) -> None:
        self.database.prepare_to_stop()

    def hide_error_details(self) -> None:
        self.database.hide_error_details()

    async def settings(self, owner: str) -> Mapping[str, Any]:
        query = "SELECT key, value FROM settings WHERE owner = :owner"
        settings = {}
        for key, value in await self._read_rows(query, owner=owner):
            with suppress(Damaged):  # skip a damaged value, and keep the others
                settings[key] = parse_json(value)
        return settings

    async def save_settings(self, owner: str, changes: Mapping[str, Any]) -> None:
        query = """INSERT INTO settings VALUES (:owner, :key, :value)
            ON CONFLICT (owner, key) DO UPDATE SET value = :value"""
        rows = [{"owner": owner, "key": k, "value": json.dumps(v)} for k, v in changes.items()]
        await self.database.write(lambda database: [database.execute(query, row) for row in rows])

    async def get_or_create_secret(self, name: str, offer: str = "") -> str:
        if name not in await self.settings(SECRETS_OWNER):
            value = json.dumps(offer or secrets.token_hex(32))
            await self.database.write_one(
                "INSERT INTO settings VALUES (:owner, :key, :value) ON CONFLICT DO NOTHING",
                {"owner": SECRETS_OWNER, "key": name, "value": value},
            )
        return str((await self.settings(SECRETS_OWNER))[name])

    @property
    def has_backlog(self) -> bool:
        return bool(self._backlog)

    async def save(self, state: TableState) -> None:
        state.last_used = state.last_used or self.now()
        table = saves.Snapshot.of(state, shared=self.shared)
        pending = [(state.id, result, self.now()) for result in state.results]
        only_moved = table.is_worth_keeping and state.stored_is_rated_by_player == table.players
        state.results = []
        state.stored_is_rated_by_player = None
        try:
            # If only the table's own row has changed, one UPDATE is enough.
            quick = only_moved and not (pending or self._backlog)
            if not (quick and await self.database.write_one(saves.UPDATE_SAVE, table.row)):
                await self._write(lambda database: _save_with_results(database, table, pending))
        except RatedElsewhere:
            state.results = [result for _, result, _ in pending]
            raise
        except StorageError:
            # A standalone server keeps playing and retries the save later. A server in a cluster
            # must not, since its copy of the table could then differ from the other servers'
            # copies.
            if not self.shared:
                self._add_to_backlog(Backlog(pending, {state.id: table}))
            raise
        self.database.notify_servers(state.stored_servers, state.id, state.revision + 1)
        state.revision = state.revision + 1 if table.is_worth_keeping else 0
        state.stored_is_rated_by_player = table.players
        state.stored_servers = state.live.servers

    async def add_result(self, table_id: str, result: Result) -> None:
        pending = table_id, result, self.now()
        try:
            await self._write(lambda database: results.add_result(database, *pending))
        except StorageError:
            self._add_to_backlog(Backlog([pending], {}))

    def _add_to_backlog(self, unsaved: Backlog) -> None:
        self._backlog += unsaved
        self._retry = self._retry or start_shared_task(self._retry_backlog())

    async def _write(self, work: Callable[[Connection], T]) -> T:
        """Write the backlog and then run ``work``, in one transaction.

        Concurrent calls may both write the backlog, which is harmless.
        """
        pending = self._backlog

        def write(database: Connection) -> T:
            pending.write(database)
            return work(database)

        done = await self.database.write(write)
        self._backlog = self._backlog.without(pending)
        return done

    async def _retry_backlog(self) -> None:
        while self._backlog:
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(StorageError):
                await self._write(lambda database: None)
        self._retry = None

    async def load(self, table_id: str, earlier: TableState | None = None) -> TableState | None:
        if unsaved := self._backlog.tables.get(table_id):
            return unsaved.to_state() if unsaved.is_worth_keeping else None
        return await self.database.read(lambda database: saves.load(database, table_id, earlier))

    async def find(self, code: str) -> SavedGame | None:
        stored = await self.database.read(lambda database: saves.find(database, code))
        found = self._with_unsaved(
            [stored] if stored else [], lambda each: each.row["code"] == code
        )
        return found[0] if found else None

    async def saved_games(
        self, player: str | None, limit: int, *, unfinished_only: bool = True
    ) -> list[SavedGame]:
        def is_wanted(table: saves.Snapshot) -> bool:
            return player in (None, *table.players) and table.row["unfinished"] >= unfinished_only

        most = limit + len(self._backlog.tables)
        stored = await self.database.read(
            lambda db: saves.latest_saved_games(db, player, most, unfinished_only)
        )
        return self._with_unsaved(stored, is_wanted)[:limit]

    def _with_unsaved(
        self, stored: list[SavedGame], is_wanted: Callable[[saves.Snapshot], bool]
    ) -> list[SavedGame]:
        unsaved = self._backlog.tables
        games = [saved for saved in stored if saved.id not in unsaved]
        games += [
            table.to_saved_game()
            for table in unsaved.values()
            if table.is_worth_keeping and is_wanted(table)
        ]
        return sorted(games, key=lambda saved: -saved.updated)

    async def expired_table_ids(self, before: ExpiryCutoffs) -> list[str]:
        return await self.database.read(lambda database: saves.expired_table_ids(database, before))

    async def discard(self, table_id: str) -> None:
        query = "DELETE FROM saves WHERE id = :id"
        await self._write(lambda database: database.execute(query, {"id": table_id}))

    async def claim(self, name: str) -> bool:
        return await self.database.claim(name)

    async def release(self, name: str) -> None:
        gone = False
        with suppress(StorageError):
            gone = not await self._read_rows("SELECT 1 FROM saves WHERE id = :id", id=name)
        await self.database.release(name, for_good=gone)

    async def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        return await self.database.read(
            lambda db: results.past_deals(
                database=db, player=player, game=game, limit=limit, before=before
            )
        )

    async def record(self, deal_id: int) -> Mapping[str, Any]:
        return await self.database.read(lambda database: results.record(database, deal_id))

    async def record_of_table(self, table_id: str) -> Mapping[str, Any]:
        return await self.database.read(lambda db: results.record_of_table(db, table_id))

    async def note_review(self, deal_id: int, seat: int, accuracy: float, mistakes: str) -> None:
        await self.database.write(
            lambda db: results.note_review(db, deal_id, seat, accuracy=accuracy, mistakes=mistakes)
        )

    async def standing(self, player: str, game: str | None) -> Standing:
        return await self.database.read(lambda database: players.standing(database, player, game))

    async def most_wins(self, game: str | None, limit: int) -> list[Standing]:
        return await self.database.read(lambda database: players.most_wins(database, game, limit))

    async def best_rated(self, game: str | None, limit: int) -> list[Standing]:
        return await self.database.read(lambda database: players.best_rated(database, game, limit))

    async def rivalries(self, player: str, game: str | None) -> list[Rivalry]:
        return await self.database.read(lambda db: rivalries.rivalries_of(db, player, game))

    async def ratings(self, player: str, limit: int) -> list[int]:
        return await self.database.read(lambda db: players.latest_ratings(db, player, limit))

    async def rename(self, player: str, new_player: str, name: str) -> None:
        await self._write(lambda db: renaming.rename(db, player, new_player, name))

    async def back_up(self, before: str) -> str:
        return await self.database.back_up(before)

    async def note_par(self, day: str, par: int) -> None:
        await self.database.write(lambda database: dailies.note_par(database, day, par))

    async def begin_daily(self, attempt: DailyAttempt, state: TableState) -> bool:
        state.last_used = self.now()
        table = saves.Snapshot.of(state, shared=self.shared)

        def begin(database: Connection) -> bool:
            if is_first := dailies.begin(database, attempt):
                saves.store(database, table)
            return is_first

        if is_first := await self.database.write(begin):
            state.revision += 1
        return is_first

    async def daily_attempts(self, player: str, limit: int) -> list[DailyAttempt]:
        return await self.database.read(
            lambda database: dailies.attempts_of(database, player, limit)
        )

    async def daily_board(self, day: str, limit: int) -> list[DailyAttempt]:
        return await self.database.read(lambda database: dailies.leaderboard(database, day, limit))

    async def saves_used(self, player: str, address: str) -> Usage:
        return await self.database.read(lambda db: housekeeping.saves_used(db, player, address))

    async def deals_today(self, player: str, address: str) -> Usage:
        now = self.now()
        return await self.database.read(
            lambda db: housekeeping.deals_today(db, player, address, now)
        )

    async def forget_guests(self, before: float) -> None:
        if await self.database.read(
            lambda database: housekeeping.has_old_guest_data(database, before)
        ):
            await self.database.write(lambda database: housekeeping.forget_guests(database, before))

    async def totals(self) -> Mapping[str, int]:
        return await self.database.read(housekeeping.totals)

    async def bans(self, who: Sequence[str] | None = None) -> list[Ban]:
        return await self.database.read(lambda database: housekeeping.bans(database, who))

    async def ban(self, ban: Ban) -> None:
        query = "INSERT INTO bans VALUES (:id, :who, :name, :since) ON CONFLICT DO NOTHING"
        await self.database.write_one(query, ban._asdict())

    async def unban(self, ban_id: str) -> bool:
        return bool(
            await self.database.write_one("DELETE FROM bans WHERE id = :id", {"id": ban_id})
        )

    async def _read_rows(self, query: str, **values: object) -> list[Any]:
        return await self.database.read(lambda database: database.execute(query, values).fetchall())

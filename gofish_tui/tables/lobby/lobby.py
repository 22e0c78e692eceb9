"""A server's tables. One is in memory only while someone here is connected to it."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress

from gofish_tui.scheduling import start_shared_task

from ..table import lineup, seating
from ..table.state import TableState
from ..table.store import Store, Usage
from ..table.table import Table
from ..table.terms import GUEST_HISTORY_SECONDS, Terms
from ..values.codes import check_code, make_code
from ..values.errors import Damaged, Refused, StorageError, Unreachable
from ..values.history import SavedGame
from ..values.lobby_view import ListedTable
from .peers import Peers
from .roster import Roster

log = logging.getLogger("gofish")

CANNOT_SAVE = "The server cannot save just now"


class Lobby:
    """The owner of a server's tables."""

    def __init__(
        self, store: Store, terms: Terms, *, lasting: bool = True, peers: Peers | None = None
    ) -> None:
        """``lasting`` is false for a store that ends with this process."""
        self.store, self.terms, self.peers = store, terms, peers or Peers()
        self.roster = Roster(self.peers, self._listed)
        #: Why no new deal may start, once the server is draining.
        self.no_deals = ""
        #: Set before the sessions are ended, so that their tables wait for them.
        self.stopping = False
        #: On a closed server, gives the ids of those who need no invitation.
        self.members: Callable[[], Collection[str]] | None = None
        #: For each address, when its wrong invitations will all be forgotten.
        self.guessers: dict[str, float] = {}
        self._lasting, self._failing = lasting, False
        self._tables: dict[str, Table] = {}
        self._borrowed: Counter[str] = Counter()
        self._sweeper: asyncio.Task[None] | None = None

    @property
    def warning(self) -> str:
        """Why games are not being kept. The cause names the host's files, so it is left out."""
        failing = self._failing and self.store.has_backlog
        return "" if self._lasting and not failing else CANNOT_SAVE

    @property
    def tables(self) -> Collection[Table]:
        return self._tables.values()

    @property
    def deals_in_play(self) -> int:
        """Those that someone on this server is playing."""
        return sum(
            table.state.in_deal
            and not table.state.paused
            and any(table.state.seats_of(link.participant) for link in table.links.values())
            for table in self.tables
        )

    def is_member(self, player: str | None) -> bool:
        return self.members is None or player in self.members()

    async def check_invitation(self, table_id: str) -> None:
        """Raise Refused if this member's table takes guests no more."""

    async def settled(self) -> None:
        """Wait until all that has been asked of the tables is saved."""
        if self._sweeper:
            await self._sweeper
        for table in list(self.tables):
            await table.settled()

    def refresh(self, table_id: str | None = None, revision: int | None = None) -> None:
        """Another server has changed this table; with no id, anything may have changed."""
        if table_id is None:
            for table in self.tables:
                table.refresh()
        elif table_id in self._tables:
            self._tables[table_id].refresh(revision)

    # Finding and opening tables

    @asynccontextmanager
    async def table(self, source: str | TableState) -> AsyncIterator[Table]:
        """The table with this id, or a new one. It stays in memory until the block ends."""
        table_id = source if isinstance(source, str) else source.id
        self._borrowed[table_id] += 1
        try:
            if table_id not in self._tables:
                state = await self.store.load(source) if isinstance(source, str) else source
                if state is None:
                    raise Refused("That game has ended or expired")
                self._tables.setdefault(table_id, Table(state, self))
            yield self._tables[table_id]
        finally:
            self._borrowed -= Counter([table_id])
            if table_id in self._tables:
                self.table_changed(self._tables[table_id])

    async def find(self, code: str) -> str | None:
        """The id of the table with this code."""
        for table in self.tables:
            if table.state.code == code and table.state.here:
                return table.state.id
        saved = await self.store.find(code)
        if saved and self.has_expired(saved):
            await self._expire(saved.id)
            saved = await self.store.find(code)  # it stays if someone is at it on another server
        return saved.id if saved else None

    async def name_table(self, state: TableState, code: str | None) -> None:
        """Give a new table this code, or a made-up one."""
        if code is not None:
            check_code(code)
            if await self._taken(code):
                raise Refused(
                    f"There is already a table called {code}: join it, or pick another name"
                )
        while code is None:
            code = make_code()
            code = None if await self._taken(code) else code
        state.code = code

    def has_expired(self, saved: SavedGame) -> bool:
        seconds = self.terms.expiry_seconds
        seconds = seconds if saved.unfinished else min(seconds, self.terms.between_games_seconds)
        return saved.updated < self.store.now() - seconds and saved.id not in self._in_use()

    def sweep(self) -> None:
        """Runs as people arrive, so that an idle server does nothing."""
        if self._sweeper is None or self._sweeper.done():
            self._sweeper = start_shared_task(self._sweep())

    # Quotas

    def check_table(self, player: str, address: str, table_id: str, leaving: str) -> None:
        """Raise Refused unless this table is in use already, or there is room for it."""
        seated = [each for each in self.roster.online_players if each.table_id not in ("", leaving)]
        here = {key for key, table in self._tables.items() if table.links and key != leaving}
        if table_id not in here | {each.table_id for each in seated}:
            own = {each.table_id for each in seated if each.player == player}
            near = {each.table_id for each in seated if each.address == address}
            self.terms.tables.check(Usage(len(own), len(near), len(here)))

    async def check_save(self, player: str, address: str) -> None:
        quota = self.terms.saves(servers=1 + len(self.peers.others))
        with suppress(StorageError):  # the table can still be played, unsaved
            quota.check(await self.store.saves_used(player, address))

    async def check_deal(self, player: str, address: str) -> None:
        if self.no_deals:
            raise Refused(self.no_deals)
        with suppress(StorageError):
            self.terms.deals.check(await self.store.deals_today(player, address))

    # As a TableOwner

    async def running_elsewhere(self, servers: set[str]) -> set[str]:
        return await self.peers.running(servers - {self.peers.id})

    async def save(self, state: TableState) -> None:
        finished = [result for result in state.results if result.record]
        try:
            await self.store.save(state)
        except Unreachable:  # nothing was shown, so nothing is unsaved
            raise
        except StorageError as error:
            if not self._failing:
                log.error("games are not being saved: %s", error)
            self._failing = True
            raise StorageError(CANNOT_SAVE) from None
        self._failing = False
        for result in finished:
            summary = ", ".join(f"{seat.name!r} {seat.points}" for seat in result.seats)
            log.info("result of %s: %s", result.game, summary)
        if self.warning:
            raise StorageError(self.warning)

    def table_changed(self, table: Table) -> None:
        table_id = table.state.id
        unused = not (table.links or table.busy or self._borrowed[table_id])
        if unused and self._tables.get(table_id) is table:
            del self._tables[table_id]
        self.roster.note_change()

    def _listed(self) -> tuple[ListedTable, ...]:
        states = [table.state for table in self.tables]
        return tuple(
            ListedTable(state.code, state.setup, state.game is not None, lineup.free_seats(state))
            for state in states
            if state.public and state.code and state.here
        )

    def _in_use(self) -> set[str]:
        elsewhere = {each.table_id for each in self.roster.online_players if not each.watching}
        return elsewhere | {table.state.id for table in self.tables if table.state.here}

    async def _taken(self, code: str) -> bool:
        try:
            table_id = await self.find(code)
            saved = await self.store.find(code) if table_id else None
        except Unreachable:
            raise
        except StorageError:  # the table can still be played, unsaved
            return any(table.state.code == code for table in self.tables)
        if saved and saved.dealt and saved.deserted and not saved.unfinished:
            await self._expire(saved.id)  # its games are over and its people have gone
            return False
        return table_id is not None

    async def _expire(self, table_id: str) -> None:
        try:
            async with self.table(table_id) as table:
                await table.change(seating.expire)
        except Damaged:
            await self.store.discard(table_id)
        except StorageError:
            raise
        except Refused:  # it has gone already, or someone has just come back to it
            pass

    async def _sweep(self) -> None:
        now, seconds = self.store.now(), self.terms.expiry_seconds
        between_games = min(seconds, self.terms.between_games_seconds)
        with suppress(StorageError):
            expired = await self.store.expired(now - seconds, now - between_games)
            for table_id in expired:
                if table_id not in self._in_use() and not self.stopping:
                    await self._expire(table_id)
            await self.store.forget_guests(now - GUEST_HISTORY_SECONDS)

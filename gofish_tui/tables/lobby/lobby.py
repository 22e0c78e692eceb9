"""A server's tables. A table is in memory only while someone on this server is connected to it."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

from gofish_tui.scheduling import start_shared_task

from ..table import lineup, seating
from ..table.state import TableState
from ..table.store import ExpiryCutoffs, Store, Usage
from ..table.table import Table
from ..table.terms import GUEST_HISTORY_EXPIRY_SECONDS, TableLimits
from ..values.codes import check_code, make_code
from ..values.errors import CANNOT_SAVE, Damaged, Refused, StorageError, Unreachable
from ..values.history import MAX_SAVED_GAMES_LISTED, SavedGame
from ..values.lobby_view import ListedTable
from .peers import Peers
from .roster import Roster

log = logging.getLogger("gofish")


class Lobby:
    """Opens, finds, saves and expires a server's tables, and enforces its quotas."""

    def __init__(self, store: Store, terms: TableLimits, *, peers: Peers | None = None) -> None:
        store.hide_error_details()
        self.store = store
        self.terms = terms
        self.peers = peers or Peers()
        self.roster = Roster(self.peers, self._public_tables)
        #: Why no new deal may start, as when the server is about to stop. Empty while deals may
        #: start.
        self.why_no_deals = ""
        self.stopping = False
        #: On a private server, this returns the ids of the players who need no invitation.
        self.members: Callable[[], Collection[str]] | None = None
        self._tables: dict[str, Table] = {}
        #: How many ``table()`` blocks are using each table, by id.
        self._use_counts: Counter[str] = Counter()
        self._sweeper: asyncio.Task[None] | None = None

    @property
    def warning(self) -> str:
        """A message for players while games cannot be saved, and otherwise ""."""
        return CANNOT_SAVE if self.store.has_backlog else ""

    @property
    def tables(self) -> Collection[Table]:
        return self._tables.values()

    @property
    def deals_in_play(self) -> int:
        """How many deals are being played by someone connected to this server."""
        return sum(
            table.state.in_deal
            and not (table.state.paused or table.state.paused_by)
            and any(table.state.seats_of(link.participant) for link in table.links.values())
            for table in self.tables
        )

    def is_member(self, player: str | None) -> bool:
        return self.members is None or player in self.members()

    async def check_invitation(self, table_id: str) -> None:
        """Raise Refused if this table no longer admits invited guests. Subclasses override it."""

    async def wait_for_changes(self) -> None:
        """Wait until every pending change to a table has been saved."""
        if self._sweeper:
            await self._sweeper
        for table in list(self.tables):
            await table.wait_for_changes()

    def refresh(self, table_id: str | None = None, revision: int | None = None) -> None:
        """Reload a table that another server has changed. With no id, reload every table."""
        if table_id is None:
            for table in self.tables:
                table.refresh()
        elif table_id in self._tables:
            self._tables[table_id].refresh(revision)

    # Finding and opening tables

    @asynccontextmanager
    async def table(self, source: str | TableState) -> AsyncIterator[Table]:
        """Keep a table in memory for the ``with`` block.

        ``source`` is its id, or a new table's state.
        """
        table_id = source if isinstance(source, str) else source.id
        self._use_counts[table_id] += 1
        try:
            if table_id not in self._tables:
                state = await self.store.load(source) if isinstance(source, str) else source
                if state is None:
                    raise Refused("That game has ended or expired")
                self._tables.setdefault(table_id, Table(state, self))
            yield self._tables[table_id]
        finally:
            self._use_counts -= Counter([table_id])
            if table_id in self._tables:
                self.note_table_changed(self._tables[table_id])

    async def find(self, code: str) -> str | None:
        """Return the id of the table with this code, or None."""
        for table in self.tables:
            if table.state.code == code and table.state.connected_seats:
                return table.state.id
        saved = await self.store.find(code)
        if saved and self.has_expired(saved):
            await self._expire(saved.id)
            # Look again, since ``_expire`` keeps a table that another server is using.
            saved = await self.store.find(code)
        return saved.id if saved else None

    async def try_code(
        self, address: str, look_up: Callable[[], Awaitable[str | None]]
    ) -> str | None:
        """Run ``look_up`` under the limit on wrong codes. Returns its result, or raises Refused."""
        wrong_codes = self.roster.wrong_codes
        now = self.store.steady_now()
        wrong_codes.check(address, now)
        # Count the guess as wrong in advance, so that simultaneous guesses cannot beat the limit.
        wrong_codes.charge(address, now)
        try:
            table_id = await look_up()
        finally:
            wrong_codes.refund_guess(address)
        if table_id is None:
            await self.roster.issue_order({"wrong code": address, "at": now})
        return table_id

    async def assign_code(self, state: TableState, code: str | None) -> None:
        """Give a new table this code, or a generated one if it is None."""
        if code is not None:
            check_code(code)
            if await self._is_code_taken(code):
                raise Refused(
                    f"There is already a table called {code}: join it, or pick another name"
                )
        while code is None:
            code = make_code()
            code = None if await self._is_code_taken(code) else code
        state.code = code

    def seconds_kept(self, saved: SavedGame) -> float:
        return self.terms.seconds_kept(
            unfinished=saved.unfinished, guests_only=saved.is_guests_only
        )

    def has_expired(self, saved: SavedGame) -> bool:
        seconds = self.seconds_kept(saved)
        return saved.updated < self.store.now() - seconds and saved.id not in self._tables_in_use()

    def sweep(self) -> None:
        """Start deleting expired tables and guests' old history, in the background.

        This is called as people arrive, so that an idle server does no work.
        """
        if self._sweeper is None or self._sweeper.done():
            self._sweeper = start_shared_task(self._delete_expired())

    # Quotas

    def check_table_quota(self, player: str, address: str, table_id: str, leaving: str) -> None:
        """Raise Refused if using this table would exceed a quota of tables."""
        seated = [each for each in self.roster.online_players if each.table_id not in ("", leaving)]
        here = {key for key, table in self._tables.items() if table.links and key != leaving}
        if table_id not in here | {each.table_id for each in seated}:
            own = {each.table_id for each in seated if each.player == player}
            near = {each.table_id for each in seated if each.address == address}
            self.terms.tables.check(Usage(len(own), len(near), len(here)))

    async def make_room_for_saved_game(self, player: str, address: str) -> SavedGame | None:
        """Keep a player within the quota of saved games, by dropping an old one if need be.

        Returns the dropped game, if any. Raises Refused.
        """
        quota = self.terms.saved_game_quota(servers=1 + len(self.peers.others))
        with suppress(StorageError):  # the table can still be played, unsaved
            used = await self.store.saves_used(player, address)
            oldest = (
                await self._oldest_droppable_game(player) if used.player >= quota.player else None
            )
            if oldest is None:
                quota.check(used)
                return None
            await self._expire(oldest.id)
            return oldest
        return None

    async def _oldest_droppable_game(self, player: str) -> SavedGame | None:
        """Return the player's oldest game that is solo, unrated and not being played."""
        for saved in reversed(await self.store.saved_games(player, MAX_SAVED_GAMES_LISTED)):
            is_shared = saved.setup is not None and len(saved.setup.humans) > 1
            if not (is_shared or saved.rated or saved.id in self._tables_in_use()):
                return saved
        return None

    async def check_deal(self, player: str, address: str) -> None:
        if self.why_no_deals:
            raise Refused(self.why_no_deals)
        with suppress(StorageError):
            self.terms.deals.check(await self.store.deals_today(player, address))

    # As a TableOwner

    async def other_servers_running(self, servers: set[str]) -> set[str]:
        return await self.peers.which_are_running(servers - {self.peers.id})

    async def save(self, state: TableState) -> None:
        finished = [result for result in state.results if result.record]
        await self.store.save(state)
        for result in finished:
            summary = ", ".join(f"{seat.name!r} {seat.points}" for seat in result.seats)
            log.info("result of %s: %s", result.game, summary)

    def note_table_changed(self, table: Table) -> None:
        table_id = table.state.id
        unused = not (table.links or table.must_stay_in_memory or self._use_counts[table_id])
        if unused and self._tables.get(table_id) is table:
            del self._tables[table_id]
        self.roster.note_change()

    def _public_tables(self) -> tuple[ListedTable, ...]:
        states = [table.state for table in self.tables]
        return tuple(
            ListedTable(state.code, state.setup, state.game is not None, lineup.free_seats(state))
            for state in states
            if state.public and state.code and state.connected_seats
        )

    def _tables_in_use(self) -> set[str]:
        elsewhere = {each.table_id for each in self.roster.online_players if not each.watching}
        return elsewhere | {table.state.id for table in self.tables if table.state.connected_seats}

    async def _is_code_taken(self, code: str) -> bool:
        try:
            table_id = await self.find(code)
            saved = await self.store.find(code) if table_id else None
        except Unreachable:
            raise
        # The database has failed, but play can go on unsaved, so check only the tables in memory.
        except StorageError:
            return any(table.state.code == code for table in self.tables)
        if (
            saved
            and saved.has_been_dealt
            and not saved.unfinished
            and saved.id not in self._tables_in_use()
        ):
            # Its game is over and its players have gone, so free the code.
            await self._expire(saved.id)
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
        except Refused:  # the table is already gone, or someone has just come back to it
            pass

    async def _delete_expired(self) -> None:
        now = self.store.now()
        terms = self.terms
        cutoffs = ExpiryCutoffs(
            unfinished=now - terms.seconds_kept(),
            guests_only=now - terms.seconds_kept(guests_only=True),
            between_games=now - terms.seconds_kept(unfinished=False),
        )
        with suppress(StorageError):
            for table_id in await self.store.expired_table_ids(cutoffs):
                if table_id not in self._tables_in_use() and not self.stopping:
                    await self._expire(table_id)
            await self.store.forget_guests(now - GUEST_HISTORY_EXPIRY_SECONDS)

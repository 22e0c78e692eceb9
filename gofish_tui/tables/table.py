"""The one authority over a game: it checks a change, applies it, saves it, then tells each seat."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, TypeAlias

from . import clocks, play, seating
from .errors import Refused, Stale, StorageError, Unreachable
from .state_json import state_to_json
from .store import Store
from .table_state import TableState
from .terms import HouseTerms
from .updates import Updates

if TYPE_CHECKING:
    from .table_link import TableLink

#: Changes the state, or raises Refused and leaves it alone.
Rule: TypeAlias = Callable[[TableState], None]


class Keeper(Protocol):
    """Whoever has the table in memory: a local session, or a server's lobby."""

    @property
    def store(self) -> Store: ...

    @property
    def terms(self) -> HouseTerms: ...

    @property
    def no_deals(self) -> str:
        """Why no new deal may start, if none may."""

    def is_elsewhere(self, server: str) -> bool:
        """Whether this is another server, and still running."""

    async def save(self, state: TableState) -> None: ...

    async def check_deal(self, player: str, address: str) -> None:
        """Raise Refused if they may not have another deal."""

    def table_changed(self, table: "Table") -> None: ...


class Table:
    """Several servers may each have one for the same game. The stored row decides between them."""

    def __init__(self, state: TableState, keeper: Keeper) -> None:
        self.state, self.keeper = state, keeper
        #: The connections of this process, by guest id.
        self.links: dict[str, TableLink] = {}
        self._lock = asyncio.Lock()
        self._changes: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._warning = ""
        self._saved = self._snapshot() if state.revision else None
        self._out_of_date = False

    @property
    def busy(self) -> bool:
        return bool(self._changes)

    async def change(self, rule: Rule) -> None:
        """One at a time, and each to its end even if the caller is cancelled."""
        await asyncio.shield(self._begin(rule))

    def refresh(self, revision: int | None = None) -> None:
        """Read the row again, because of a notice of that revision, or of a missed one."""
        if revision is None or revision > self.state.revision:
            self._out_of_date = self.keeper.store.shared
            self._begin(_nothing)

    async def settled(self) -> None:
        while self._changes:
            await asyncio.wait(self._changes)

    def _begin(self, rule: Rule) -> "asyncio.Task[None]":
        task = asyncio.create_task(self._change(rule))
        self._changes.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: "asyncio.Task[None]") -> None:
        self._changes.discard(task)
        self.keeper.table_changed(self)
        with suppress(Refused, asyncio.CancelledError):
            task.result()  # a bug in a change that nobody awaits must still reach the log

    async def _change(self, rule: Rule) -> None:
        async with self._lock:
            try:
                while not await self._try(rule):
                    self._out_of_date = True
            except Unreachable as error:
                # The change may or may not be stored, so it is not shown. The row will tell.
                self._out_of_date = True
                for link in self.links.values():
                    link.warn(str(error))
                raise
            self._tell()

    async def _try(self, rule: Rule) -> bool:
        """False if another process got there first."""
        if self._out_of_date:
            await self._reload()
        state, was_empty = self.state, self._call_the_roll()
        if state.closed:
            self._tell()
            raise Refused(state.closed)
        try:
            rule(state)
        except Refused:
            self._tell()
            raise
        await self._carry_on(waking=was_empty)
        in_use = bool(state.here) or not was_empty
        if in_use or not state.used:
            state.used = self.keeper.store.now()
        snapshot = self._snapshot()
        if snapshot != self._saved or state.results or (in_use and not state.here):
            try:
                await self.keeper.save(state)
                self._saved, self._warning = snapshot, ""
            except Stale:
                return False
            except Unreachable:
                raise
            except StorageError as error:  # each save is whole, so the next good one makes it up
                self._saved, self._warning = None, str(error)
        return True

    async def _reload(self) -> None:
        stored = await self.keeper.store.load(self.state.id)
        if stored is None:
            gone = "This table has closed" if self.state.revision else "That table's name is taken"
            self.state.closed = gone
        else:
            if not self.keeper.store.shared:
                stored.company = self.state.company
            self.state = stored
        self._saved, self._out_of_date = self._snapshot(), False

    def _call_the_roll(self) -> bool:
        """Square the company with the connections that exist. True if no player is among them."""
        state, company = self.state, self.state.company
        for guest in list(company.guests.values()):
            if guest.id not in self.links and not self.keeper.is_elsewhere(guest.server):
                del company.guests[guest.id]
        for link in self.links.values():
            # Another server gave this one up for dead.
            if link.admitted and link.guest.id not in {**company.guests, **company.dismissed}:
                self._readmit(link)
        return not state.here

    def _readmit(self, link: "TableLink") -> None:
        guest, company = link.guest, self.state.company
        if guest.player not in [other.player for other in company.guests.values()]:
            with suppress(Refused):
                seating.arrive(self.state, guest, self.keeper.store.now())

    async def _carry_on(self, *, waking: bool) -> None:
        """Do whatever is due."""
        state, now = self.state, self.keeper.store.now()
        if state.closed:
            return
        clocks.cover_the_late(state, now)
        if state.game is None:
            seating.settle_waiting_room(state)
        if play.deal_is_due(state) and not self.keeper.no_deals:
            play.deal(state)
        while level := play.bot_on_turn(state):
            play.play_for_bot(state, level)
            await asyncio.sleep(0)
        clocks.wind(state, self.keeper.terms, self.keeper.store.now(), waking=waking)
        if not (state.here or state.unfinished) and state.setup.humans:
            for guest in list(state.company.guests.values()):
                state.company.dismiss(guest, "Everyone has left this table")
            if len(state.left) == len(state.players):
                state.closed = "Everyone has left this table"

    def _snapshot(self) -> object:
        state, shared = self.state, self.keeper.store.shared
        return state_to_json(state), state.closed, state.company.to_json() if shared else None

    def _tell(self) -> None:
        state, now = self.state, self.keeper.store.now()
        updates = Updates(state, self.keeper.terms, now, self._warning)
        for link in list(self.links.values()):
            guest = state.company.guests.get(link.guest.id)
            if guest and not state.closed:
                link.tell(guest, updates)
            elif link.admitted:
                reason = state.company.dismissed.get(link.guest.id, "Your seat has been taken")
                link.end(state.closed or reason)
        if self._alarm:
            self._alarm.cancel()
        attended = any(link.admitted for link in self.links.values())
        if attended and (due := clocks.next_alarm(state, now)) is not None:
            self._alarm = asyncio.get_running_loop().call_later(due - now, self._begin, _nothing)


def _nothing(state: TableState) -> None:
    """For when only what is due is to be done."""

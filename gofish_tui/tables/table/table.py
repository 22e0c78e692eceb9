"""The one authority over a game: it checks a change, applies it, saves it, then tells each seat."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Protocol, TypeAlias

from gofish_tui.scheduling import start_shared_task

from ..values.errors import Damaged, RatedElsewhere, Refused, Stale, StorageError, Unreachable
from ..values.history import Unrated
from ..values.identity import HOST
from . import clocks, lineup, play, seating
from .live import Participant
from .state import TableState
from .state_json import live_to_json, state_to_json
from .store import Store
from .terms import HELD_SECONDS, Terms
from .updates import Updates

#: Changes the state, or raises Refused and leaves it alone.
Rule: TypeAlias = Callable[[TableState], None]

RETRY_SECONDS = 1.0


class TableOwner(Protocol):
    """Whoever has the table in memory: a local session, or a server's lobby."""

    @property
    def store(self) -> Store: ...

    @property
    def terms(self) -> Terms: ...

    @property
    def no_deals(self) -> str:
        """Why no new deal may start, if none may."""

    async def running_elsewhere(self, servers: set[str]) -> set[str]:
        """Those of these that are other servers, and still running."""

    async def save(self, state: TableState) -> None: ...

    async def check_deal(self, player: str, address: str) -> None:
        """Raise Refused if they may not have another deal."""

    def table_changed(self, table: "Table") -> None: ...


class Connected(Protocol):
    """A link, as its table knows it."""

    participant: Participant
    #: Whether the table has told it anything yet.
    admitted: bool

    def tell(self, participant: Participant, updates: Updates) -> None: ...

    def warn(self, warning: str) -> None: ...

    def end(self, reason: str) -> None: ...


class Table:
    """Several servers may each have one for the same game. The stored row decides between them."""

    def __init__(self, state: TableState, owner: TableOwner) -> None:
        self.state = state
        self.owner = owner
        #: The connections of this process, by participant id.
        self.links: dict[str, Connected] = {}
        self._lock = asyncio.Lock()
        self._changes: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._warning = ""
        self._saved = self._snapshot() if state.revision else None
        #: Whether memory may differ from the row, and the latest revision that was heard of.
        self._in_doubt = False
        self._noticed = 0
        #: Whether the database has been away since the clocks were last scheduled.
        self._interrupted = False

    @property
    def busy(self) -> bool:
        """A table in doubt stays in memory, since its row may list participants who have gone."""
        return bool(self._changes) or self._in_doubt

    async def change(self, rule: Rule) -> None:
        """One at a time, and each to its end even if the caller is cancelled."""
        await asyncio.shield(self._begin(rule))

    def refresh(self, revision: int | None = None) -> None:
        """Read the row again, because of a notice of that revision, or of a missed one."""
        if revision is None:
            self._in_doubt = self.owner.store.shared
        elif revision > self.state.revision:
            self._noticed = max(self._noticed, revision)
        else:
            return
        self._begin(_nothing)

    async def settled(self) -> None:
        while self._changes:
            await asyncio.wait(self._changes)

    def _begin(self, rule: Rule) -> "asyncio.Task[None]":
        task = start_shared_task(self._change(rule))
        self._changes.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: "asyncio.Task[None]") -> None:
        self._changes.discard(task)
        self.owner.table_changed(self)
        with suppress(Refused, asyncio.CancelledError):
            task.result()  # a bug in a change that nobody awaits must still reach the log

    async def _change(self, rule: Rule) -> None:
        async with self._lock:
            try:
                while not await self._try(rule):
                    self._in_doubt = True
            except Unreachable as error:
                # The change may or may not be stored, so it is not shown. The row will tell.
                self._in_doubt = self._interrupted = True
                for link in self.links.values():
                    link.warn(str(error))
                self._set_alarm(RETRY_SECONDS)
                raise
            except Refused:
                self._tell()
                raise
            self._interrupted = False
            self._tell()

    async def _try(self, rule: Rule) -> bool:
        """False if another process got there first."""
        if self._in_doubt or self._noticed > self.state.revision:
            await self._reload()
        state = self.state
        if state.closed:
            raise Refused(state.closed)
        await self._sync_participants()
        was_empty = not state.here
        live = deepcopy(state.live)
        rule(state)
        if was_empty and state.here and self._is_new_sitting():
            seating.expect_everyone(state)
        await self._run_due_actions(waking=was_empty)
        saved = await self._save(just_emptied=not (was_empty or state.here))
        if not saved:  # a lone server's row does not hold its live state
            state.live = live
        return saved

    def _is_new_sitting(self) -> bool:
        """Whether friends are coming back to a game that they had all left a while ago."""
        state = self.state
        return not state.public and self.owner.store.now() - state.used > HELD_SECONDS

    async def _save(self, *, just_emptied: bool) -> bool:
        state = self.state
        snapshot = self._snapshot()
        if state.here or just_emptied or not state.used:
            state.used = self.owner.store.now()
        if snapshot != self._saved or state.results or just_emptied:
            try:
                await self.owner.save(state)
                self._saved = snapshot
                self._warning = ""
            except RatedElsewhere as conflict:
                state.attendance[conflict.player].unrated = Unrated.ANOTHER_WAITS
                return await self._save(just_emptied=just_emptied)
            except Stale:
                return False
            except Unreachable:
                raise
            except StorageError as error:  # each save is whole, so the next good one makes it up
                self._saved = None
                self._warning = str(error)
        return True

    async def _reload(self) -> None:
        earlier = None if self._in_doubt else self.state
        # Cleared first, so that a notice that comes during the read is not lost.
        self._in_doubt = False
        self._noticed = 0
        try:
            stored = await self.owner.store.load(self.state.id, earlier)
        except Damaged as damage:
            self.state.closed = str(damage)
            return
        if stored is None:
            gone = "This table has closed" if self.state.revision else "That table's name is taken"
            self.state.closed = gone
        else:
            if not self.owner.store.shared:
                stored.live = self.state.live
            self.state = stored
        self._saved = self._snapshot()

    async def _sync_participants(self) -> None:
        """Bring the list of participants into line with the connections that exist."""
        live = self.state.live
        others = [
            participant
            for participant in live.participants.values()
            if participant.id not in self.links
        ]
        running = await self.owner.running_elsewhere({participant.server for participant in others})
        for participant in others:
            if participant.server not in running:
                del live.participants[participant.id]
        for key, link in self.links.items():
            # Another server gave this one up for dead.
            if link.admitted and key not in live.participants and key not in live.dismissed:
                self._readmit(link)
        seating.match_connections(self.state)

    def _readmit(self, link: Connected) -> None:
        participant = link.participant
        live = self.state.live
        # Meanwhile they may have come through another server, and even got up from there.
        elsewhere = participant.player in [other.player for other in live.participants.values()]
        if not elsewhere and set(self.state.seats_of(participant)).isdisjoint(self.state.left):
            with suppress(Refused):
                seating.arrive(self.state, participant, self.owner.store.steady_now())

    async def _run_due_actions(self, *, waking: bool) -> None:
        """Do whatever is due."""
        state = self.state
        now = self.owner.store.steady_now()
        if state.closed:
            return
        if self._interrupted:  # nobody could move, so nobody is late
            clocks.stop(state)
        if state.here and not waking:
            clocks.cover_the_late(state, now)
        if state.game is None:
            lineup.fill_waiting_room(state)
        if play.deal_is_due(state) and not self.owner.no_deals:
            play.deal(state)
        while level := play.bot_on_turn(state):
            play.play_for_bot(state, level)
            await asyncio.sleep(0)
        clocks.schedule(state, self.owner.terms, self.owner.store.steady_now(), waking=waking)
        if not (state.here or state.unfinished) and state.setup.humans:
            for participant in list(state.live.participants.values()):
                state.live.dismiss(participant, "Everyone has left this table")
            if len(state.left) == len(state.players) and HOST not in state.players:
                state.closed = "Everyone has left this table"

    def _snapshot(self) -> object:
        state = self.state
        live = live_to_json(state.live) if self.owner.store.shared else None
        return state_to_json(state), state.closed, live

    def _tell(self) -> None:
        state = self.state
        now = self.owner.store.steady_now()
        updates = Updates(state, self.owner.terms, now, self._warning)
        for link in list(self.links.values()):
            participant = state.live.participants.get(link.participant.id)
            if participant and not state.closed:
                link.tell(participant, updates)
            elif link.admitted:
                reason = state.live.dismissed.get(link.participant.id, "Your seat has been taken")
                link.end(state.closed or reason)
        due = clocks.next_alarm(state, now)
        attended = any(link.admitted for link in self.links.values())
        self._set_alarm(due - now if due and attended else None)

    def _set_alarm(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._begin, _nothing)


def _nothing(state: TableState) -> None:
    """For when only what is due is to be done."""

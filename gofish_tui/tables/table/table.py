"""Runs a table: checks each change, applies it, saves it, and then tells every connection."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeAlias

from gofish_tui.scheduling import start_shared_task

from ..values.errors import Damaged, RatedElsewhere, Refused, StaleTable, StorageError, Unreachable
from ..values.history import Unrated
from ..values.identity import HOST_PLAYER_ID
from . import clocks, lineup, play, seating
from .live import Participant
from .state import TableState
from .state_json import live_to_json, state_to_json
from .store import Store
from .terms import RETURN_WINDOW_SECONDS, TableLimits
from .updates import UpdateBuilder

#: A function that changes the state, or raises Refused and leaves it alone.
Change: TypeAlias = Callable[[TableState], None]

RETRY_SECONDS = 1.0


class TableOwner(Protocol):
    """Whoever has the table in memory: a local session, or a server's lobby."""

    @property
    def store(self) -> Store: ...

    @property
    def terms(self) -> TableLimits: ...

    @property
    def why_no_deals(self) -> str:
        """The reason that no new deal may start, or "" if deals are allowed."""

    async def other_servers_running(self, servers: set[str]) -> set[str]:
        """Return which of these server ids belong to other servers that are still running."""

    async def save(self, state: TableState) -> None: ...

    async def check_deal(self, player: str, address: str) -> None:
        """Raise Refused if this player or address may not start another deal of cards."""

    def note_table_changed(self, table: "Table") -> None: ...


class Subscriber(Protocol):
    """The part of a link that a table uses to send it updates."""

    participant: Participant
    #: Whether the link has had its first update.
    has_had_first_update: bool

    def send_update(self, participant: Participant, updates: UpdateBuilder) -> None: ...

    def warn(self, warning: str) -> None: ...

    def end(self, reason: str) -> None: ...


class Table:
    """One table in memory.

    Each server in a cluster may have its own copy. The stored row's revision decides which copy's
    change is accepted.
    """

    def __init__(self, state: TableState, owner: TableOwner) -> None:
        self.state = state
        self.owner = owner
        #: This process's connections to the table, by participant id.
        self.links: dict[str, Subscriber] = {}
        self._lock = asyncio.Lock()
        self._changes: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._warning = ""
        self._saved = self._snapshot() if state.revision else None
        #: Whether the state in memory may differ from the stored row.
        self._needs_reload = False
        self._notified_revision = 0
        #: Whether the database has been unreachable since the clocks were last scheduled.
        self._interrupted = False

    @property
    def must_stay_in_memory(self) -> bool:
        """Whether the table must stay in memory, because a change is running or a reload is due."""
        return bool(self._changes) or self._needs_reload

    async def change(self, change: Change) -> None:
        """Apply a change. Changes run one at a time, and finish even if the caller is cancelled."""
        await asyncio.shield(self._start_change(change))

    def refresh(self, revision: int | None = None) -> None:
        """Reload the table if the given revision is newer than the one in memory.

        The revision is None if unknown, as when a notification from another server may have been
        missed.
        """
        if revision is None:
            self._needs_reload = self.owner.store.shared
        elif revision > self.state.revision:
            self._notified_revision = max(self._notified_revision, revision)
        else:
            return
        self._start_change(_no_change)

    async def wait_for_changes(self) -> None:
        while self._changes:
            await asyncio.wait(self._changes)

    def _start_change(self, change: Change) -> "asyncio.Task[None]":
        task = start_shared_task(self._change(change))
        self._changes.add(task)
        task.add_done_callback(self._on_change_done)
        return task

    def _on_change_done(self, task: "asyncio.Task[None]") -> None:
        self._changes.discard(task)
        self.owner.note_table_changed(self)
        with suppress(Refused, asyncio.CancelledError):
            task.result()  # re-raises an unexpected error, so that it is always logged

    async def _change(self, change: Change) -> None:
        async with self._lock:
            try:
                while not await self._try_change(change):
                    self._needs_reload = True
            except Unreachable as error:
                # The change may or may not have been stored, so show nothing until a reload.
                self._needs_reload = self._interrupted = True
                for link in self.links.values():
                    link.warn(str(error))
                self._set_timer(RETRY_SECONDS)
                raise
            except Refused:
                self._send_updates()
                raise
            self._interrupted = False
            self._send_updates()

    async def _try_change(self, change: Change) -> bool:
        """Apply and save a change. Returns False if another process saved the table first."""
        if self._needs_reload or self._notified_revision > self.state.revision:
            await self._reload()
        state = self.state
        if state.closed:
            raise Refused(state.closed)
        await self._sync_participants()
        was_empty = not state.connected_seats
        live_before = pickle.dumps(state.live)  # much quicker than a deep copy
        change(state)
        if was_empty and state.connected_seats and self._is_resumed_after_break():
            seating.hold_absent_seats(state)
        await self._run_due_actions(resuming=was_empty)
        saved = await self._save(just_emptied=not (was_empty or state.connected_seats))
        # Undo the change to the live state by hand, since a lone server keeps that state only in
        # memory, and reloading would not reset it.
        if not saved:
            state.live = pickle.loads(live_before)
        return saved

    def _is_resumed_after_break(self) -> bool:
        """Whether friends are coming back to a game that they had all left a while ago."""
        state = self.state
        return not state.public and self.owner.store.now() - state.last_used > RETURN_WINDOW_SECONDS

    async def _save(self, *, just_emptied: bool) -> bool:
        state = self.state
        snapshot = self._snapshot()
        if state.connected_seats or just_emptied or not state.last_used:
            state.last_used = self.owner.store.now()
        if snapshot != self._saved or state.results or just_emptied:
            try:
                await self.owner.save(state)
                self._saved = snapshot
                self._warning = ""
            except RatedElsewhere as conflict:
                state.attendance[conflict.player].unrated = Unrated.RATED_DEAL_ELSEWHERE
                return await self._save(just_emptied=just_emptied)
            except StaleTable:
                return False
            except Unreachable:
                raise
            # Play goes on, since the next save writes the whole table.
            except StorageError as error:
                self._saved = None
                self._warning = str(error)
        return True

    async def _reload(self) -> None:
        earlier = None if self._needs_reload else self.state
        # Clear these before reading, so that a notification that comes during the read is not lost.
        self._needs_reload = False
        self._notified_revision = 0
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
        running = await self.owner.other_servers_running(
            {participant.server for participant in others}
        )
        for participant in others:
            if participant.server not in running:
                del live.participants[participant.id]
        for key, link in self.links.items():
            # If a connected participant is missing, another server removed them in the belief that
            # this server had died. Add them back.
            if (
                link.has_had_first_update
                and key not in live.participants
                and key not in live.dismissed
            ):
                self._readmit_link(link)
        seating.sync_attendance(self.state)

    def _readmit_link(self, link: Subscriber) -> None:
        participant = link.participant
        live = self.state.live
        # Do not readmit a player who has since reconnected through another server, or who has left
        # the game.
        elsewhere = participant.player in [other.player for other in live.participants.values()]
        if not elsewhere and set(self.state.seats_of(participant)).isdisjoint(
            self.state.seats_left_on_purpose
        ):
            with suppress(Refused):
                seating.arrive(self.state, participant, self.owner.store.steady_now())

    async def _run_due_actions(self, *, resuming: bool) -> None:
        """Apply time-outs, deal if it is time to, play the bots' turns, and restart the clocks."""
        state = self.state
        now = self.owner.store.steady_now()
        if state.closed:
            return
        # The database was unreachable, so nobody could move. Stop the clocks, so that nobody runs
        # out of time because of the outage.
        if self._interrupted:
            clocks.stop(state)
        if state.connected_seats and not resuming:
            clocks.hand_timed_out_seats_to_bots(state, now)
        if state.game is None:
            lineup.fill_vacated_seats(state)
        if play.deal_is_due(state) and not self.owner.why_no_deals:
            play.deal(state)
        while level := play.bot_on_turn(state):
            play.play_for_bot(state, level)
            await asyncio.sleep(0)
        clocks.update_clocks(
            state, self.owner.terms, self.owner.store.steady_now(), resuming=resuming
        )
        if not (state.connected_seats or state.unfinished) and state.setup.humans:
            for participant in list(state.live.participants.values()):
                state.live.dismiss(participant, "Everyone has left this table")
            if (
                len(state.seats_left_on_purpose) == len(state.players)
                and HOST_PLAYER_ID not in state.players
            ):
                state.closed = "Everyone has left this table"

    def _snapshot(self) -> object:
        """Return a value that differs whenever the table needs saving."""
        state = self.state
        live = live_to_json(state.live) if self.owner.store.shared else None
        return state_to_json(state), state.closed, live

    def _send_updates(self) -> None:
        state = self.state
        now = self.owner.store.steady_now()
        updates = UpdateBuilder(state, self.owner.terms, now, self._warning)
        for link in list(self.links.values()):
            participant = state.live.participants.get(link.participant.id)
            if participant and not state.closed:
                link.send_update(participant, updates)
            elif link.has_had_first_update:
                reason = state.live.dismissed.get(link.participant.id, "Your seat has been taken")
                link.end(state.closed or reason)
        due = clocks.next_deadline(state, now)
        attended = any(link.has_had_first_update for link in self.links.values())
        self._set_timer(due - now if due and attended else None)

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(
                seconds, self._start_change, _no_change
            )


def _no_change(state: TableState) -> None:
    """Change nothing.

    Applying this makes the table reload if needed and run any actions that are due.
    """

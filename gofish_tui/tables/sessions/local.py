"""The session for local play, where everyone at the table shares one keyboard."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from gofish_tui.scheduling import start_shared_task
from gofish_tui.text import clean_name

from ..table import seating
from ..table.live import Participant
from ..table.state import TableState
from ..table.store import Store
from ..table.table import Table
from ..table.table_link import TableLink
from ..table.terms import LOCAL_TABLE_LIMITS
from ..values.errors import NameInUse, Refused, StorageError
from ..values.history import MAX_SAVED_GAMES_LISTED, Result, SavedGame, Standing
from ..values.identity import HOST_PLAYER_ID, LOCAL_PREFIX, local_player_id
from ..values.link import Link
from ..values.settings import Settings
from ..values.setup import Setup
from .player_session import MAX_LEADERS, PlayerSession


class LocalSession(PlayerSession):
    """A session for local play. It also acts as the ``TableOwner`` of its one table."""

    terms = LOCAL_TABLE_LIMITS
    why_no_deals = ""

    def __init__(
        self,
        store: Store,
        unsaved: str = "",
        keep_record: Callable[[Mapping[str, Any]], None] | None = None,
    ) -> None:
        """If the database failed to open, ``store`` is in memory and ``unsaved`` says why."""
        super().__init__(store, LOCAL_PREFIX, Settings())
        self._unsaved = unsaved
        self._keep_record = keep_record
        #: The id of the game that this session has locked against other windows.
        self._claimed: str | None = None
        self._releasing: asyncio.Task[None] | None = None

    async def __aexit__(self, *details: object) -> None:
        await super().__aexit__(*details)
        await self._release()

    @property
    def player(self) -> str:
        return local_player_id(self.settings.name)

    @property
    def warning(self) -> str:
        return self._unsaved or super().warning

    async def open(self, setup: Setup) -> Link:
        setup.check()
        if setup.humans:  # a game of bots alone is not remembered as the last set-up
            self._remember_setup(setup, own_name=len(setup.humans) == 1)
        setup = setup.with_everyone_named(self.settings.name)
        for number in setup.humans:
            seat = setup.seats[number]
            player = local_player_id(seat.name)
            portrait = self.settings.portrait if player == self.player else seat.portrait
            setup = setup.with_seat(number, seat._replace(player=player, portrait=portrait))
        await self._prepare_solo_table(state := TableState(setup))
        return await self._join_new_table(state)

    async def resume(self, table_id: str) -> Link:
        await self._leave_table()
        if not await self._claim(table_id):
            raise Refused("That game is open in another window")
        try:
            # Load only after locking the game, since until then another window could make a move.
            state = await self.store.load(table_id)
            if state is None:
                raise Refused("That game has been finished or discarded")
        except Refused:
            await self._release()
            raise
        await self._write_record(state)
        return await self._switch_link(
            await TableLink.connect(Table(state, self), Participant("keyboard"))
        )

    async def discard(self, table_id: str) -> bool:
        await self._leave_table()
        if not await self._claim(table_id):
            raise Refused("That game is open in another window")
        try:
            await self.store.discard(table_id)
        finally:
            await self._release()
        return False

    async def unfinished(self, limit: int = MAX_SAVED_GAMES_LISTED) -> list[SavedGame]:
        return await self.store.saved_games(None, limit)

    async def viewable_players(self) -> list[str]:
        others = sorted(each.player for each in await self.leaders(None))
        # If this player has no history, list someone from the latest deal first. That can happen
        # when everyone at a shared keyboard played under a different name from this player's.
        latest = [] if self.player in others else await self.store.past_deals(None, None, 1)
        lately = [seat.player for deal in latest for seat in deal.seats if seat.player]
        return list(dict.fromkeys([*lately[:1], self.player, *others]))

    async def leaders(self, game: str | None) -> list[Standing]:
        return await self.store.most_wins(game, MAX_LEADERS)

    async def rename(self, name: str, *, merge: bool = False) -> None:
        await self.rename_player(self.player, name, merge=merge)

    async def rename_player(self, player: str, name: str, *, merge: bool = False) -> None:
        """Rename any player of this machine, in their history and their saved games too."""
        if not (name := clean_name(name)):
            raise Refused("A name needs at least one letter")
        new_player = local_player_id(name)
        old, new = [await self.store.standing(each, None) for each in (player, new_player)]
        merges = player != new_player and old.tally.games and new.tally.games
        if merges and not merge:
            raise NameInUse(f"{new.name} has a history too")
        table = self._link.table if self._link and not self._link.latest.closed else None
        if table and player != new_player and {player, new_player} <= {*table.state.players}:
            raise Refused(f"{name} is playing at this table too")
        copy = await self.store.back_up(before="merge") if merges else ""
        await self.store.rename(player, new_player, name)
        if copy:
            self.notify(f"Your data from before the merge is kept in {copy}")
        if table:
            await table.change(lambda state: seating.rename(state, player, new_player, name))
        if player == self.player:
            self.remember(name=name)
        # Rename the player in the remembered set-up too, so that the next game does not restore the
        # old name.
        last = self.settings.setup
        for number in last.humans:
            if local_player_id(last.seats[number].name) == player:
                self.remember(
                    setup=last.with_seat_filled(number, last.seats[number]._replace(name=name))
                )

    async def add_hosted_result(self, table_id: str, result: Result) -> None:
        """Put a result from ``gofish host`` in the host's own score log.

        Friends are identified by name, since they may come from a different browser each time.
        """
        own = [number for number, seat in enumerate(result.seats) if seat.player == HOST_PLAYER_ID]
        seats = [
            seat._replace(player=seat.player and local_player_id(seat.name))
            for seat in result.seats
        ]
        for number in own:
            seats[number] = seats[number]._replace(player=self.player, name=self.settings.name)
        result = result._replace(
            seats=tuple(seats),
            counted_seats=tuple(number for number in result.counted_seats if number in own),
            seats_ending_match=tuple(
                number for number in result.seats_ending_match if number in own
            ),
            won_ladder_rung=False,
        )
        if result.counted_seats or result.seats_ending_match:
            await self.store.add_result(table_id, result)

    # As a TableOwner

    @property
    def store(self) -> Store:
        return self._store

    async def other_servers_running(self, servers: set[str]) -> set[str]:
        return set()

    async def check_deal(self, player: str, address: str) -> None:
        """Allow every deal, since local play has no quota."""

    async def save(self, state: TableState) -> None:
        try:
            # Lock the game before its first save, so that no other window ever finds it unlocked.
            if not await self._claim(state.id):
                raise StorageError("This game is open in another window")
            await self.store.save(state)
        finally:
            await self._write_record(state)
        if self._unsaved:
            raise StorageError(self._unsaved)
        # The game was saved, so retry the settings that failed to save.
        if self._settings_writer.error:
            self._settings_writer.error = ""
            self._settings_writer.start_pending_write()

    def note_table_changed(self, table: Table) -> None:
        if not (table.links or table.must_stay_in_memory) and self._claimed == table.state.id:
            self._start_releasing_claim()

    async def _prepare_solo_table(self, state: TableState) -> None:
        await self._leave_table()
        # Ignore the error, since the table's first save will report it.
        with suppress(StorageError):
            await self._claim(state.id)

    async def _join_new_table(self, state: TableState) -> Link:
        keyboard = Participant("keyboard")
        return await self._switch_link(
            await TableLink.connect(Table(state, self), keyboard, is_new=True)
        )

    async def _daily_secret(self) -> str:
        return ""

    def today(self) -> date:
        return date.today()

    async def _leave_table(self) -> None:
        if self._link:
            await self._link.close()
        await self._release()

    async def _claim(self, table_id: str) -> bool:
        if self._claimed != table_id and await self.store.claim(table_id):
            self._claimed = table_id
        return self._claimed == table_id

    def _start_releasing_claim(self) -> None:
        table_id = self._claimed
        self._claimed = None
        if table_id:
            self._releasing = start_shared_task(self.store.release(table_id))

    async def _release(self) -> None:
        """Release the game's lock, and wait until it has been released.

        Otherwise a late release could undo a lock that is taken afterwards.
        """
        self._start_releasing_claim()
        if self._releasing:
            await asyncio.shield(self._releasing)

    async def _write_record(self, state: TableState) -> None:
        # A practice game that starts from a review must not overwrite the reviewed game's record.
        played_on = state.setup.occasion and state.setup.occasion.is_from_earlier_game
        if self._keep_record and state.game and not played_on:
            await asyncio.to_thread(self._keep_record, state.record(with_faces=False))

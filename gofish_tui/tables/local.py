"""A session at this machine's own keyboard, which every person at the table shares."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .errors import Refused, StorageError
from .link import Link
from .player_session import PlayerSession
from .settings import Settings
from .setup import Setup
from .store import LOCAL, Store
from .table import Table
from .table_state import TableState


def local_player(name: str) -> str:
    return LOCAL + name.casefold()


class LocalSession(PlayerSession):
    trusted = True

    def __init__(
        self,
        store: Store,
        warning: str = "",
        keep_record: Callable[[Mapping[str, Any]], None] | None = None,
    ) -> None:
        super().__init__(store, LOCAL, Settings(), warning)
        self._unsaved = warning
        self._keep_record = keep_record

    @property
    def player(self) -> str:
        return local_player(self.settings.name)

    async def open(self, setup: Setup) -> Link:
        setup.check()
        self.close()
        if setup.humans:  # watching bots once should not become the quick game
            self._remember_setup(setup)
        setup = setup.with_everyone_named(self.settings.name)
        for number in setup.humans:
            seat = setup.seats[number]
            setup = setup.with_seat(number, replace(seat, player=local_player(seat.name)))
        return await self._attach(TableState(setup))

    async def resume(self, table_id: str) -> Link:
        self.close()
        self._claim(table_id)
        try:
            # Read only now: until the claim, another copy could still have moved.
            state = self.store.load(table_id)
            if state is None:
                raise Refused("That game has been finished or discarded")
        except Refused:
            self.store.release(table_id)
            raise
        self._write_record(state)
        return await self._attach(state)

    def discard(self, table_id: str) -> None:
        self._claim(table_id)
        try:
            self.store.discard(table_id)
        finally:
            self.store.release(table_id)

    async def _attach(self, state: TableState) -> Link:
        table = Table(state, self._save, self._release_if_empty)
        return self._sit(await table.attach(state.setup.humans))

    def _claim(self, table_id: str) -> None:
        if not self.store.claim(table_id):
            raise Refused("That game is open in another window")

    def _release_if_empty(self, table: Table) -> None:
        if not table.links:
            self.store.release(table.state.id)

    def _save(self, state: TableState) -> None:
        try:
            # Claimed before it is first stored, so no other copy ever finds it free.
            if not self.store.claim(state.id):
                raise StorageError("This game is open in another window")
            self.store.save(state)
        finally:
            self._write_record(state)
        if self._unsaved:
            raise StorageError(self._unsaved)

    def _write_record(self, state: TableState) -> None:
        if self._keep_record and state.game:
            self._keep_record(state.game.to_record())

"""A session to a server, where each person has a connection and one seat."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gofish_tui.text import clean, clean_name

from .errors import Refused, StorageError
from .link import Link
from .lobby import MAX_CODE, Lobby, make_code
from .player_session import PlayerSession
from .settings import Settings
from .setup import Seat, Setup
from .store import GUEST, KEY
from .table_state import TableState

MAX_WRONG_CODES = 10


class RemoteSession(PlayerSession):
    trusted = False

    def __init__(self, lobby: Lobby, user_name: str, fingerprint: str | None, address: str) -> None:
        """``address`` is what follows ``ssh`` to reach this server."""
        self.lobby = lobby
        self._address = address
        self.rejoin_code = None if fingerprint else f"{make_code(5)}-{make_code(5)}"
        player = KEY + fingerprint if fingerprint else _guest(self.rejoin_code or "")
        defaults = Settings(name=clean_name(user_name) or "Guest")
        super().__init__(lobby.store, player, defaults, lobby.warning)
        self._wrong_codes = 0
        lobby.expire()
        lobby.greet(self, self.player, self.settings.name)

    @property
    def player(self) -> str:
        return self._owner

    @property
    def quick_setup(self) -> Setup:
        setup = self.settings.setup
        return setup if len(setup.humans) == 1 else replace(setup, seats=Setup().seats)

    def join_command(self, code: str) -> str:
        return f"ssh -t {self._address} join {code}"

    def override(self, **changes: Any) -> None:
        super().override(**changes)
        if "name" in changes:
            self.lobby.greet(self, self.player, self.settings.name)

    async def open(self, setup: Setup, code: str | None = None, public: bool = True) -> Link:
        setup.check()
        if not setup.humans:
            raise Refused("A table on a server needs a seat for you")
        self.lobby.expire()
        code = code.lower() if code else code
        # The command that opened a table also brings its opener back to it.
        if code and (old := self.lobby.find(code)) and old.seat_of(self.player) is not None:
            return await self._take_seat(old)
        own = setup.humans[0]
        seats = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
        name = setup.seats[own].name or self.settings.name
        seated = replace(setup, seats=seats).seated(own, Seat(None, name, self.player))
        table = self.lobby.open(seated.with_bots_named(), code, public)
        self._remember_setup(setup)
        return self._sit(await table.attach((own,)))

    async def join(self, code: str) -> Link:
        """Sit at the table with this code, or take back the seat that has this rejoin code."""
        code = self._read_code(code)
        if state := self._held_seat(_guest(code), even_if_left=True):
            # A key stays itself: it gets the seat, not the guest's name and score log.
            if self.rejoin_code:
                self._owner, self.rejoin_code = _guest(code), code
            return await self._take_seat(state, _guest(code))
        state = self._find(code)
        if state.seat_of(self.player) is not None:
            return await self._take_seat(state)
        free = [number for number, seat in enumerate(state.setup.seats) if seat.is_open]
        if not free:
            guests = any((seat.player or "").startswith(GUEST) for seat in state.setup.seats)
            back = ". If a seat there is yours, join with your rejoin code" * guests
            raise Refused(f"Table {code} is full; you can still watch it{back}")
        table = self.lobby.table(state)
        state.setup = state.setup.seated(free[0], Seat(None, self.settings.name, self.player))
        return self._sit(await table.attach((free[0],)))

    async def watch(self, code: str) -> Link:
        return self._sit(await self.lobby.table(self._find(self._read_code(code))).attach(()))

    async def back_to_seat(self) -> Link | None:
        """The seat that this person lost without meaning to, if there is one."""
        with suppress(StorageError):
            if state := self._held_seat(self.player, even_if_left=False):
                return await self._take_seat(state)
        return None

    async def resume(self, table_id: str) -> Link:
        return await self._take_seat(self._own_table(table_id)[0])

    def discard(self, table_id: str) -> None:
        try:
            self.lobby.give_up(*self._own_table(table_id))
        except StorageError:
            if table_id not in [saved.id for saved in self.unfinished() if saved.damage]:
                raise
            self.store.discard(table_id)

    def close(self) -> None:
        super().close()
        self.lobby.farewell(self)

    def _own_table(self, table_id: str) -> tuple[TableState, int]:
        state = self.lobby.state(table_id)
        seat = state.seat_of(self.player) if state else None
        if state is None or seat is None:
            raise Refused("That game has ended or expired")
        return state, seat

    def _held_seat(self, player: str, *, even_if_left: bool) -> TableState | None:
        live = [table.state for table in self.lobby.tables]
        saved = [game.state for game in self.store.saved_games(player, 1) if game.state]
        # The live state, where there is one, is newer than its save.
        current = [self.lobby.state(state.id) for state in saved]
        unsaved = [state for state in live if state.game is None or state.match.over]
        for state in filter(None, [*reversed(unsaved), *current, *live]):
            seat = state.seat_of(player)
            if seat is not None and (even_if_left or seat not in state.left):
                return state
        return None

    async def _take_seat(self, state: TableState, player: str | None = None) -> Link:
        seat = state.seat_of(player or self.player)
        assert seat is not None
        table = self.lobby.table(state)
        if player and self.rejoin_code:
            self.override(name=state.setup.seats[seat].name)
        return self._sit(await table.attach((seat,)))

    def _read_code(self, code: str) -> str:
        if self._wrong_codes >= MAX_WRONG_CODES:
            raise Refused(f"That was {MAX_WRONG_CODES} wrong codes: connect again to try more")
        self.lobby.expire()
        return clean(code, MAX_CODE + 1).lower()

    def _find(self, code: str) -> TableState:
        state = self.lobby.find(code)
        if state is None:
            self._wrong_codes += 1
            raise Refused(f"There is no table or held seat with the code {code}")
        return state


def _guest(rejoin_code: str) -> str:
    """Only a digest is stored, so the database holds no way into a seat."""
    return GUEST + hashlib.sha256(rejoin_code.encode()).hexdigest()[:32]

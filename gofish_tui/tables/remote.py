"""A visit to a server, where each person has a connection and one seat."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gofish_tui.text import clean, clean_name

from .errors import Refused, StorageError
from .link import Link
from .lobby import MAX_CODE, Lobby, make_code
from .settings import Settings
from .setup import Seat, Setup
from .sitting import Sitting
from .store import GUEST, KEY
from .visit import Visit

MAX_WRONG_CODES = 10


class RemoteVisit(Visit):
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
        if sitting := self._held_seat(_guest(code), even_if_left=True):
            # A key stays itself: it gets the seat, not the guest's name and score log.
            if self.rejoin_code:
                self._owner, self.rejoin_code = _guest(code), code
            return await self._take_seat(sitting, _guest(code))
        sitting = self._find(code)
        if sitting.seat_of(self.player) is not None:
            return await self._take_seat(sitting)
        free = [number for number, seat in enumerate(sitting.setup.seats) if seat.is_open]
        if not free:
            guests = any((seat.player or "").startswith(GUEST) for seat in sitting.setup.seats)
            back = ". If a seat there is yours, join with your rejoin code" * guests
            raise Refused(f"Table {code} is full; you can still watch it{back}")
        table = self.lobby.table(sitting)
        sitting.setup = sitting.setup.seated(free[0], Seat(None, self.settings.name, self.player))
        return self._sit(await table.attach((free[0],)))

    async def watch(self, code: str) -> Link:
        return self._sit(await self.lobby.table(self._find(self._read_code(code))).attach(()))

    async def back_to_seat(self) -> Link | None:
        """The seat that this person lost without meaning to, if there is one."""
        with suppress(StorageError):
            if sitting := self._held_seat(self.player, even_if_left=False):
                return await self._take_seat(sitting)
        return None

    async def resume(self, sitting_id: str) -> Link:
        return await self._take_seat(self._own_sitting(sitting_id)[0])

    def discard(self, sitting_id: str) -> None:
        try:
            self.lobby.give_up(*self._own_sitting(sitting_id))
        except StorageError:
            if sitting_id not in [saved.id for saved in self.unfinished() if saved.damage]:
                raise
            self.store.discard(sitting_id)

    def close(self) -> None:
        super().close()
        self.lobby.farewell(self)

    def _own_sitting(self, sitting_id: str) -> tuple[Sitting, int]:
        sitting = self.lobby.sitting(sitting_id)
        seat = sitting.seat_of(self.player) if sitting else None
        if sitting is None or seat is None:
            raise Refused("That game has ended or expired")
        return sitting, seat

    def _held_seat(self, player: str, *, even_if_left: bool) -> Sitting | None:
        live = [table.sitting for table in self.lobby.tables]
        saved = [game.sitting for game in self.store.saved_games(player, 1) if game.sitting]
        # The live sitting, where there is one, is newer than its save.
        current = [self.lobby.sitting(sitting.id) for sitting in saved]
        unsaved = [sitting for sitting in live if sitting.game is None or sitting.match.over]
        for sitting in filter(None, [*reversed(unsaved), *current, *live]):
            seat = sitting.seat_of(player)
            if seat is not None and (even_if_left or seat not in sitting.left):
                return sitting
        return None

    async def _take_seat(self, sitting: Sitting, player: str | None = None) -> Link:
        seat = sitting.seat_of(player or self.player)
        assert seat is not None
        table = self.lobby.table(sitting)
        if player and self.rejoin_code:
            self.override(name=sitting.setup.seats[seat].name)
        return self._sit(await table.attach((seat,)))

    def _read_code(self, code: str) -> str:
        if self._wrong_codes >= MAX_WRONG_CODES:
            raise Refused(f"That was {MAX_WRONG_CODES} wrong codes: connect again to try more")
        self.lobby.expire()
        return clean(code, MAX_CODE + 1).lower()

    def _find(self, code: str) -> Sitting:
        sitting = self.lobby.find(code)
        if sitting is None:
            self._wrong_codes += 1
            raise Refused(f"There is no table or held seat with the code {code}")
        return sitting


def _guest(rejoin_code: str) -> str:
    """Only a digest is stored, so the database holds no way into a seat."""
    return GUEST + hashlib.sha256(rejoin_code.encode()).hexdigest()[:32]

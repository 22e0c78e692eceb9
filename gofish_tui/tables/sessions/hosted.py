"""The lobby of a server that one player runs for an evening, and that player's session."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from ..lobby.credentials import Credentials
from ..lobby.lobby import Lobby
from ..table.state import TableState
from ..table.store import Store
from ..table.table_link import TableLink
from ..table.terms import Terms
from ..values.errors import Damaged, Refused
from ..values.history import MAX_LISTED, SavedGame
from ..values.identity import HOST
from ..values.link import Link
from ..values.setup import Seat, Setup
from .remote import RemoteSession

SAME_EVENING_SECONDS = 12 * 3600
MOVED_ON = "The host has moved to another table: ask for the new link"

#: Among friends nobody is timed, a sleeping phone keeps its seat, and a game can wait for the
#: next holiday.
_TERMS = Terms(
    hold_seconds=0,
    idle_seconds=0,
    expiry_seconds=365 * 24 * 3600,
    between_games_seconds=SAME_EVENING_SECONDS,
)


class HostedLobby(Lobby):
    """Friends come only where the host is, so that nobody waits at a table of the past."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, _TERMS)
        self.members = lambda: {HOST}
        #: Set once the host has a table or has given up. Pages left open may knock sooner.
        self.decided = asyncio.Event()
        self._open: set[str] = set()

    async def check_invitation(self, table_id: str) -> None:
        await self.decided.wait()
        if table_id not in self._open:
            raise Refused(MOVED_ON if self._open else "The host has quit")

    def follow_host(self, state: TableState) -> None:
        """A game that the host plays alone leaves the friends' table open."""
        if state.id not in self._open and _is_for_friends(state.setup):
            self._open.clear()
            for member in self.roster.recipients:
                if (
                    member.online_player.player != HOST
                    and member.online_player.table_id != state.id
                ):
                    member.dismiss(f"{MOVED_ON}.")
        self._open.add(state.id)
        self.decided.set()


class Doors(Protocol):
    """Where friends can come in."""

    @property
    def networks(self) -> Mapping[str, str]: ...

    async def move_to(self, address: str) -> tuple[str, str]:
        """Returns what now follows ``ssh`` in an invitation, and the web address."""


class HostSession(RemoteSession):
    _lobby: HostedLobby

    def __init__(self, lobby: HostedLobby, credentials: Credentials, doors: Doors | None = None):
        super().__init__(lobby, credentials)
        self._doors = doors

    @property
    def networks(self) -> Mapping[str, str]:
        return self._doors.networks if self._doors else {}

    async def use_network(self, address: str) -> None:
        assert self._doors
        ssh_target, web_url = await self._doors.move_to(address)
        self.credentials = replace(self.credentials, ssh_target=ssh_target, web_url=web_url)

    @property
    def has_lobby(self) -> bool:
        return False

    @property
    def hosted_setup(self) -> Setup | None:
        """The last that had seats for friends."""
        return self.settings.setup if _is_for_friends(self.settings.setup) else None

    async def last_table(self, *, tonight: bool = False) -> SavedGame | None:
        """The latest to come back to. One never dealt gives way to a game left unfinished."""
        since = self._store.now() - SAME_EVENING_SECONDS if tonight else 0
        tables = [
            saved
            for saved in await self._store.saved_games(HOST, MAX_LISTED, unfinished_only=False)
            if saved.setup and (saved.unfinished or _is_for_friends(saved.setup))
            if saved.updated > since and not self._lobby.has_expired(saved)
        ]
        if tables and not tables[0].dealt:
            tables.sort(key=lambda saved: not saved.unfinished)
        return next(iter(tables), None)

    async def resume_latest(self) -> Link:
        if saved := await self.last_table():
            with suppress(Damaged):
                return await self.resume(saved.id)
        return await super().resume_latest()

    def _follow(self, link: TableLink) -> None:
        super()._follow(link)
        if not link.latest.closed:
            state = link.table.state
            self._lobby.follow_host(state)
            self._remember_hosted(state.plan or state.setup)

    def _remember_setup(self, setup: Setup, *, own_name: bool) -> None:
        hosted = self.hosted_setup
        super()._remember_setup(setup, own_name=own_name)
        if hosted and not _is_for_friends(setup):
            self.remember(setup=hosted)

    def _remember_hosted(self, setup: Setup) -> None:
        seats = tuple(Seat() if seat.is_human or seat.stand_in else seat for seat in setup.seats)
        setup = setup._replace(seats=seats, seed=None)
        if _is_for_friends(setup) and setup != self.settings.setup:
            self.remember(setup=setup)


def _is_for_friends(setup: Setup) -> bool:
    return sum(seat.is_human or seat.stand_in for seat in setup.seats) > 1

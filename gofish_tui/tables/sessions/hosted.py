"""The lobby and the host's own session for ``gofish host``."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from ..lobby.credentials import Credentials
from ..lobby.lobby import Lobby
from ..table.state import TableState
from ..table.store import Store
from ..table.table_link import TableLink
from ..table.terms import TableLimits
from ..values.codes import LONG_CODE_LENGTH, is_long_code, make_code
from ..values.errors import Damaged, Refused
from ..values.history import MAX_SAVED_GAMES_LISTED, SavedGame
from ..values.identity import HOST_PLAYER_ID
from ..values.link import Link
from ..values.setup import Seat, Setup
from .remote import RemoteSession

#: How long after its last use a hosted table still counts as part of the same evening's play.
SAME_EVENING_SECONDS = 12 * 3600
HOST_MOVED_MESSAGE = "The host has moved to another table: ask for the new link"

#: The limits for a table of friends: moves are not timed, a disconnected player keeps their seat,
#: and an unfinished game is kept for a year.
_HOSTED_TERMS = TableLimits(
    seat_hold_seconds=0,
    default_move_seconds=0,
    expiry_seconds=365 * 24 * 3600,
    between_games_seconds=SAME_EVENING_SECONDS,
)


class HostedLobby(Lobby):
    """Admits friends only to the host's current table, so that nobody waits at an old one."""

    def __init__(self, store: Store, *, online: bool = False) -> None:
        """Set ``online`` if the internet can reach this server. Tables then get long codes."""
        super().__init__(store, _HOSTED_TERMS)
        self.online = online
        self.members = lambda: {HOST_PLAYER_ID}
        #: Set once the host has a table or has quit. Browsers that reconnect sooner wait for it.
        self.host_ready = asyncio.Event()
        #: The code of the table that friends are invited to.
        self.friends_table_code = ""
        self._open_table_ids: set[str] = set()

    async def check_invitation(self, table_id: str) -> None:
        await self.host_ready.wait()
        if table_id not in self._open_table_ids:
            raise Refused(HOST_MOVED_MESSAGE if self._open_table_ids else "The host has quit")

    async def find(self, code: str) -> str | None:
        if self.online and not is_long_code(code):
            return None
        return await super().find(code)

    async def assign_code(self, state: TableState, code: str | None) -> None:
        if self.online and code:
            raise Refused("A table that is open to the internet takes no name: it could be guessed")
        await super().assign_code(state, make_code(LONG_CODE_LENGTH) if self.online else code)

    def note_host_table(self, state: TableState) -> None:
        """Note which table the host is at.

        If the host opens a new table for friends, everyone at the old table is dismissed. If the
        host only starts a solo game, the friends' table stays open.
        """
        if state.id not in self._open_table_ids and _has_seats_for_friends(state.setup):
            self._open_table_ids.clear()
            for recipient in self.roster.recipients:
                if (
                    recipient.online_player.player != HOST_PLAYER_ID
                    and recipient.online_player.table_id != state.id
                ):
                    recipient.dismiss(f"{HOST_MOVED_MESSAGE}.")
        if _has_seats_for_friends(state.setup) or not self.friends_table_code:
            self.friends_table_code = state.code or ""
        self._open_table_ids.add(state.id)
        self.host_ready.set()


class Addresses(NamedTuple):
    """How friends reach the host."""

    #: The arguments for ``ssh`` in an invitation. Empty if friends cannot come by SSH.
    ssh_target: str
    web_url: str


class Listeners(Protocol):
    """The SSH and web listeners, which the host can move to another network."""

    @property
    def networks(self) -> Mapping[str, str]: ...

    async def move_to(self, address: str) -> Addresses: ...


class HostSession(RemoteSession):
    _lobby: HostedLobby

    def __init__(
        self, lobby: HostedLobby, credentials: Credentials, doors: Listeners | None = None
    ):
        super().__init__(lobby, credentials)
        self._doors = doors
        #: Whether the tunnel is up, or None if there is no tunnel.
        self._tunnel_is_up: bool | None = None
        self._link_has_changed = False
        #: Why the tunnel is down, or a warning about it while it is up.
        self._tunnel_trouble = ""

    @property
    def networks(self) -> Mapping[str, str]:
        return self._doors.networks if self._doors else {}

    async def use_network(self, address: str) -> None:
        assert self._doors
        self.credentials = _with_addresses(self.credentials, await self._doors.move_to(address))

    # The tunnel

    @property
    def tunnel_is_up(self) -> bool | None:
        return self._tunnel_is_up

    @property
    def link_has_changed(self) -> bool:
        return self._link_has_changed

    def on_tunnel_up(self, addresses: Addresses, warning: str = "") -> None:
        """Note that the tunnel has opened, reconnected or changed address, and tell the host."""
        was_up = self._tunnel_is_up
        before = self.credentials
        self.credentials = _with_addresses(before, addresses)
        self._tunnel_is_up = True
        self._tunnel_trouble = warning
        if not self._lobby.friends_table_code:  # nobody has been shown a link yet
            return
        if self.credentials != before:
            self._link_has_changed = True
            self._announce_new_addresses(before)
        elif not was_up:
            self.notify("The tunnel is back, with the same link.")

    async def on_tunnel_down(self, cause: str) -> None:
        """Tell the host that the tunnel is down, and hold the guests' seats for them.

        The host is not told again unless the cause changes.
        """
        is_news = self._tunnel_is_up or cause != self._tunnel_trouble
        self._tunnel_is_up = False
        self._tunnel_trouble = cause
        if is_news and not self._lobby.stopping:
            self.notify(f"The tunnel is down. {cause}. Trying again; every seat is kept.")
            for table in list(self._lobby.tables):
                with suppress(Refused):
                    await table.change(_hold_guests_seats)

    def show_tunnel_warning(self) -> None:
        if self._tunnel_is_up and self._tunnel_trouble:
            self.notify(self._tunnel_trouble)

    def _announce_new_addresses(self, before: Credentials) -> None:
        code = self._lobby.friends_table_code
        news = []
        if self.credentials.web_url != before.web_url:
            news.append(f"The link has changed. Send friends this one: {self.join_link(code)}")
        if self.credentials.ssh_target not in ("", before.ssh_target):
            news.append(f"The new command is: {self.join_command(code)}")
        self.notify(" ".join(news) or self._tunnel_trouble)
        # A relay can issue a new link while guests are still connected through the old one, so give
        # the guests the new link too.
        for guest in self._lobby.roster.recipients:
            if isinstance(guest, RemoteSession) and guest is not self:
                guest.credentials = replace(guest.credentials, web_url=self.credentials.web_url)
                guest.notify(
                    f"If you drop out, come back by this new link: {guest.join_link(code)}"
                )

    # Tables

    @property
    def has_lobby(self) -> bool:
        return False

    @property
    def last_friends_setup(self) -> Setup | None:
        """The last set-up played, if it had seats for friends."""
        return self.settings.setup if _has_seats_for_friends(self.settings.setup) else None

    async def table_to_reopen(self, *, same_evening_only: bool = False) -> SavedGame | None:
        """Return the host's latest table that can be reopened, or None.

        If that table has not been dealt yet, an older unfinished game is preferred.
        """
        since = self._store.now() - SAME_EVENING_SECONDS if same_evening_only else 0
        tables = [
            saved
            for saved in await self._store.saved_games(
                HOST_PLAYER_ID, MAX_SAVED_GAMES_LISTED, unfinished_only=False
            )
            if saved.setup and (saved.unfinished or _has_seats_for_friends(saved.setup))
            if saved.updated > since and not self._lobby.has_expired(saved)
        ]
        if tables and not tables[0].has_been_dealt:
            tables.sort(key=lambda saved: not saved.unfinished)
        return next(iter(tables), None)

    async def resume_latest(self) -> Link:
        if saved := await self.table_to_reopen():
            with suppress(Damaged):
                return await self.resume(saved.id)
        return await super().resume_latest()

    async def _connect_to(self, source: str | TableState, **options: Any) -> Link:
        if self._lobby.online and isinstance(source, str):
            async with self._lobby.table(source) as table:
                await table.change(_lengthen_code)
        return await super()._connect_to(source, **options)

    def _on_table_update(self, link: TableLink) -> None:
        super()._on_table_update(link)
        if not link.latest.closed:
            state = link.table.state
            self._lobby.note_host_table(state)
            self._remember_friends_setup(state.next_setup or state.setup)

    def _remember_setup(self, setup: Setup, *, own_name: bool) -> None:
        hosted = self.last_friends_setup
        super()._remember_setup(setup, own_name=own_name)
        if hosted and not _has_seats_for_friends(setup):
            self.remember(setup=hosted)

    def _remember_friends_setup(self, setup: Setup) -> None:
        seats = tuple(Seat() if seat.is_human or seat.stand_in else seat for seat in setup.seats)
        setup = setup._replace(seats=seats, seed=None)
        if _has_seats_for_friends(setup) and setup != self.settings.setup:
            self.remember(setup=setup)


def _with_addresses(credentials: Credentials, addresses: Addresses) -> Credentials:
    return replace(credentials, ssh_target=addresses.ssh_target, web_url=addresses.web_url)


def _hold_guests_seats(state: TableState) -> None:
    """Give guests back any seats that timed out before the tunnel's failure was noticed."""
    for number, attendance in state.people():
        if state.setup.seats[number].player != HOST_PLAYER_ID:
            attendance.undo_timeout()


def _lengthen_code(state: TableState) -> None:
    """Give a long code to a table that began on the local network and resumes online."""
    if not is_long_code(state.code or ""):
        state.code = make_code(LONG_CODE_LENGTH)


def _has_seats_for_friends(setup: Setup) -> bool:
    return sum(seat.is_human or seat.stand_in for seat in setup.seats) > 1

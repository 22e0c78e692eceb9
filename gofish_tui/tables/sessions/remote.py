"""A session on a server, where each person has a connection and one seat."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, Self

from gofish_tui.text import clean_name

from ..lobby import accounts
from ..lobby.credentials import Credentials
from ..lobby.held_seats import held_seat
from ..lobby.invitations import NOT_INVITED
from ..lobby.lobby import Lobby
from ..lobby.peers import OnlinePlayer
from ..table import latecomers, lineup, seating
from ..table.live import Participant
from ..table.state import TableState
from ..table.store import Usage
from ..table.table import Rule
from ..table.table_link import TableLink
from ..values.codes import is_made_up, make_code, read_code
from ..values.errors import CANNOT_SAVE, Damaged, Refused
from ..values.faces import PORTRAITS
from ..values.history import MAX_LISTED, SavedGame, Standing
from ..values.identity import GUEST, KEY, handle, secret_player
from ..values.link import Link
from ..values.lobby_view import LobbyPerson, LobbyView
from ..values.settings import Settings
from ..values.setup import Seat, Setup
from .player_session import MAX_LEADERS, PlayerSession

MAX_INVITED = 8


class RemoteSession(PlayerSession):
    def __init__(self, lobby: Lobby, credentials: Credentials) -> None:
        self._lobby = lobby
        self.credentials = credentials
        self.rejoin_code = None if credentials.player else f"{make_code(5)}-{make_code(5)}"
        player = credentials.player or secret_player(GUEST, self.rejoin_code or "")
        portrait = PORTRAITS[int(handle(player), 16) % len(PORTRAITS)]
        super().__init__(
            lobby.store, player, Settings(clean_name(credentials.name) or "Guest", portrait)
        )
        #: Gets the words to part with, if the host sends this person away.
        self.dismissed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._since = lobby.store.now()
        self._invited: tuple[str, ...] = ()

    async def __aenter__(self) -> Self:
        if not (self.credentials.only_table or self._lobby.is_member(self.credentials.player)):
            raise Refused(NOT_INVITED)
        if self.credentials.player:
            self._owner = await self._store.accounts.player_of(self.credentials.player)
        await super().__aenter__()
        self._lobby.roster.enter(self)
        self._lobby.sweep()
        if self._lobby.no_deals:
            self.notify(f"{self._lobby.no_deals}.")
        return self

    async def __aexit__(self, *details: object) -> None:
        if self._link:
            self._link.on_update = lambda: None
        self._lobby.roster.leave(self)
        await super().__aexit__(*details)

    @property
    def player(self) -> str:
        return self._owner

    @property
    def warning(self) -> str:
        return self._lobby.warning or (CANNOT_SAVE if self._settings_writer.trouble else "")

    @property
    def online_player(self) -> OnlinePlayer:
        settings = self.settings
        credentials = self.credentials
        link = self._link
        online_player = OnlinePlayer(
            self.player,
            settings.name,
            settings.portrait,
            credentials.address,
            credentials.door,
            self._since,
        )
        if link is None or link.latest.closed:
            return online_player
        state = link.table.state
        watching = link.participant.watching
        invited = self._invited if lineup.free_seats(state) else ()
        return replace(
            online_player,
            table_id=state.id,
            code=state.code or "",
            watching=watching,
            public=state.public,
            invited=invited,
        )

    @property
    def lobby_view(self) -> LobbyView:
        return self._lobby.roster.view if self.has_lobby else LobbyView()

    @property
    def people_on_server(self) -> int:
        """On this one process."""
        return len(self._lobby.roster.recipients)

    async def lobby_changed(self) -> None:
        await self._lobby.roster.changed()

    @property
    def shown_as(self) -> tuple[str, str]:
        update = self.table_update
        if update is None or not update.mine:
            return super().shown_as
        return update.seats[update.mine[0]].name, update.seats[update.mine[0]].face

    @property
    def invitations(self) -> tuple[tuple[str, str], ...]:
        """Who invites this person, and to which code."""
        return self.lobby_view.invitations.get(handle(self.player), ())

    @property
    def last_setup(self) -> Setup:
        setup = self.settings.setup
        return setup if len(setup.humans) == 1 else setup._replace(seats=Setup().seats)

    def dismiss(self, farewell: str) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(farewell)

    def join_command(self, code: str) -> str:
        return f"ssh -t {target} join {code}" if (target := self.credentials.ssh_target) else ""

    def join_link(self, code: str) -> str:
        return url + self._path_to(code) if (url := self.credentials.web_url) else ""

    def _path_to(self, code: str) -> str:
        """A closed server takes a link as an invitation, so it must not be one to guess."""
        if self._lobby.members is None or is_made_up(code) or self._link is None:
            return f"/t/{code}"
        return f"/t/{code}?key={handle(self._link.table.state.id)}"

    async def rename(self, name: str, *, merge: bool = False) -> None:
        if not (name := clean_name(name)):
            raise Refused("A name needs at least one letter")
        self.remember(name=name)
        await self._show_self()
        player = self.player
        with suppress(Refused):  # the next result carries the name too
            await self._store.rename(player, player, name)
            for saved in await self.unfinished():
                async with self._lobby.table(saved.id) as table:
                    await table.change(lambda state: seating.rename(state, player, player, name))

    async def choose_portrait(self, portrait: str) -> None:
        await super().choose_portrait(portrait)
        await self._show_self()

    async def _show_self(self) -> None:
        """Let the table and the lobby know of a new name or portrait."""
        self._lobby.roster.note_change()
        if self._link and not self._link.latest.closed:
            await self._link.introduce(self.settings.name, self.settings.portrait)

    @property
    def has_lobby(self) -> bool:
        return not self.credentials.only_table

    def invitable(self) -> list[LobbyPerson]:
        return [each for each in self.lobby_view.people if not each.at_table]

    def invite(self, person: str) -> None:
        """Ask someone in the lobby to this table. It shows in their list, and rings no bell."""
        update = self.table_update
        if why := update.refusals.get("invite") if update else "You are not at a table":
            raise Refused(why)
        if person not in self._invited and len(self._invited) >= MAX_INVITED:
            raise Refused(f"The limit is {MAX_INVITED} invitations to one table")
        self._invited = tuple(dict.fromkeys((*self._invited, person)))
        self._lobby.roster.note_change()

    # One player, on several devices

    async def offer_link(self) -> str:
        self.remember(name=self.settings.name)  # or the other device would keep its own
        return await accounts.offer_link(self._lobby, self.player)

    async def link(self, code: str) -> None:
        """Become the player who was given this code."""
        await self._settings_writer.close()
        device = self.player
        self._owner = await accounts.link(self._lobby, device, code, self.credentials.address)
        await accounts.disconnect(self._lobby, device, seating.LINKED)
        await self._read_settings()
        self._lobby.roster.note_change()

    async def delete_player(self) -> None:
        """Every session of theirs then ends, this one too."""
        await self._settings_writer.close()
        await accounts.delete(self._lobby, self.player)
        await accounts.disconnect(self._lobby, self.player, seating.DELETED)

    # Tables

    async def open(self, setup: Setup, code: str | None = None, public: bool = False) -> Link:
        """Every table on a server is private, unless it is made public here."""
        setup.check()
        lineup.check_clock(setup, public)
        if not setup.humans:
            raise Refused("A table on a server needs a seat for you")
        code = code.lower() if code else code
        # The command that opened a table also brings its opener back to it.
        if code and (held := await held_seat(self._lobby, self.player, code)):
            return await self._come_to(held)
        if code and is_made_up(code):  # or being refused a name would be a free guess at a code
            await self._lobby.try_code(self.credentials.address, partial(self._lobby.find, code))
        await self._check_room()
        own = setup.humans[0]
        seats = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
        seat = self._own_seat._replace(name=setup.seats[own].name or self.settings.name)
        state = TableState(setup._replace(seats=seats).seated(own, seat).with_bots_named())
        state.public = public
        state.opener = self.player
        state.address = self.credentials.address
        await self._lobby.name_table(state, code)
        await self._make_room()
        self._remember_setup(setup, own_name=True)
        return await self._sit_at_new(state)

    async def join(self, code: str) -> Link:
        """Sit at the table with this code, or take back the seat that has this rejoin code."""
        code = read_code(code)
        guest = secret_player(GUEST, code)
        if held := await held_seat(self._lobby, guest):
            # A key stays itself: it gets the seat, not the guest's name and score log.
            link = await self._come_to(held, player=guest)
            if self.rejoin_code and link.latest.mine:
                self._owner = guest
                self.rejoin_code = code
                seat = link.latest.seats[link.latest.mine[0]]
                self.override(name=seat.name, portrait=seat.face or self.settings.portrait)
            return link
        return await self._come_to(await self._find(code), check=self._check_joining)

    async def watch(self, code: str) -> Link:
        table_id = await self._find(read_code(code))
        return await self._come_to(table_id, watching=True, check=self._check_watchers)

    async def back_to_seat(self) -> Link | None:
        """The seat that this person lost without meaning to, if there is one."""
        with suppress(Refused):
            if held := await held_seat(self._lobby, self.player, even_if_left=False):
                return await self._come_to(held, check=self._check_seated)
        return None

    async def holds_seat(self, code: str | None) -> bool:
        """Whether a seat is kept for this person: at this table, by this rejoin code, or at any."""
        if not code:
            return bool(await held_seat(self._lobby, self.player, even_if_left=False))
        code = read_code(code)
        by_rejoin_code = await held_seat(self._lobby, secret_player(GUEST, code))
        return bool(by_rejoin_code or await held_seat(self._lobby, self.player, code))

    async def resume(self, table_id: str) -> Link:
        return await self._come_to(table_id, check=self._check_seated)

    async def discard(self, table_id: str) -> bool:
        resigned = False

        def give_up_seat(state: TableState) -> None:
            nonlocal resigned
            resigned = seating.discard(state, self.player)

        try:
            async with self._lobby.table(table_id) as table:
                await table.change(give_up_seat)
        except Damaged:
            if table_id not in [saved.id for saved in await self.unfinished()]:
                raise
            await self._store.discard(table_id)
        return resigned

    def seconds_to_expiry(self, saved: SavedGame) -> float | None:
        return saved.updated + self._lobby.seconds_kept(saved) - self._store.now()

    async def unfinished(self, limit: int = MAX_LISTED) -> list[SavedGame]:
        games = await self._store.saved_games(self.player, limit)
        return [saved for saved in games if not self._lobby.has_expired(saved)]

    async def viewable_players(self) -> list[str]:
        return [self.player]

    async def leaders(self, game: str | None) -> list[Standing]:
        return await self._store.best_rated(game, MAX_LEADERS)

    async def _prepare_alone(self, state: TableState) -> None:
        await self._check_room()
        state.opener = self.player
        state.address = self.credentials.address
        await self._lobby.name_table(state, None)
        await self._make_room()

    async def _sit_at_new(self, state: TableState) -> Link:
        return await self._come_to(state)

    async def _check_room(self) -> None:
        player = self.player
        address = self.credentials.address
        if self.credentials.only_table:
            raise Refused(NOT_INVITED)
        self._lobby.check_table(player, address, "", self.online_player.table_id)
        await self._lobby.check_deal(player, address)

    async def _make_room(self) -> None:
        """Call last, so that no game is dropped for one that is then refused."""
        if dropped := await self._lobby.make_room(self.player, self.credentials.address):
            game = f" of {dropped.setup.rules.title}" if dropped.setup else ""
            self.notify(f"You had too many unfinished games, so your oldest{game} has made room.")

    async def _come_to(
        self,
        source: str | TableState,
        *,
        player: str | None = None,
        watching: bool = False,
        check: Rule | None = None,
    ) -> Link:
        settings = self.settings
        credentials = self.credentials
        player = player or self.player
        is_new = isinstance(source, TableState)
        if credentials.only_table not in ("", source):
            raise Refused(NOT_INVITED)
        participant = Participant(secrets.token_hex(6), player, settings.name, settings.portrait)
        participant.server = self._lobby.peers.id
        participant.address = credentials.address
        participant.watching = watching
        # Without a key a new id costs nothing, so the name that they came with marks them too.
        participant.mark = "" if player.startswith(KEY) else credentials.name.casefold() or "-"
        async with self._lobby.table(source) as table:
            self._lobby.check_table(
                player, credentials.address, table.state.id, self.online_player.table_id
            )
            link = await TableLink.connect(table, participant, check, is_new=is_new)
        self._invited = ()
        if self._link:
            self._link.on_update = lambda: None
        await self._sit(link)
        link.on_update = partial(self._follow, link)
        self._follow(link)
        self._lobby.roster.note_change()
        return link

    def _follow(self, link: TableLink) -> None:
        if not link.latest.closed:
            self.credentials.on_move(
                self._path_to(link.latest.code or ""), link.participant.watching
            )
        elif self.credentials.only_table:  # the lobby is for members
            self.dismiss(f"{link.latest.closed}.")
        else:
            self.credentials.on_move("", False)

    def _check_seated(self, state: TableState) -> None:
        if state.seat_of(self.player) is None:
            raise Refused("That game has ended or expired")

    def _check_joining(self, state: TableState) -> None:
        """Someone who cannot even wait for a seat will be a watcher."""
        may_wait = latecomers.has_room_to_wait(state, self.player, self._store.steady_now())
        if state.seat_of(self.player) is None and not may_wait:
            self._check_watchers(state)

    def _check_watchers(self, state: TableState) -> None:
        watchers = [
            participant for participant in state.live.participants.values() if participant.watching
        ]
        own = sum(participant.player == self.player for participant in watchers)
        near = sum(participant.address == self.credentials.address for participant in watchers)
        self._lobby.terms.watchers.check(Usage(own, near, len(watchers)))

    async def _find(self, code: str) -> str:
        """Other people's wrong codes at the same address never keep a player from their seat."""
        lobby = self._lobby
        table_id = await held_seat(lobby, self.player, code) if code else None
        if table_id is None:
            table_id = await lobby.try_code(self.credentials.address, partial(lobby.find, code))
        if table_id is None:
            raise Refused(f"There is no table or held seat with the code {code}")
        return table_id

    async def _store_settings(self, changes: dict[str, Any]) -> None:
        if not self.player.startswith(GUEST):
            await super()._store_settings(changes)

    async def _daily_secret(self) -> str:
        return await self._store.secret("daily")

    def today(self) -> date:
        return datetime.fromtimestamp(self._store.now(), UTC).date()

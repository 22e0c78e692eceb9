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
from ..lobby.held_seats import find_held_table
from ..lobby.invitations import NOT_INVITED
from ..lobby.lobby import Lobby
from ..lobby.peers import OnlinePlayer
from ..table import latecomers, lineup, seating
from ..table.live import Participant
from ..table.state import TableState
from ..table.store import Usage
from ..table.table import Change
from ..table.table_link import TableLink
from ..values.codes import is_generated_code, make_code, read_code
from ..values.errors import CANNOT_SAVE, Damaged, Refused
from ..values.faces import PORTRAITS
from ..values.history import MAX_SAVED_GAMES_LISTED, SavedGame, Standing
from ..values.identity import GUEST_PREFIX, KEY_PREFIX, player_id_from_secret, public_id
from ..values.link import Link
from ..values.lobby_view import LobbyPerson, LobbyView
from ..values.settings import Settings
from ..values.setup import Seat, Setup
from .player_session import MAX_LEADERS, PlayerSession

MAX_INVITATIONS_PER_TABLE = 8


class RemoteSession(PlayerSession):
    def __init__(self, lobby: Lobby, credentials: Credentials) -> None:
        self._lobby = lobby
        self.credentials = credentials
        self.rejoin_code = None if credentials.player else f"{make_code(5)}-{make_code(5)}"
        player = credentials.player or player_id_from_secret(GUEST_PREFIX, self.rejoin_code or "")
        portrait = PORTRAITS[int(public_id(player), 16) % len(PORTRAITS)]
        super().__init__(
            lobby.store, player, Settings(clean_name(credentials.name) or "Guest", portrait)
        )
        #: Resolves to a parting message if this person is sent away from the server.
        self.dismissed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._since = lobby.store.now()
        self._invited: tuple[str, ...] = ()

    async def __aenter__(self) -> Self:
        if not (
            self.credentials.invited_table_id or self._lobby.is_member(self.credentials.player)
        ):
            raise Refused(NOT_INVITED)
        if self.credentials.player:
            self._owner = await self._store.accounts.player_of(self.credentials.player)
        await super().__aenter__()
        self._lobby.roster.enter(self)
        self._lobby.sweep()
        if self._lobby.why_no_deals:
            self.notify(f"{self._lobby.why_no_deals}.")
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
        return self._lobby.warning or (CANNOT_SAVE if self._settings_writer.error else "")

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
        """How many people are connected to this server process."""
        return len(self._lobby.roster.recipients)

    async def wait_for_lobby_change(self) -> None:
        await self._lobby.roster.wait_for_change()

    @property
    def shown_name_and_portrait(self) -> tuple[str, str]:
        update = self.table_update
        if update is None or not update.own_seats:
            return super().shown_name_and_portrait
        return update.seats[update.own_seats[0]].name, update.seats[update.own_seats[0]].face

    @property
    def invitations(self) -> tuple[tuple[str, str], ...]:
        """This person's invitations, each as (inviter's name, table code)."""
        return self.lobby_view.invitations.get(public_id(self.player), ())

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
        """Return a table's URL path.

        On a private server, the path also carries a key if the table has a hand-picked code, which
        could be guessed.
        """
        if self._lobby.members is None or is_generated_code(code) or self._link is None:
            return f"/t/{code}"
        return f"/t/{code}?key={public_id(self._link.table.state.id)}"

    async def rename(self, name: str, *, merge: bool = False) -> None:
        if not (name := clean_name(name)):
            raise Refused("A name needs at least one letter")
        self.remember(name=name)
        await self._publish_name_and_portrait()
        player = self.player
        with suppress(Refused):  # if this fails, the name is stored with the next result
            await self._store.rename(player, player, name)
            for saved in await self.unfinished():
                async with self._lobby.table(saved.id) as table:
                    await table.change(lambda state: seating.rename(state, player, player, name))

    async def choose_portrait(self, portrait: str) -> None:
        await super().choose_portrait(portrait)
        await self._publish_name_and_portrait()

    async def _publish_name_and_portrait(self) -> None:
        """Let the table and the lobby know of a new name or portrait."""
        self._lobby.roster.note_change()
        if self._link and not self._link.latest.closed:
            await self._link.set_name_and_portrait(self.settings.name, self.settings.portrait)

    @property
    def has_lobby(self) -> bool:
        return not self.credentials.invited_table_id

    def invitable_people(self) -> list[LobbyPerson]:
        return [each for each in self.lobby_view.people if not each.at_table]

    def invite(self, person: str) -> None:
        """Invite someone in the lobby to this table.

        The invitation appears on that person's lobby screen, without a sound.
        """
        update = self.table_update
        if why := update.refusals.get("invite") if update else "You are not at a table":
            raise Refused(why)
        if person not in self._invited and len(self._invited) >= MAX_INVITATIONS_PER_TABLE:
            raise Refused(f"The limit is {MAX_INVITATIONS_PER_TABLE} invitations to one table")
        self._invited = tuple(dict.fromkeys((*self._invited, person)))
        self._lobby.roster.note_change()

    # One player, on several devices

    async def create_link_code(self) -> str:
        self.remember(name=self.settings.name)  # store the name, so that the other device gets it
        return await accounts.create_link_code(self._lobby, self.player)

    async def link(self, code: str) -> None:
        """Link this device to the player who created the code, and continue as that player."""
        await self._settings_writer.close()
        device = self.player
        self._owner = await accounts.link_device(
            self._lobby, device, code, self.credentials.address
        )
        await accounts.disconnect(self._lobby, device, seating.LINKED_MESSAGE)
        await self._read_settings()
        self._lobby.roster.note_change()

    async def delete_player(self) -> None:
        """Delete this player, and end all their sessions, including this one."""
        await self._settings_writer.close()
        await accounts.delete(self._lobby, self.player)
        await accounts.disconnect(self._lobby, self.player, seating.DELETED_MESSAGE)

    # Tables

    async def open(self, setup: Setup, code: str | None = None, public: bool = False) -> Link:
        """Open a new table and sit at it. It is private unless ``public`` is set."""
        setup.check()
        lineup.check_clock(setup, public)
        if not setup.humans:
            raise Refused("A table on a server needs a seat for you")
        code = code.lower() if code else code
        # If the player already has a seat at the table with this code, take them back to it.
        if code and (held := await find_held_table(self._lobby, self.player, code)):
            return await self._connect_to(held)
        # Count a name that looks like a generated code as a guess at a code, since the reply "that
        # name is taken" would reveal that a private table has it.
        if code and is_generated_code(code):
            await self._lobby.try_code(self.credentials.address, partial(self._lobby.find, code))
        await self._check_quotas()
        own = setup.humans[0]
        seats = tuple(Seat() if seat.is_human else seat for seat in setup.seats)
        seat = self._own_seat._replace(name=setup.seats[own].name or self.settings.name)
        state = TableState(
            setup._replace(seats=seats).with_seat_filled(own, seat).with_bots_named()
        )
        state.public = public
        state.opener_id = self.player
        state.opener_address = self.credentials.address
        await self._lobby.assign_code(state, code)
        await self._drop_old_game_if_at_quota()
        self._remember_setup(setup, own_name=True)
        return await self._join_new_table(state)

    async def join(self, code: str) -> Link:
        """Sit at the table with this code, or take back the seat that has this rejoin code."""
        code = read_code(code)
        guest = player_id_from_secret(GUEST_PREFIX, code)
        if held := await find_held_table(self._lobby, guest):
            # The rejoin code gives the seat to whoever enters it. A player with an SSH key keeps
            # their own name and score log, instead of taking over the guest's.
            link = await self._connect_to(held, player=guest)
            if self.rejoin_code and link.latest.own_seats:
                self._owner = guest
                self.rejoin_code = code
                seat = link.latest.seats[link.latest.own_seats[0]]
                self.override(name=seat.name, portrait=seat.face or self.settings.portrait)
            return link
        return await self._connect_to(await self._find(code), check=self._check_joining)

    async def watch(self, code: str) -> Link:
        table_id = await self._find(read_code(code))
        return await self._connect_to(table_id, watching=True, check=self._check_watcher_quota)

    async def return_to_held_seat(self) -> Link | None:
        """Return to a seat that has been kept since this person disconnected, if there is one."""
        with suppress(Refused):
            if held := await find_held_table(self._lobby, self.player, even_if_left=False):
                return await self._connect_to(held, check=self._check_seated)
        return None

    async def holds_seat(self, code: str | None) -> bool:
        """Return whether a seat is held for this person.

        If a table code or rejoin code is given, only the seat that it leads to counts.
        """
        if not code:
            return bool(await find_held_table(self._lobby, self.player, even_if_left=False))
        code = read_code(code)
        by_rejoin_code = await find_held_table(
            self._lobby, player_id_from_secret(GUEST_PREFIX, code)
        )
        return bool(by_rejoin_code or await find_held_table(self._lobby, self.player, code))

    async def resume(self, table_id: str) -> Link:
        return await self._connect_to(table_id, check=self._check_seated)

    async def discard(self, table_id: str) -> bool:
        resigned = False

        def give_up_seat(state: TableState) -> None:
            nonlocal resigned
            resigned = seating.give_up_seat(state, self.player)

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

    async def unfinished(self, limit: int = MAX_SAVED_GAMES_LISTED) -> list[SavedGame]:
        games = await self._store.saved_games(self.player, limit)
        return [saved for saved in games if not self._lobby.has_expired(saved)]

    async def viewable_players(self) -> list[str]:
        return [self.player]

    async def leaders(self, game: str | None) -> list[Standing]:
        return await self._store.best_rated(game, MAX_LEADERS)

    async def _prepare_solo_table(self, state: TableState) -> None:
        await self._check_quotas()
        state.opener_id = self.player
        state.opener_address = self.credentials.address
        await self._lobby.assign_code(state, None)
        await self._drop_old_game_if_at_quota()

    async def _join_new_table(self, state: TableState) -> Link:
        return await self._connect_to(state)

    async def _check_quotas(self) -> None:
        player = self.player
        address = self.credentials.address
        if self.credentials.invited_table_id:
            raise Refused(NOT_INVITED)
        self._lobby.check_table_quota(player, address, "", self.online_player.table_id)
        await self._lobby.check_deal(player, address)

    async def _drop_old_game_if_at_quota(self) -> None:
        """Drop an old saved game if the player is at their quota.

        Call this after all other checks, so that no game is dropped for a table that is then
        refused.
        """
        if dropped := await self._lobby.make_room_for_saved_game(
            self.player, self.credentials.address
        ):
            game = f" of {dropped.setup.rules.title}" if dropped.setup else ""
            self.notify(f"You had too many unfinished games, so your oldest{game} has made room.")

    async def _connect_to(
        self,
        source: str | TableState,
        *,
        player: str | None = None,
        watching: bool = False,
        check: Change | None = None,
    ) -> Link:
        settings = self.settings
        credentials = self.credentials
        player = player or self.player
        is_new = isinstance(source, TableState)
        if credentials.invited_table_id not in ("", source):
            raise Refused(NOT_INVITED)
        participant = Participant(secrets.token_hex(6), player, settings.name, settings.portrait)
        participant.server = self._lobby.peers.id
        participant.address = credentials.address
        participant.watching = watching
        # A player with no SSH key can get a new id at will. So if they are removed from a table,
        # the name that they connected with is barred too.
        participant.removal_key = (
            "" if player.startswith(KEY_PREFIX) else credentials.name.casefold() or "-"
        )
        async with self._lobby.table(source) as table:
            self._lobby.check_table_quota(
                player, credentials.address, table.state.id, self.online_player.table_id
            )
            link = await TableLink.connect(table, participant, check, is_new=is_new)
        self._invited = ()
        if self._link:
            self._link.on_update = lambda: None
        await self._switch_link(link)
        link.on_update = partial(self._on_table_update, link)
        self._on_table_update(link)
        self._lobby.roster.note_change()
        return link

    def _on_table_update(self, link: TableLink) -> None:
        if not link.latest.closed:
            self.credentials.on_table_change(
                self._path_to(link.latest.code or ""), link.participant.watching
            )
        elif self.credentials.invited_table_id:  # an invited guest may not go on to the lobby
            self.dismiss(f"{link.latest.closed}.")
        else:
            self.credentials.on_table_change("", False)

    def _check_seated(self, state: TableState) -> None:
        if state.seat_of(self.player) is None:
            raise Refused("That game has ended or expired")

    def _check_joining(self, state: TableState) -> None:
        """Check the watcher quota if this player has no seat and cannot queue for one."""
        may_wait = latecomers.has_room_to_wait(state, self.player, self._store.steady_now())
        if state.seat_of(self.player) is None and not may_wait:
            self._check_watcher_quota(state)

    def _check_watcher_quota(self, state: TableState) -> None:
        watchers = [
            participant for participant in state.live.participants.values() if participant.watching
        ]
        own = sum(participant.player == self.player for participant in watchers)
        near = sum(participant.address == self.credentials.address for participant in watchers)
        self._lobby.terms.watcher_quota.check(Usage(own, near, len(watchers)))

    async def _find(self, code: str) -> str:
        """Return the id of the table with this code.

        The look-up counts toward the limit on wrong codes, unless the player has a seat there.
        """
        lobby = self._lobby
        table_id = await find_held_table(lobby, self.player, code) if code else None
        if table_id is None:
            table_id = await lobby.try_code(self.credentials.address, partial(lobby.find, code))
        if table_id is None:
            raise Refused(f"There is no table or held seat with the code {code}")
        return table_id

    async def _store_settings(self, changes: dict[str, Any]) -> None:
        if not self.player.startswith(GUEST_PREFIX):
            await super()._store_settings(changes)

    async def _daily_secret(self) -> str:
        return await self._store.get_or_create_secret("daily")

    def today(self) -> date:
        return datetime.fromtimestamp(self._store.now(), UTC).date()

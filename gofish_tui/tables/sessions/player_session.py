"""The base class of sessions, with the actions that local and remote players share."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, Self

from ..progress import ladder
from ..table.state import TableState
from ..table.store import Store
from ..table.table_link import TableLink
from ..values.errors import Damaged, Refused, StorageError, Unreachable
from ..values.history import (
    MAX_SAVED_GAMES_LISTED,
    DailyAttempt,
    ResultSummary,
    SavedGame,
    ScoreLog,
    Standing,
)
from ..values.link import Link, Update
from ..values.settings import Settings, read_settings
from ..values.setup import Seat, Setup
from .daily_log import DailyLog
from .daily_table import daily_state, work_out_par
from .practice_table import practice_state
from .settings_writer import SettingsWriter

# Imported only for types, so that a local game, which has no lobby, starts sooner.
if TYPE_CHECKING:
    from ..values.lobby_view import LobbyPerson

MAX_LEADERS = 100


class PlayerSession(ABC):
    """One player's settings, games and history.

    Use it with ``async with``, which reads the settings on entry and leaves the table on exit.
    """

    #: The code by which a guest can take their seat back. None for other players.
    rejoin_code: str | None = None

    def __init__(self, store: Store, owner: str, defaults: Settings) -> None:
        self._store = store
        self.settings = defaults
        self._owner = owner
        self._link: TableLink | None = None
        self._par_task: asyncio.Task[None] | None = None
        self._settings_writer = SettingsWriter(self._store_settings)
        self._notices: asyncio.Queue[str] = asyncio.Queue(20)

    async def __aenter__(self) -> Self:
        await self._read_settings()
        return self

    async def _read_settings(self) -> None:
        try:
            stored = await self._store.settings(self._owner)
            self.settings = self.settings._replace(**read_settings(stored))
        # If the database is unreachable, fail rather than start without the player's settings.
        except Unreachable:
            raise
        except StorageError as error:
            self._settings_writer.error = str(error)

    async def __aexit__(self, *_: object) -> None:
        self._cancel_par_task()
        if self._link:
            await self._link.close()
        await self._settings_writer.close()

    @property
    @abstractmethod
    def player(self) -> str:
        """This person's id in the score log."""

    @property
    def warning(self) -> str:
        """Why games or settings are not being saved, or "" if they are."""
        return self._settings_writer.error

    @property
    def table_update(self) -> Update | None:
        """The latest update from this person's table, or None if they are not at one."""
        return None if self._link is None or self._link.latest.closed else self._link.latest

    async def next_notice(self) -> str:
        """Wait for a message from outside the table, such as the host's announcement."""
        return await self._notices.get()

    def notify(self, text: str) -> None:
        if not self._notices.full():
            self._notices.put_nowait(text)

    # Settings

    def override(self, **changes: Any) -> None:
        """Change settings for this session alone."""
        self.settings = self.settings._replace(**changes)

    def remember(self, **changes: Any) -> None:
        """Change settings at once, and store them in the background."""
        self.override(**changes)
        setups = {key: each.to_json() for key, each in changes.items() if isinstance(each, Setup)}
        self._settings_writer.add(changes | setups)

    async def _store_settings(self, changes: dict[str, Any]) -> None:
        await self._store.save_settings(self._owner, changes)

    @abstractmethod
    async def rename(self, name: str, *, merge: bool = False) -> None:
        """Rename this player.

        Raises NameInUse if games are already recorded under the new name, unless ``merge`` is set.
        """

    async def rename_player(self, player: str, name: str, *, merge: bool = False) -> None:
        raise Refused("Here you can rename only yourself")

    async def choose_portrait(self, portrait: str) -> None:
        self.remember(portrait=portrait)
        self.override(face_chosen=True)

    @property
    def shown_name_and_portrait(self) -> tuple[str, str]:
        """The player's name and portrait as others see them.

        Either may differ from the player's settings if someone else at the table has the same one.
        """
        return self.settings.name, self.settings.portrait

    # Games

    @property
    def last_setup(self) -> Setup:
        """The most recently played set-up, which gives the ``play`` command its defaults."""
        return self.settings.setup

    @property
    def quick_setup(self) -> Setup:
        return self.settings.quick

    @abstractmethod
    async def open(self, setup: Setup) -> Link:
        """Open a new table with this set-up, and seat the player at it."""

    async def open_quick(self, setup: Setup) -> Link:
        """Start a quick game. Each quick game brings new bot opponents of the same levels."""
        turn = self.settings.quick_games
        link = await self.open(setup.with_bots_named(turn))
        # Remember the set-up without the bots' names, so that the next game gets different bots.
        self._remember_setup(setup, own_name=False)
        self.remember(quick_games=turn + 1)
        return link

    @abstractmethod
    async def resume(self, table_id: str) -> Link: ...

    @abstractmethod
    async def discard(self, table_id: str) -> bool:
        """Give up a saved game. Returns whether that counted as resigning a rated deal."""

    def seconds_to_expiry(self, saved: SavedGame) -> float | None:
        """Return how long a saved game will still be kept, or None if it is kept for ever."""
        return None

    @abstractmethod
    async def unfinished(self, limit: int = MAX_SAVED_GAMES_LISTED) -> list[SavedGame]: ...

    async def latest_unfinished(self) -> SavedGame | None:
        """Return the latest unfinished game that is not damaged."""
        for limit in (1, MAX_SAVED_GAMES_LISTED):
            for saved in await self.unfinished(limit):
                if saved.setup:
                    return saved
        return None

    async def resume_latest(self) -> Link:
        for saved in await self.unfinished():
            try:
                return await self.resume(saved.id)
            except Damaged:
                continue
        raise Refused(self.warning or "There is no unfinished game to resume")

    async def resume_rated(self) -> Link:
        """Resume the player's unfinished rated deal.

        Until it ends, their other deals are unrated.
        """
        for saved in await self.unfinished():
            if self.player in saved.rated:
                return await self.resume(saved.id)
        raise Refused("No rated deal is waiting for you")

    async def play_ladder(self, rung: int | None = None) -> Link:
        """Play a rung of the ladder, by default the next one.

        An unfinished game on it is resumed.
        """
        climbed = (await self._store.standing(self.player, None)).rung
        if why := ladder.why_rung_is_locked(rung or 0, climbed):
            raise Refused(why)
        rung = min(climbed if rung is None else rung, len(ladder.RUNGS) - 1)
        setup = ladder.rung_setup(rung, self._own_seat, again=rung < climbed)
        for saved in await self.unfinished():
            theirs = saved.setup and saved.setup.seat_of(self.player) == 0
            if theirs and saved.setup and saved.setup.occasion == setup.occasion:
                return await self.resume(saved.id)
        await self._prepare_solo_table(state := TableState(setup))
        return await self._join_new_table(state)

    async def play_from_record(self, record: Mapping[str, Any], moves: int, seat: int) -> Link:
        """Start a practice game against bots, from a position partway through a record."""
        here = self.table_update
        if (
            here
            and here.own_seats
            and (not here.match.over or here.human_seat_count > len(here.own_seats))
        ):
            raise Refused("Leave this table first, to play on from there")
        await self._prepare_solo_table(state := practice_state(record, moves, seat, self._own_seat))
        return await self._join_new_table(state)

    async def daily(self, day: date | None = None) -> Link:
        """Start or resume a daily deal, by default today's.

        Only the first attempt at today's deal counts; any other is practice.
        """
        today = await self.daily_log().standing()
        if day and day > today.day:
            raise Refused(f"The deal for {day} is not out yet")
        if day in (None, today.day) and today.attempt:
            for saved in await self.unfinished():
                if saved.id == today.attempt.table_id and saved.setup and saved.setup.is_daily:
                    return await self.resume(saved.id)
        counts = day in (None, today.day) and today.attempt is None
        day = day or today.day
        secret = await self._daily_secret()
        state = daily_state(day, secret, self._own_seat, counts=counts)
        attempt = DailyAttempt(
            day=day.isoformat(), player=self.player, name=self.settings.name, table_id=state.id
        )
        await self._prepare_solo_table(state)
        if counts and not await self._store.begin_daily(attempt, state):
            raise Refused("Today's deal has just been begun in another window")
        return await self._join_new_table(state)

    # The score log

    @property
    def score_log(self) -> ScoreLog:
        return self._store

    def daily_log(self, day: date | None = None) -> DailyLog:
        """Return the log of a day's daily deal, by default today's."""
        return DailyLog(self._store, self.player, day or self.today(), self._daily_secret)

    async def result_summary(self) -> ResultSummary:
        """Read the player's totals, rating and streak, for the result of the deal just ended."""
        assert self._link
        setup = self._link.table.state.setup
        mine = self._link.latest.own_seats
        if len(mine) != 1:
            return ResultSummary()
        # Take the player's id from the seat, since a rename in another window may have changed it.
        player = setup.seats[mine[0]].player or ""
        standing = await self._store.standing(player, None)
        ratings = await self._store.ratings(player, 2)
        summary = ResultSummary(player, standing, tuple(ratings))
        if setup.occasion and setup.occasion.day:
            log = self.daily_log(date.fromisoformat(setup.occasion.day))
            par = await log.par()
            board = await log.board()
            daily = await log.standing(player)
            summary = summary._replace(par=par, streak=daily.streak, daily_leaderboard=tuple(board))
        return summary

    @abstractmethod
    async def viewable_players(self) -> list[str]:
        """Return the ids of the players whose history this person may read, the default first."""

    @abstractmethod
    async def leaders(self, game: str | None) -> list[Standing]: ...

    # Invitations

    def join_command(self, code: str) -> str:
        """Return the ``ssh`` command that joins by this code, or "" if SSH is not served."""
        return ""

    def join_link(self, code: str) -> str:
        """Return the URL that joins by this code, or "" if browsers are not served."""
        return ""

    @property
    def tunnel_is_up(self) -> bool | None:
        """For a host: whether remote friends can reach the table. None if there is no tunnel."""
        return None

    @property
    def link_has_changed(self) -> bool:
        """For a host: whether a link that friends were sent has stopped working."""
        return False

    @property
    def networks(self) -> Mapping[str, str]:
        """For a host: the name of each network that friends could be on, by its address."""
        return {}

    async def use_network(self, address: str) -> None:
        raise Refused("Only a host can choose a network")

    @property
    def has_lobby(self) -> bool:
        """Whether this session has a lobby, from which people can be invited."""
        return False

    def invitable_people(self) -> "list[LobbyPerson]":
        return []

    def invite(self, person: str) -> None:
        raise Refused("There is no lobby here to invite anyone from")

    # Implemented by LocalSession and RemoteSession

    @abstractmethod
    async def _prepare_solo_table(self, state: TableState) -> None:
        """Do whatever must come before storing a new table that has only this player and bots."""

    @abstractmethod
    async def _join_new_table(self, state: TableState) -> Link: ...

    @abstractmethod
    async def _daily_secret(self) -> str: ...

    @abstractmethod
    def today(self) -> date: ...

    @property
    def _own_seat(self) -> Seat:
        return Seat(None, self.settings.name, self.player, self.settings.portrait)

    def _remember_setup(self, setup: Setup, *, own_name: bool) -> None:
        """Store a set-up for next time.

        With ``own_name``, the player also takes the name in its first human seat.
        """
        for number in setup.humans[:1] if own_name else ():
            if name := setup.seats[number].name:
                self.remember(name=name)
            setup = setup.with_seat(number, Seat())
        setup = setup.for_settings()
        gentle = setup.is_for_children or any(seat.level == "gentle" for seat in setup.seats)
        # Do not use this set-up for "Quick game" if it has several people or is meant for children.
        quick = setup if len(setup.humans) == 1 and not gentle else self.settings.quick
        self.remember(setup=setup, quick=quick)

    async def _switch_link(self, link: TableLink) -> Link:
        """Switch to another table's link. The game at the previous table can be resumed later."""
        last = self._link
        self._link = link
        self._cancel_par_task()
        if (occasion := link.latest.occasion) and occasion.day:
            self._par_task = asyncio.create_task(self._prepare_par(occasion.day))
        if last:
            await last.close(leaving=True)
        return link

    async def _prepare_par(self, day: str) -> None:
        """Work out the day's par during play, so that the result screen need not wait."""
        with suppress(StorageError):
            await work_out_par(date.fromisoformat(day), await self._daily_secret())

    def _cancel_par_task(self) -> None:
        if self._par_task:
            self._par_task.cancel()

"""All that one person at one terminal can do, whether at this machine or over SSH."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .errors import Refused, StorageError
from .link import Link
from .settings import Settings, read_settings
from .setup import Seat, Setup
from .store import GUEST, SavedGame, Store

MAX_LISTED = 200


class PlayerSession(ABC):
    #: Whether this person may see others' games and write files on this machine.
    trusted: bool
    #: A guest's only proof of who they are. Nobody else needs one.
    rejoin_code: str | None = None

    def __init__(self, store: Store, owner: str, defaults: Settings, warning: str = "") -> None:
        self.store = store
        #: Why nothing is being kept, if nothing is.
        self.warning = warning
        self._owner = owner
        self._link: Link | None = None
        try:
            self.settings = replace(defaults, **read_settings(store.settings(owner)))
        except StorageError as error:
            self.settings, self.warning = defaults, str(error)

    @property
    @abstractmethod
    def player(self) -> str:
        """This person's id in the score log."""

    @abstractmethod
    async def open(self, setup: Setup) -> Link:
        """Sit down at a new table."""

    @abstractmethod
    async def resume(self, table_id: str) -> Link: ...

    @abstractmethod
    def discard(self, table_id: str) -> None: ...

    @property
    def quick_setup(self) -> Setup:
        return self.settings.setup

    def join_command(self, code: str) -> str:
        """How to come to the table or the seat with this code from elsewhere, if one can."""
        return ""

    def unfinished(self, limit: int = MAX_LISTED) -> list[SavedGame]:
        return self.store.saved_games(None if self.trusted else self.player, limit)

    def latest_unfinished(self) -> SavedGame | None:
        """The latest that can be read."""
        for limit in (1, MAX_LISTED):
            for saved in self.unfinished(limit):
                if saved.state:
                    return saved
        return None

    async def resume_latest(self) -> Link:
        saved = self.latest_unfinished()
        if saved is None:
            raise Refused(self.warning or "There is no unfinished game to resume")
        return await self.resume(saved.id)

    def override(self, **changes: Any) -> None:
        """Change settings for this session alone."""
        self.settings = replace(self.settings, **changes)

    def remember(self, **changes: Any) -> None:
        self.override(**changes)
        if self._owner.startswith(GUEST):
            return
        stored: Mapping[str, Any] = {
            key: value.to_json() if isinstance(value, Setup) else value
            for key, value in changes.items()
        }
        try:
            self.store.remember(self._owner, stored)
        except StorageError as error:
            self.warning = str(error)

    async def mark_active(self) -> None:
        """Call for every key, on any screen: whoever is typing is not idle."""
        if self._link and not self._link.latest.closed:
            await self._link.mark_active()

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def _remember_setup(self, setup: Setup) -> None:
        """The player's own name is kept as a setting. At a shared keyboard it is nobody's."""
        shared = self.trusted and len(setup.humans) > 1
        for number in () if shared else setup.humans[:1]:
            if name := setup.seats[number].name:
                self.remember(name=name)
            setup = setup.with_seat(number, Seat())
        self.remember(setup=replace(setup, seed=None))

    def _sit(self, link: Link) -> Link:
        """One table at a time: the last is left, and can be resumed."""
        if self._link:
            self._link.close(leaving=True)
        self._link = link
        return link

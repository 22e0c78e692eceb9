"""What tables need of storage. Every method may raise StorageError, and none blocks the loop."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..values.history import DailyAttempt, Result, SavedGame, ScoreLog, Standing
from .state import TableState


class Usage(NamedTuple):
    """How much of something one player has, their address, and everyone."""

    player: int
    address: int
    total: int


class Cutoffs(NamedTuple):
    """For each kind of stored table, the time before which one has expired."""

    unfinished: float
    guests_only: float
    between_games: float


class Ban(NamedTuple):
    #: What ``unban`` takes.
    id: str
    #: A player's id, an address, or ``guest:`` and an address for the keyless there.
    who: str
    name: str
    since: float


class Accounts(Protocol):
    """Which devices are one player on a server, and the deleting of a player."""

    async def player_of(self, device: str) -> str:
        """The player that a key or browser is linked to, or else its own id."""

    async def offer_link(self, player: str, code_digest: str, until: float) -> None:
        """It replaces any earlier code of theirs."""

    async def offered_by(self, code_digest: str, now: float) -> str | None: ...

    async def link(self, device: str, code_digest: str) -> None:
        """Use the code up, and make the device's history that player's. Raises Refused."""

    async def known_players(self) -> Mapping[str, str]:
        """The name of everyone who has anything stored, where it is known, by id."""

    async def tables_naming(self, player: str) -> list[str]: ...

    async def delete(self, player: str) -> None:
        """All but their saved games, which the tables must see to."""


class Store(ScoreLog, Protocol):
    @property
    def accounts(self) -> Accounts: ...

    @property
    def shared(self) -> bool:
        """Whether other servers use it too."""

    def now(self) -> float:
        """Seconds since 1970, on a clock that all who use this store agree on. For dates."""

    def steady_now(self) -> float:
        """The same, but it does not jump when the clock is set. For timers."""

    def prepare_to_stop(self) -> None:
        """From now on, a database that does not answer is waited for only briefly."""

    def hide_causes(self) -> None:
        """From now on, a StorageError's cause is logged, and its words are fit for strangers."""

    async def settings(self, owner: str) -> Mapping[str, Any]: ...

    async def remember(self, owner: str, changes: Mapping[str, Any]) -> None: ...

    async def secret(self, name: str, offer: str = "") -> str:
        """Made on first use, unless one is offered, and the same ever after."""

    # Tables

    @property
    def has_backlog(self) -> bool:
        """Whether anything that failed to be saved is still waiting to be."""

    async def save(self, state: TableState) -> None:
        """Store it and enter its results.

        Raises Stale if its revision is not the row's, and RatedElsewhere if it would give someone
        a second unfinished rated deal.
        """

    async def load(self, table_id: str, earlier: TableState | None = None) -> TableState | None:
        """``earlier`` is the table as it was once stored, whose scores need not be read again."""

    async def find(self, code: str) -> SavedGame | None: ...

    async def saved_games(
        self, player: str | None, limit: int, *, unfinished_only: bool = True
    ) -> list[SavedGame]:
        """The latest first."""

    async def expired(self, before: Cutoffs) -> list[str]:
        """The ids of some tables last used before these times."""

    async def discard(self, table_id: str) -> None: ...

    async def claim(self, name: str) -> bool:
        """Become the one process that drives this game. False if another is."""

    async def release(self, name: str) -> None: ...

    # The score log

    async def enter(self, table_id: str, result: Result) -> None:
        """A result from a table that is kept in another store. If this fails, it is tried again."""

    async def most_wins(self, game: str | None, limit: int) -> list[Standing]:
        """Without guests, and without ``against``."""

    async def best_rated(self, game: str | None, limit: int) -> list[Standing]:
        """Likewise, of those with enough rated games."""

    async def rename(self, player: str, new_player: str, name: str) -> None:
        """Carry a history over to a new name and id, merging it with any that is there."""

    async def keep_copy(self, before: str) -> str:
        """Copy all that is stored, before a change that cannot be undone. Returns where."""

    async def begin_daily(self, attempt: DailyAttempt, state: TableState) -> bool:
        """Store the attempt and its table together. False if there has been one that day."""

    async def record_of_table(self, table_id: str) -> Mapping[str, Any]:
        """Of its first deal."""

    async def dailies(self, player: str, limit: int) -> list[DailyAttempt]:
        """The latest first."""

    async def daily_board(self, day: str, limit: int) -> list[DailyAttempt]:
        """Finished attempts, best first, without guests."""

    # A server's quotas and bans

    async def saves_used(self, player: str, address: str) -> Usage: ...

    async def deals_today(self, player: str, address: str) -> Usage: ...

    async def forget_guests(self, before: float) -> None:
        """Remove some of what only guests, who cannot come back to it, left before a time."""

    async def totals(self) -> Mapping[str, int]: ...

    async def bans(self, who: Sequence[str] | None = None) -> list[Ban]:
        """All of them, or those that name one of these."""

    async def ban(self, ban: Ban) -> None: ...

    async def unban(self, ban_id: str) -> bool: ...

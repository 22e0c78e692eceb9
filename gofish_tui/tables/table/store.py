"""The protocols through which tables use storage.

Every method may raise StorageError, and none blocks the event loop.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..values.history import DailyAttempt, Result, SavedGame, ScoreLog, Standing
from .state import TableState


class Usage(NamedTuple):
    """How much of a quota is used: by one player, by their address, and by the whole server."""

    player: int
    address: int
    server_total: int


class ExpiryCutoffs(NamedTuple):
    """For each kind of saved table, the time before which it counts as expired."""

    unfinished: float
    guests_only: float
    between_games: float


class Ban(NamedTuple):
    #: The ban's id, which an admin gives to ``unban``.
    id: str
    #: Who is banned: a player id, an address, or ``guest:`` followed by an address. The last form
    #: bans only the people at that address who have no SSH key.
    who: str
    name: str
    since: float


class Accounts(Protocol):
    """Links several devices to one player on a server, and deletes players."""

    async def player_of(self, device: str) -> str:
        """Return the id of the player that a device is linked to, or else the device's own id.

        A device is an SSH key or a browser.
        """

    async def create_link_code(self, player: str, code_digest: str, until: float) -> None:
        """Store a player's link code, replacing any earlier one."""

    async def link_code_owner(self, code_digest: str, now: float) -> str | None:
        """Return the player who created this link code, unless it has expired."""

    async def link(self, device: str, code_digest: str) -> None:
        """Redeem a link code, merging the device's data into that of the player who made it.

        Raises Refused.
        """

    async def known_players(self) -> Mapping[str, str]:
        """Return the name (or "") of every player who has anything stored, by id."""

    async def tables_mentioning(self, player: str) -> list[str]:
        """Return the ids of the saved tables whose state contains this player's id."""

    async def delete(self, player: str) -> None:
        """Delete a player's data. Their seats in saved games must be removed separately."""


class Store(ScoreLog, Protocol):
    @property
    def accounts(self) -> Accounts: ...

    @property
    def shared(self) -> bool:
        """Whether other servers use the same database."""

    def now(self) -> float:
        """Seconds since 1970, on a clock that all servers agree on. Use it for dates."""

    def steady_now(self) -> float:
        """Like ``now``, but it does not jump when the clock is set. Use it for timers."""

    def prepare_to_stop(self) -> None:
        """From now on, a database that does not answer is waited for only briefly."""

    def hide_error_details(self) -> None:
        """From now on, log each failure's cause, and give players only a general message."""

    async def settings(self, owner: str) -> Mapping[str, Any]: ...

    async def save_settings(self, owner: str, changes: Mapping[str, Any]) -> None: ...

    async def get_or_create_secret(self, name: str, offer: str = "") -> str:
        """Return a stored secret. If there is none yet, store ``offer`` or a random value."""

    # Tables

    @property
    def has_backlog(self) -> bool:
        """Whether any table or result that failed to save is waiting for a retry."""

    async def save(self, state: TableState) -> None:
        """Store a table, and add its pending results to the score log.

        Raises Stale if the stored revision has changed, and RatedElsewhere if the table would give
        someone a second unfinished rated deal.
        """

    async def load(self, table_id: str, earlier: TableState | None = None) -> TableState | None:
        """Read a table. If ``earlier`` is a previous state of it, only newer scores are read."""

    async def find(self, code: str) -> SavedGame | None: ...

    async def saved_games(
        self, player: str | None, limit: int, *, unfinished_only: bool = True
    ) -> list[SavedGame]:
        """Return a player's saved games, or everyone's, the latest first."""

    async def expired_table_ids(self, before: ExpiryCutoffs) -> list[str]:
        """Return the ids of one batch of tables that were last used before these times."""

    async def discard(self, table_id: str) -> None: ...

    async def claim(self, name: str) -> bool:
        """Lock a game for this process. Returns False if another process has it."""

    async def release(self, name: str) -> None: ...

    # The score log

    async def add_result(self, table_id: str, result: Result) -> None:
        """Record a result from a table that is saved in another store, as a hosted table is.

        A failed write is retried later.
        """

    async def most_wins(self, game: str | None, limit: int) -> list[Standing]:
        """Return the players with the most wins, leaving out guests.

        The standings do not include tallies by opponent.
        """

    async def best_rated(self, game: str | None, limit: int) -> list[Standing]:
        """Like ``most_wins``, but by rating, among players with enough rated games."""

    async def rename(self, player: str, new_player: str, name: str) -> None:
        """Move a player's history to a new id and name.

        If ``new_player`` already has a history, the two are merged.
        """

    async def back_up(self, before: str) -> str:
        """Copy the database before a change that cannot be undone. Returns the copy's path."""

    async def begin_daily(self, attempt: DailyAttempt, state: TableState) -> bool:
        """Store a player's attempt at the daily deal, together with its table.

        Returns False if the player has already attempted that day's deal.
        """

    async def note_par(self, day: str, par: int) -> None:
        """Store a day's par in each of that day's attempts that lacks it."""

    async def record_of_table(self, table_id: str) -> Mapping[str, Any]:
        """Return the record of a table's first deal."""

    async def daily_attempts(self, player: str, limit: int) -> list[DailyAttempt]:
        """Return a player's attempts at daily deals, the latest first."""

    async def daily_board(self, day: str, limit: int) -> list[DailyAttempt]:
        """Return the day's finished attempts, best first, leaving out guests."""

    # A server's quotas and bans

    async def saves_used(self, player: str, address: str) -> Usage: ...

    async def deals_today(self, player: str, address: str) -> Usage: ...

    async def forget_guests(self, before: float) -> None:
        """Delete one batch of guests' history from before this time."""

    async def totals(self) -> Mapping[str, int]: ...

    async def bans(self, who: Sequence[str] | None = None) -> list[Ban]:
        """Return every ban, or only those on the given ids and addresses."""

    async def ban(self, ban: Ban) -> None: ...

    async def unban(self, ban_id: str) -> bool: ...

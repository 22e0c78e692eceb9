"""A server's settings for its tables, and the quotas that follow from them."""

from typing import NamedTuple

from ..values.errors import Refused
from .store import Usage

#: How long a finished table is kept after everyone leaves, and how long a disconnected player keeps
#: their place in the queue for a seat.
RETURN_WINDOW_SECONDS = 600
#: How long a removed player is barred from the table.
REJOIN_WAIT_SECONDS = 1800
DAY_SECONDS = 24 * 3600
#: How long an unfinished game is kept if all its people are guests.
GUEST_GAME_EXPIRY_SECONDS = DAY_SECONDS
GUEST_HISTORY_EXPIRY_SECONDS = 7 * DAY_SECONDS


class Quota(NamedTuple):
    """A limit for each player, each address and the whole server."""

    #: The name of the thing counted, such as "tables", for use in refusal messages.
    counted_noun: str
    player: int
    per_address: int
    total: int | None = None
    #: Text to add to the refusal when a player is at their own limit.
    advice: str = ""

    def check(self, used: Usage) -> None:
        """Raise Refused if the player, the address or the server has used up this quota."""
        if used.player >= self.player:
            raise Refused(
                f"You are at your limit of {self.player:,} {self.counted_noun}{self.advice}"
            )
        if self.total is not None and used.server_total >= self.total:
            raise Refused(f"This server is at its limit of {self.total:,} {self.counted_noun}")
        # Once the server is three quarters full, each address gets a tenth of its usual limit, so
        # that a few addresses cannot fill it.
        crowded = (
            self.total is not None and used.server_total >= self.total * 3 / 4 > self.per_address
        )
        limit = max(1, self.per_address // 10) if crowded else self.per_address
        if used.address >= limit:
            busy = " while the server is busy" if crowded else ""
            raise Refused(f"Your address is at its limit of {limit:,} {self.counted_noun}{busy}")


class TableLimits(NamedTuple):
    """The limits and time-outs that apply to every table of a server."""

    max_tables: int = 200
    #: The most tables that one network address may have. The other per-address quotas are derived
    #: from this.
    max_per_address: int = 40
    #: How long a disconnected player's seat is held before a bot takes over. 0 is for ever.
    seat_hold_seconds: float = 30
    #: The default time for a move. 0 turns the clock off.
    default_move_seconds: float = 90
    #: How long an unfinished game is kept while nobody is at it.
    expiry_seconds: float = 30 * DAY_SECONDS
    chat: bool = True
    #: How long an empty table is kept if it has no unfinished game.
    between_games_seconds: float = RETURN_WINDOW_SECONDS

    def seconds_kept(self, *, unfinished: bool = True, guests_only: bool = False) -> float:
        """Return how long a table is kept while nobody is at it."""
        if not unfinished:
            return min(self.expiry_seconds, self.between_games_seconds)
        return (
            min(self.expiry_seconds, GUEST_GAME_EXPIRY_SECONDS)
            if guests_only
            else self.expiry_seconds
        )

    @property
    def tables(self) -> Quota:
        return Quota("tables", 4, self.max_per_address, self.max_tables)

    @property
    def watcher_quota(self) -> Quota:
        return Quota("watchers at a table", 4, self.max_per_address, 200)

    def saved_game_quota(self, servers: int) -> Quota:
        advice = ": finish or discard one"
        return Quota(
            counted_noun="unfinished games",
            player=30,
            per_address=10 * self.max_per_address,
            total=10_000 * servers,
            advice=advice,
        )

    @property
    def deals(self) -> Quota:
        return Quota("deals a day", 1000, 75 * self.max_per_address)


#: The limits for local play: no time-outs and no chat, since everyone shares one keyboard.
LOCAL_TABLE_LIMITS = TableLimits(seat_hold_seconds=0, default_move_seconds=0, chat=False)

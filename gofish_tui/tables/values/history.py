"""The score log's values: what goes in when a deal ends, and what is read back."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from .identity import are_all_guests
from .setup import Occasion, Setup

#: The most saved games that are read at once.
MAX_LISTED = 200


class Unrated(StrEnum):
    """Why a deal is not rated for a player."""

    #: They were not there when it was dealt, so it is not in their totals either.
    MISSED = "missed"
    PRACTICE = "practice"
    FRIENDLY = "friendly"
    DAILY = "daily"
    COACH = "coach"
    HOUSE_RULES = "house rules"
    #: The game itself has no rating.
    GAME = "game"
    #: They took help before their third move.
    HELP = "help"
    #: They had an unfinished rated deal at another table.
    ANOTHER_WAITS = "another waits"
    #: It was dealt by an earlier release, under other rules.
    UPGRADE = "upgrade"


class PastSeat(NamedTuple):
    name: str
    level: str | None = None
    player: str | None = None
    points: int = 0
    won: bool = False
    coached: bool = False
    match_total: int = 0
    won_match: bool = False
    undid: bool = False
    #: Whether they resigned, which is a loss whatever the points.
    left: bool = False
    practice: bool = False
    #: Whether it is in this person's totals.
    tallied: bool = True
    rated: bool = True
    #: Whether their rating may rise from this deal. If not, it can only fall.
    may_gain: bool = True
    #: None until it has been worked out. Below 0 if there were too few choices to judge by.
    accuracy: float | None = None
    #: As JSON, what each kind of mistake cost. None until it has been worked out.
    mistakes: str | None = None

    @property
    def helped(self) -> bool:
        return self.coached or self.undid


class Result(NamedTuple):
    """A finished deal, or a resignation, to be entered once."""

    dealt: int
    game: str
    target: int | None
    deal_in_match: int
    seats: tuple[PastSeat, ...]
    #: The seats whose people get an entry for the deal, and those whose match it ends.
    counted: tuple[int, ...]
    ends_match: tuple[int, ...] = ()
    #: The deal's record. None for a resignation: play goes on, and it would reveal the deck.
    record: Mapping[str, Any] | None = None
    occasion: Occasion | None = None
    #: Whether it was a win on the ladder, outright and without help.
    beat_rung: bool = False
    #: The players and addresses whose daily quota of deals it uses.
    charged: tuple[str, ...] = ()


class PastDeal(NamedTuple):
    id: int
    finished: float
    game: str
    target: int | None
    deal_in_match: int
    #: Empty if the row is damaged.
    seats: tuple[PastSeat, ...]
    #: Whether it was rated for anyone. If it was, the seats say for whom.
    rated: bool = True
    #: False for a resignation, which has no record to replay.
    has_record: bool = True
    #: The kind of its occasion, if it had one.
    occasion: str = ""

    def seat_of(self, player: str | None) -> PastSeat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    @property
    def shared(self) -> bool:
        return sum(seat.won for seat in self.seats) > 1


class Tally(NamedTuple):
    """Counts of deals. A shared win is a win, and is also counted in ``shared``."""

    games: int = 0
    wins: int = 0
    shared: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int = 0
    coached: int = 0
    matches: int = 0
    match_wins: int = 0


class Standing(NamedTuple):
    player: str
    name: str
    tally: Tally
    #: By bot level or ``human``: the deals with at least one such opponent.
    against: Mapping[str, Tally] = {}
    #: None before the first rated game.
    rating: int | None = None
    rated_games: int = 0
    #: How many of the ladder's rungs have been climbed, which is also the index of the next.
    rung: int = 0
    #: The rungs that were won. Any others below ``rung`` were skipped.
    beaten: frozenset[int] = frozenset()


class Rivalry(NamedTuple):
    """In how many deals a player has finished ahead of one friend, behind them, and level."""

    name: str
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def deals(self) -> int:
        return self.ahead + self.behind + self.level


class DailyAttempt(NamedTuple):
    day: str
    player: str
    name: str
    table_id: str
    #: None until it has been worked out.
    par: int | None = None
    #: None until it is finished.
    points: int | None = None


class ResultSummary(NamedTuple):
    """What the score log has to say after a deal, to someone who had one seat in it."""

    player: str = ""
    standing: Standing | None = None
    #: The player's rating after each of their latest two rated games.
    ratings: tuple[int, ...] = ()
    #: For a daily deal.
    par: int | None = None
    streak: int = 0
    board: tuple[DailyAttempt, ...] = ()


class SavedGame(NamedTuple):
    """Enough of a stored table to list it, without replaying its deal."""

    id: str
    updated: float
    #: None when it cannot be read; ``damage`` then says why.
    setup: Setup | None
    #: The match's totals, or without a match, the deal's scores.
    standing: tuple[int, ...] = ()
    moves: int = 0
    dealt: bool = True
    unfinished: bool = True
    #: The seats of those who left on purpose.
    left: tuple[int, ...] = ()
    #: The players for whom this deal is rated, and those for whom discarding it is a loss.
    rated: tuple[str, ...] = ()
    resigning: tuple[str, ...] = ()
    #: The player whose seat each other device has been given.
    devices: Mapping[str, str] = {}
    damage: str = ""

    def seat_of(self, player: str) -> int | None:
        return self.setup.seat_of(self.devices.get(player, player)) if self.setup else None

    @property
    def is_guests_only(self) -> bool:
        seats = self.setup.seats if self.setup else ()
        return are_all_guests([seat.player for seat in seats if seat.player])


class ScoreLog(Protocol):
    """What a front end may use of it. Each method may raise StorageError."""

    async def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        """Return finished deals, the latest first. ``before`` is a deal id to page back from."""

    async def record(self, deal_id: int) -> Mapping[str, Any]: ...

    async def note_review(self, deal_id: int, seat: int, accuracy: float, mistakes: str) -> None:
        """Keep these fields of a ``PastSeat``, since they take a while to work out."""

    async def standing(self, player: str, game: str | None) -> Standing: ...

    async def rivalries(self, player: str, game: str | None) -> list[Rivalry]:
        """Return a player's record against each other person, the most played first."""

    async def ratings(self, player: str, limit: int) -> list[int]:
        """Return a player's rating after each of their latest rated games, oldest first."""

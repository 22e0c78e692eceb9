"""The types that are written to the score log when a deal ends, and read back from it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from .identity import are_all_guests
from .setup import Occasion, Setup

#: The maximum number of saved games that are listed.
MAX_SAVED_GAMES_LISTED = 200


class Unrated(StrEnum):
    """Why a deal is not rated for a player."""

    #: The player was absent when the cards were dealt. Such a deal is also left out of their
    #: totals.
    ABSENT_AT_DEAL = "missed"
    PRACTICE = "practice"
    #: The deal was between people at a private table.
    PRIVATE_TABLE = "friendly"
    #: It was a daily deal on a server.
    DAILY = "daily"
    #: The table was set up with the coach on.
    COACH = "coach"
    HOUSE_RULES = "house rules"
    #: The game is one that has no ratings, such as Literature.
    GAME = "game"
    #: The player took help before their third move.
    HELP = "help"
    #: The player had an unfinished rated deal at another table.
    RATED_DEAL_ELSEWHERE = "another waits"
    #: The deal was begun in an earlier release, which had other rules for rating.
    BEGUN_BEFORE_UPGRADE = "upgrade"


class PastSeat(NamedTuple):
    name: str
    #: A bot's level, or None for a person.
    level: str | None = None
    player: str | None = None
    points: int = 0
    won: bool = False
    #: Whether the player used a hint or the memory panel.
    coached: bool = False
    match_total: int = 0
    won_match: bool = False
    #: Whether the player took back a move.
    undid: bool = False
    #: Whether the player resigned, which counts as a loss regardless of points.
    left: bool = False
    practice: bool = False
    #: Whether the deal counts in this person's totals.
    tallied: bool = True
    rated: bool = True
    #: Whether this deal can raise the player's rating. If False, the rating can only fall.
    may_gain: bool = True
    #: The accuracy from the seat's review. None until it has been reviewed, and negative if there
    #: were too few choices to judge by.
    accuracy: float | None = None
    #: What each kind of mistake cost, as JSON. None until the seat has been reviewed.
    mistakes: str | None = None

    @property
    def helped(self) -> bool:
        return self.coached or self.undid


class Result(NamedTuple):
    """A finished deal or a resignation, ready to be added to the score log."""

    #: The deal's number at its table, counting from 1.
    deal_number: int
    #: The game's name, such as "classic".
    game: str
    #: The total that wins the match, or None for a single deal.
    target: int | None
    deal_in_match: int
    seats: tuple[PastSeat, ...]
    #: The seats whose players get a score log entry for the deal.
    counted_seats: tuple[int, ...]
    #: If this deal ends a match, the seats whose players have that match recorded.
    seats_ending_match: tuple[int, ...] = ()
    #: The deal's record. None for a resignation, since the deal continues and the record would
    #: reveal the deck.
    record: Mapping[str, Any] | None = None
    occasion: Occasion | None = None
    #: Whether the player won a ladder game outright and without help.
    won_ladder_rung: bool = False
    #: The players and addresses whose daily quotas this deal counts against.
    quota_holders: tuple[str, ...] = ()


class PastDeal(NamedTuple):
    id: int
    #: When the deal ended, in seconds since 1970.
    finished_at: float
    #: The game's name, such as "classic".
    game: str
    #: The total that wins the match, or None for a single deal.
    target: int | None
    deal_in_match: int
    #: The deal's seats. Empty if the stored row is damaged.
    seats: tuple[PastSeat, ...]
    #: Whether the deal was rated for anyone. Each seat's ``rated`` says for whom.
    rated: bool = True
    #: False for a resignation, which has no record to replay.
    has_record: bool = True
    #: "daily", "ladder" or "practice", or "" for an ordinary deal.
    occasion: str = ""

    def seat_of(self, player: str | None) -> PastSeat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    @property
    def is_win_shared(self) -> bool:
        return sum(seat.won for seat in self.seats) > 1


class Tally(NamedTuple):
    """A player's totals, such as deals played and won."""

    #: How many deals were played.
    games: int = 0
    wins: int = 0
    #: How many of the wins were shared with another player.
    shared: int = 0
    #: The current number of wins in a row.
    streak: int = 0
    best_streak: int = 0
    best_score: int = 0
    #: How many deals were played with hints or the memory panel.
    coached: int = 0
    matches: int = 0
    match_wins: int = 0


class Standing(NamedTuple):
    player: str
    name: str
    tally: Tally
    #: The tally against each kind of opponent: a bot level, or ``human``.
    against: Mapping[str, Tally] = {}
    #: The player's rating, or None before their first rated game.
    rating: int | None = None
    rated_games: int = 0
    #: How many of the ladder's rungs have been climbed, which is also the index of the next.
    rung: int = 0
    #: The rungs that were won. Any others below ``rung`` were skipped.
    beaten_rungs: frozenset[int] = frozenset()


class Rivalry(NamedTuple):
    """A player's record against one friend: how many deals ahead, behind and tied."""

    name: str
    ahead: int = 0
    deals_behind: int = 0
    #: How many deals the player and this friend tied.
    level: int = 0

    @property
    def deals(self) -> int:
        return self.ahead + self.deals_behind + self.level


class DailyAttempt(NamedTuple):
    day: str
    player: str
    name: str
    table_id: str
    #: The expert bot's average score on this day's deal. None until it has been worked out.
    par: int | None = None
    #: The player's score. None until the attempt is finished.
    points: int | None = None


class ResultSummary(NamedTuple):
    """A player's totals, rating and daily standing, as shown on the result screen after a deal."""

    player: str = ""
    standing: Standing | None = None
    #: The player's rating after each of their latest two rated games.
    ratings: tuple[int, ...] = ()
    #: The day's par. Like the next two fields, it is set only for a daily deal.
    par: int | None = None
    streak: int = 0
    daily_leaderboard: tuple[DailyAttempt, ...] = ()


class SavedGame(NamedTuple):
    """Enough of a stored table to list it, without replaying its deal."""

    id: str
    updated: float
    #: The table's set-up. None if it cannot be read, and ``unreadable_reason`` then says why.
    setup: Setup | None
    #: Each player's total in the match, or their score in the deal if there is no match.
    standing: tuple[int, ...] = ()
    moves: int = 0
    #: Whether any cards have been dealt yet.
    has_been_dealt: bool = True
    unfinished: bool = True
    #: The seats of those who left on purpose.
    departed_seats: tuple[int, ...] = ()
    #: The players for whom this deal is rated.
    rated: tuple[str, ...] = ()
    #: The players for whom discarding the game would count as a loss.
    players_who_would_resign: tuple[str, ...] = ()
    #: Maps the id of each extra device that shares a player's seat to that player's id.
    devices: Mapping[str, str] = {}
    #: Why the saved table cannot be read, or "" if it can.
    unreadable_reason: str = ""

    def seat_of(self, player: str) -> int | None:
        return self.setup.seat_of(self.devices.get(player, player)) if self.setup else None

    @property
    def is_guests_only(self) -> bool:
        seats = self.setup.seats if self.setup else ()
        return are_all_guests([seat.player for seat in seats if seat.player])


class ScoreLog(Protocol):
    """The part of the store that a front end may use. Each method may raise StorageError."""

    async def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        """Return finished deals, the latest first. Given a deal's id, return only earlier ones."""

    async def record(self, deal_id: int) -> Mapping[str, Any]: ...

    async def note_review(self, deal_id: int, seat: int, accuracy: float, mistakes: str) -> None:
        """Store a seat's reviewed accuracy and mistakes, since they are slow to work out."""

    async def standing(self, player: str, game: str | None) -> Standing: ...

    async def rivalries(self, player: str, game: str | None) -> list[Rivalry]:
        """Return a player's record against each human opponent.

        The opponents played most often come first.
        """

    async def ratings(self, player: str, limit: int) -> list[int]:
        """Return a player's rating after each of their latest rated games, oldest first."""

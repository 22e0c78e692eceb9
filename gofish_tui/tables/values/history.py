"""The score log's values: what goes in when a deal ends, and what is read back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .setup import Occasion


@dataclass(frozen=True, slots=True)
class PastSeat:
    name: str
    level: str | None = None
    player: str | None = None
    points: int = 0
    won: bool = False
    coached: bool = False
    match_total: int = 0
    won_match: bool = False
    undid: bool = False
    #: Walked out on other people, which is a loss whatever the points.
    left: bool = False


class Result(NamedTuple):
    """A finished deal, or a forfeit, to be entered once."""

    dealt: int
    game: str
    target: int | None
    deal_in_match: int
    seats: tuple[PastSeat, ...]
    #: The seats whose totals and ratings it changes.
    counted: tuple[int, ...]
    #: None for a forfeit. The deal goes on, and its record would give away the deck.
    record: Mapping[str, Any] | None
    ends_match: bool = False
    rated: bool = True
    #: False where it changes ratings alone.
    tallied: bool = True
    occasion: Occasion | None = None
    #: The players and addresses whose daily shares of a server it uses.
    charged: tuple[str, ...] = ()


class PastDeal(NamedTuple):
    id: int
    finished: float
    game: str
    target: int | None
    deal_in_match: int
    #: Empty if the row is damaged.
    seats: tuple[PastSeat, ...]

    def seat_of(self, player: str | None) -> PastSeat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    @property
    def shared(self) -> bool:
        return sum(seat.won for seat in self.seats) > 1


@dataclass(frozen=True, slots=True)
class Tally:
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
    #: How many of the ladder's opponents have been beaten.
    rung: int = 0


class DailyAttempt(NamedTuple):
    day: str
    player: str
    name: str
    table_id: str
    par: int
    #: None until it is finished.
    points: int | None = None

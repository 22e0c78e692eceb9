"""What tables need of storage. Every method may raise StorageError."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from .table_state import TableState

#: How a player's id begins, by what vouches for it.
LOCAL, KEY, GUEST = "local:", "key:", "guest:"


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    updated: float
    #: None when it cannot be read; ``damage`` then says why.
    state: TableState | None
    damage: str = ""


@dataclass(frozen=True, slots=True)
class PastSeat:
    name: str
    level: str | None
    player: str | None
    points: int
    won: bool
    coached: bool
    match_total: int
    won_match: bool


@dataclass(frozen=True, slots=True)
class PastDeal:
    id: int
    finished: float
    game: str
    target: int | None
    deal_in_match: int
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


@dataclass(frozen=True, slots=True)
class Standing:
    player: str
    name: str
    tally: Tally
    #: By bot level or ``human``: the deals with at least one such opponent.
    against: Mapping[str, Tally] = field(default_factory=dict)


class Store(Protocol):
    def settings(self, owner: str) -> Mapping[str, Any]: ...

    def remember(self, owner: str, changes: Mapping[str, Any]) -> None: ...

    def save(self, state: TableState) -> bool:
        """Store it whole. True if that put a result in the score log, which happens once."""

    def saved_games(self, player: str | None, limit: int) -> list[SavedGame]:
        """The latest first."""

    def load(self, table_id: str) -> TableState | None: ...

    def find(self, code: str) -> str | None:
        """The id of the saved game with this table code."""

    def discard(self, table_id: str) -> None: ...

    def expire(self, before: float, keep: int) -> None:
        """Discard saved games older than a time, and all but the latest ``keep``."""

    def claim(self, name: str) -> bool:
        """Become the one process that drives this game. False if another is."""

    def release(self, name: str) -> None: ...

    def past_deals(
        self, player: str | None, game: str | None, limit: int, before: int | None = None
    ) -> list[PastDeal]:
        """The latest first, with ids below ``before``."""

    def record(self, deal_id: int) -> Mapping[str, Any]: ...

    def standing(self, player: str, game: str | None) -> Standing: ...

    def standings(self, game: str | None, limit: int) -> list[Standing]:
        """Most wins first, without guests, and without ``against``."""

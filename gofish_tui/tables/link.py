"""The boundary between a table and a front end. Only plain values cross it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from gofish_tui.engine import DrawRound, Match, Move, View

from .table_state import DealScore

#: ``away`` and ``idle`` count down to ``covered``, in which a bot plays the seat.
Presence: TypeAlias = Literal["bot", "open", "here", "away", "idle", "covered"]


@dataclass(frozen=True, slots=True)
class SeatStatus:
    name: str
    level: str | None
    presence: Presence
    #: When a bot will cover, on the clock of ``time.monotonic``.
    deadline: float | None = None
    #: Has asked for the next deal.
    ready: bool = False


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    seat: int
    name: str
    text: str
    #: The deal, and the length of its history, when this was said.
    moment: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Update:
    """The table as one connection may know it."""

    position: tuple[int, int]
    seats: tuple[SeatStatus, ...]
    #: The seats played from this connection: several at a shared keyboard, none for a watcher.
    mine: tuple[int, ...]
    #: A view for each of those seats, and under None the public one. Empty before the deal.
    views: Mapping[int | None, View]
    match: Match
    scores: tuple[DealScore, ...] = ()
    draw: tuple[DrawRound, ...] = ()
    #: How many of this deal's events happened before this connection came.
    missed: int = 0
    #: How many moves a bot had made for its seats by then, since their player's last.
    covered_moves: int = 0
    #: Only for those who played, and only once the deal is over.
    record: Mapping[str, Any] | None = None
    coach: bool = False
    code: str | None = None
    public: bool = False
    may_start: bool = False
    watchers: int = 0
    paused: bool = False
    #: None where there is no chat.
    chat: tuple[ChatLine, ...] | None = None
    #: Why the game is not being saved, if it is not.
    warning: str = ""
    #: Why this link has ended, if it has.
    closed: str = ""

    @property
    def deal(self) -> int:
        return self.position[0]

    @property
    def people(self) -> int:
        return sum(seat.level is None for seat in self.seats)

    @property
    def deal_in_match(self) -> int:
        over = bool(self.views) and self.views[None].over
        return len(self.scores) + (not over)


class Link(Protocol):
    """One connection to a table. Requests raise Refused, and change nothing when they do."""

    @property
    def latest(self) -> Update: ...

    async def changed(self) -> Update:
        """Wait for an update that this call has not returned yet."""

    async def play(self, position: tuple[int, int], move: Move) -> None:
        """Make a move. Returns when it is saved and the bots have replied."""

    async def start(self) -> None:
        """Fill the open seats with bots, and deal."""

    async def next_deal(self) -> None:
        """Ask for the next deal or a rematch. It comes when everyone here has asked."""

    async def say(self, text: str) -> None: ...

    async def use_coach(self, seat: int) -> None:
        """Call before showing a hint or the memory panel, so that the score log can tell."""

    async def mark_active(self) -> None:
        """The player is not idle."""

    def close(self, *, leaving: bool = False) -> None:
        """Hang up. The seat is held, unless ``leaving`` hands it to a bot at once."""

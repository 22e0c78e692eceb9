"""One moment at the table, as it is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gofish_tui.engine import Asked, Booked, Card, Dealt, Match, View
from gofish_tui.tables.values.link import DealScore, SeatStatus
from gofish_tui.words.move_log import LogLine
from gofish_tui.words.phrases import Voice, shown_names

from .art.names import NAME_CELLS, clip_names
from .art.portraits import Mood


class Reaction(NamedTuple):
    mood: Mood = "calm"
    #: Ways of saying one thing, the fullest first.
    words: tuple[str, ...] = ()


class Aftermath(NamedTuple):
    """What the score log has to say of a result, once it has been read."""

    streak: int = 0
    rating: str = ""
    board: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    voice: Voice
    #: The seat at the bottom of the screen.
    home: int
    #: Whether the person looking makes that seat's moves.
    playing: bool
    seats: tuple[SeatStatus, ...]
    #: Each seat's portrait.
    faces: tuple[str, ...]
    #: The match before this deal, and how its deals were scored.
    match: Match
    past: tuple[DealScore, ...]
    entries: Sequence[LogLine]
    reactions: Mapping[int, Reaction]
    #: Cards turned up in the draw for dealer.
    drawn: Mapping[int, Card] = field(default_factory=dict)
    #: Other seats' cards, in a replay with all hands face up.
    open_hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)

    @property
    def others(self) -> list[int]:
        count = len(self.seats)
        return [(self.home + step) % count for step in range(1, count)]

    @cached_property
    def fresh(self) -> tuple[Card, ...]:
        """The cards just gained."""
        for event in reversed(self.view.history):
            if isinstance(event, Dealt):
                break
            if gain := self.view.gain(event):
                return self.view.gained[-gain:]
            if isinstance(event, Asked) and event.seat == self.view.seat:
                break
        return ()

    def names(self, width: int) -> tuple[str, ...]:
        """Cut from the whole names, since the voice's are cut already."""
        return clip_names(shown_names(self.view.players), min(width, NAME_CELLS))

    def books(self, seat: int) -> list[Booked]:
        return [book for book in self.view.books if book.seat == seat]

    def reaction(self, seat: int) -> Reaction:
        return self.reactions.get(seat, Reaction())

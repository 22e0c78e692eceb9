"""The data needed to draw the table at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from gofish_tui.cardplay.log import LogLine
from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.engine import Asked, Booked, Card, Dealt, Match, View
from gofish_tui.model.board import NO_SEAT
from gofish_tui.tables.values.link import SeatStatus
from gofish_tui.words.phrases import Voice

from ..art.names import MAX_NAME_CELLS, clip_names
from ..table_kit.speech import Reaction

#: How many of a player's latest asks are shown at their seat.
_MAX_ASKS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Scene:
    """A player's view of the game, with the names, reactions and log that are drawn with it."""

    view: View
    voice: Voice
    #: The seat shown at the bottom of the screen, or ``NO_SEAT`` if there is none.
    home: int
    #: Whether the viewer plays the ``home`` seat, rather than watching it.
    viewer_is_playing: bool
    seats: tuple[SeatStatus, ...]
    #: The state of the match before this deal.
    match: Match
    log_lines: tuple[LogLine, ...]
    reactions: Mapping[int, Reaction]
    #: The latest move if it is an ask, and otherwise None. It may not be answered yet.
    ask: Asked | None = None
    ask_stage: Literal["asking", "giving", "done"] = "done"
    #: The card that each seat drew to choose the dealer, while those cards are shown.
    dealer_draw: Mapping[int, Card] = field(default_factory=dict)
    #: Other seats' cards, in a replay with all hands face up.
    open_hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)

    @cached_property
    def others(self) -> list[int]:
        count = len(self.seats)
        if self.home == NO_SEAT:
            return list(range(count))
        return [(self.home + step) % count for step in range(1, count)]

    @property
    def askable_seats(self) -> list[int]:
        return [seat for seat in self.others if self.view.hand_sizes[seat]]

    @property
    def gained_cards(self) -> tuple[Card, ...]:
        """The cards that the viewer gained most recently. Empty once the viewer has asked again."""
        for event in reversed(self.view.history):
            if isinstance(event, Dealt):
                break
            if gain := self.view.cards_gained_in(event):
                return self.view.gained[-gain:]
            if isinstance(event, Asked) and event.seat == self.view.seat:
                break
        return ()

    @cached_property
    def latest_asks(self) -> list[list[Asked]]:
        """The last few asks by each seat, oldest first."""
        asks: list[list[Asked]] = [[] for _ in self.seats]
        for event in self.view.history:
            if isinstance(event, Asked):
                asks[event.seat].append(event)
        return [own[-_MAX_ASKS_SHOWN:] for own in asks]

    @property
    def match_totals(self) -> tuple[int, ...]:
        """Each seat's match total. In a match for points, it includes the unfinished deal."""
        counts_now = self.view.over or self.view.rules.match_score_unit == "points"
        return (
            self.match.with_deal_added(self.view.scores).totals if counts_now else self.match.totals
        )

    @property
    def full_names(self) -> tuple[str, ...]:
        """The players' names in full, unlike ``voice.names``, which are shortened."""
        return shown_names(self.view.players)

    def names(self, width: int) -> tuple[str, ...]:
        return clip_names(self.full_names, min(width, MAX_NAME_CELLS))

    def books(self, seat: int) -> list[Booked]:
        return [book for book in self.view.books if book.seat == seat]

    def reaction(self, seat: int) -> Reaction:
        return self.reactions.get(seat, Reaction())

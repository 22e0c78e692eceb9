"""One moment at the table, as the widgets draw it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gofish_tui.engine import Asked, Booked, Card, Dealt, Match, View, plural
from gofish_tui.tables.link import ChatLine, DealScore, SeatStatus
from gofish_tui.words.move_log import Entry
from gofish_tui.words.phrases import Voice, number

from .art.spans import Span, first_that_fits


class Speech(NamedTuple):
    #: The fullest first.
    ways: tuple[str, ...]
    ink: str

    def within(self, width: int) -> list[Span]:
        quoted = [[(f"“{words}”", self.ink)] for words in self.ways]
        return first_that_fits(width, *quoted, [(self.ways[-1], self.ink)])


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    voice: Voice
    #: The seat at the bottom of the screen.
    home: int
    #: Whether the person looking makes that seat's moves.
    playing: bool
    seats: tuple[SeatStatus, ...]
    #: The match before this deal, and how its deals were scored.
    match: Match
    past: tuple[DealScore, ...]
    entries: Sequence[Entry]
    speech: Mapping[int, Speech]
    #: Each line with its place in the history.
    chat: Sequence[tuple[float, ChatLine]] = ()
    #: Cards turned up in the draw for dealer.
    drawn: Mapping[int, Card] = field(default_factory=dict)
    #: Other seats' cards, in a replay with all hands face up.
    open_hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)

    @property
    def others(self) -> list[int]:
        count = len(self.seats)
        return [(self.home + step) % count for step in range(1, count)]

    @property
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

    def books(self, seat: int) -> list[Booked]:
        return [book for book in self.view.books if book.seat == seat]


def exchange(view: View, names: Sequence[str], ask: Asked, *, answered: bool) -> dict[int, Speech]:
    """What is said aloud in an ask."""
    ranks = plural(ask.rank)
    named = (f"{names[ask.target]}, any {ranks}?",) * (len(names) > 2)
    speech = {ask.seat: Speech((*named, f"Any {ranks}?", f"{ranks.capitalize()}?"), "text bold")}
    if answered and ask.got:
        speech[ask.target] = Speech((f"Yes, {number(ask.got)}.", "Yes."), "good bold")
    elif answered:
        speech[ask.target] = Speech(("No." if view.rules.ask_or_draw else "Go fish!",), "aqua bold")
    return speech

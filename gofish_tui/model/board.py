"""A deal as one person may see it, whether it is in play, a replay or a puzzle."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar, cast

from gofish_tui.cardplay.dealer import DrawRound
from gofish_tui.cardplay.interface import GameView
from gofish_tui.cardplay.match import Match
from gofish_tui.cardplay.phrases import shown_names
from gofish_tui.games import from_record
from gofish_tui.tables.values.faces import faces_of
from gofish_tui.tables.values.link import DealScore, SeatStatus, Update
from gofish_tui.tables.values.setup import Deck, is_for_children, read_deck

#: The value of ``Board.home`` for someone who only watches a game with the picture deck. No seat is
#: then drawn at the bottom, since a child would mistake it for her own.
NO_SEAT = -1

ViewT = TypeVar("ViewT", bound=GameView)


class Board(NamedTuple, Generic[ViewT]):
    #: The game as seen by the seat whose hand is shown. If no hand is shown, it is the public view.
    view: ViewT
    seats: tuple[SeatStatus, ...]
    #: The seat at the bottom of the screen, or NO_SEAT.
    home: int
    #: Whether the viewer plays the ``home`` seat, rather than watching it.
    playing: bool
    #: The state of the match before this deal, and the scores of its earlier deals.
    match: Match
    past_scores: tuple[DealScore, ...] = ()
    #: The cards drawn to choose the dealer, round by round.
    dealer_draw: tuple[DrawRound, ...] = ()
    deck: Deck = "standard"
    #: Whether a shared keyboard goes to another player once these moves have been shown.
    passes_keyboard: bool = False
    #: ``deal`` counts the deals at this table, and ``takebacks`` counts the moves that were undone.
    deal: int = 0
    takebacks: int = 0
    #: Other seats' views, in a replay with all hands face up.
    open_views: Mapping[int, ViewT] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return shown_names(self.view.players)

    @property
    def is_for_children(self) -> bool:
        return is_for_children(self.view.rules, self.deck)

    @property
    def you(self) -> int | None:
        """The seat that the game's sentences call "you", or None if the viewer is only watching."""
        return self.view.seat if self.playing else None


def board_in_play(update: Update, view: ViewT) -> Board[ViewT]:
    viewer = view.seat
    scored = update.over and bool(update.scores)
    watchers_home = NO_SEAT if update.deck == "pictures" else 0
    return Board(
        view=view,
        seats=update.seats,
        home=next(seat for seat in (viewer, *update.own_seats, watchers_home) if seat is not None),
        playing=viewer is not None,
        match=update.match.before_last_deal() if scored else update.match,
        past_scores=update.scores[:-1] if scored else update.scores,
        dealer_draw=update.draw,
        deck=update.deck,
        passes_keyboard=len(update.own_seats) > 1 and update.views[None].turn != viewer,
        deal=update.deal,
        takebacks=update.takebacks,
    )


def board_of_view(view: ViewT, portraits: Mapping[int, str], *, playing: bool) -> Board[ViewT]:
    """Build a board for a replay or a puzzle, which has no match and no absent players."""
    names = shown_names(view.players)
    faces = faces_of((name, None, portraits.get(seat, "")) for seat, name in enumerate(names))
    seats = tuple(SeatStatus(n, None, "here", face=f) for n, f in zip(names, faces, strict=True))
    return Board(
        view=view,
        seats=seats,
        home=view.seat or 0,
        playing=playing,
        match=Match(view.rules, len(seats)),
    )


class Replay(Generic[ViewT]):
    """Provides the board of a recorded game, as any one seat saw it.

    Raises RecordError if the record is broken.
    """

    def __init__(self, record: Mapping[str, Any], seat: int, own: tuple[str, str]) -> None:
        """``own`` is the viewer's name and portrait, used if the record stores no portraits."""
        self.record = record
        self.seat = seat
        self.all_hands = False
        self._game = game = from_record(record)
        self._portraits = {n: own[1] for n, name in enumerate(game.players) if name == own[0]}
        if isinstance(faces := record.get("faces"), list):
            self._portraits = {n: face for n, face in enumerate(faces) if isinstance(face, str)}
        whole = game.view(None)
        #: The points at which the replay can stop, as event counts: before each move, and at the
        #: end.
        self.stops = [*whole.decisions, len(whole.history)]

    @property
    def board(self) -> Board[ViewT]:
        everyone = range(len(self._game.players)) if self.all_hands else ()
        return board_of_view(self._view(self.seat), self._portraits, playing=False)._replace(
            deck=read_deck(self.record.get("cards")),
            open_views={seat: self._view(seat) for seat in everyone},
        )

    def _view(self, seat: int) -> ViewT:
        return cast(ViewT, self._game.view(seat))  # the caller has checked which game this is

    def switch_to_next_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self._game.players)

    def moves_before(self, events: int) -> int:
        return sum(stop < events for stop in self.stops[:-1])

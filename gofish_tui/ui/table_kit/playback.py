"""Tracks how many of the moves made so far have been shown. It never changes the game itself."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from gofish_tui.model.board import Board, ViewT

#: For each speed, the number by which a beat's duration is multiplied.
DURATION_FACTOR_BY_SPEED = {"instant": 0.0, "fast": 0.5, "normal": 1.0, "slow": 3.2}
#: The ``kind`` of the animation step that shows the cards drawn to choose the dealer.
DEALER_DRAW_BEAT = "turn up"
#: If a watcher's screen falls more than this many moves behind, it skips to the latest move.
_MAX_MOVES_BEHIND = 5


class Beat(NamedTuple):
    """One step of the animation that shows a move."""

    #: What this beat shows, such as "ask". Each game has its own kinds.
    kind: str
    seconds: float
    #: How many of the deal's events the table shows during this beat.
    events_shown: int
    event: object = None
    #: How many distinct frames this animation step has: 0 if nothing moves, or infinity for smooth
    #: motion.
    frames: float = 0
    #: Whether this beat is still shown when the player skips ahead.
    is_unskippable: bool = False


class Playback(ABC, Generic[ViewT]):
    #: Whether this game has any beats that are still shown when the player skips ahead.
    HAS_UNSKIPPABLE_BEATS = False

    def __init__(self) -> None:
        self.board: Board[ViewT] | None = None
        self.beat: Beat | None = None
        self._queued_beats: deque[Beat] = deque()
        #: The history index of the first event that has not been turned into beats yet.
        self._next_event_index = 0
        self._shows_only_unskippable = False

    @abstractmethod
    def beats(self, board: Board[ViewT], index: int, *, motion: bool) -> Iterable[Beat]:
        """Yield the animation steps for the event at this index of the history."""

    @property
    def events_shown(self) -> int:
        beat = self.beat or next(iter(self._queued_beats), None)
        return beat.events_shown if beat else self._next_event_index

    @property
    def is_behind(self) -> bool:
        return bool(self.beat or self._queued_beats) or self._next_event_index < len(self._history)

    @property
    def _history(self) -> Sequence[object]:
        return self.board.view.history if self.board else ()

    def set_board(self, board: Board[ViewT], missed: int = 0) -> None:
        """Accept the latest board, whose new moves are then shown one by one.

        A new deal is shown from its start. ``missed`` is how many of its first events to skip.
        """
        old = self.board
        self.board = board
        if old is None or old.deal != board.deal:
            self.skip(missed)
            if board.dealer_draw and not missed:
                self._queued_beats.append(Beat(DEALER_DRAW_BEAT, 0.7, 0))
        elif old.takebacks != board.takebacks:
            self.skip()
        elif len(old.view.history) < len(board.view.history):
            # Skip ahead if too many moves are waiting to be shown. Play does not pause for a
            # watcher, who could otherwise fall further and further behind.
            unseen = [at for at in old.view.decisions if at > self.events_shown]
            if len(unseen) > _MAX_MOVES_BEHIND:
                self.skip(unseen[-1])

    def restart(self, board: Board[ViewT], at: int | None) -> None:
        """Switch to another game, starting at history index ``at``, or at its end if that is
        None."""
        self.board = board
        self.skip(at)

    def step(self, motion: bool) -> Beat | None:
        """Go on to the next beat and return it, or return None if the screen has caught up."""
        while (beat := self._next_beat(motion)) and self._shows_only_unskippable:
            if beat.is_unskippable:
                break
        self.beat = beat
        self._shows_only_unskippable &= beat is not None
        return beat

    def _next_beat(self, motion: bool) -> Beat | None:
        while self.board and not self._queued_beats and self._next_event_index < len(self._history):
            self._queued_beats.extend(self.beats(self.board, self._next_event_index, motion=motion))
            self._next_event_index += 1
        return self._queued_beats.popleft() if self._queued_beats else None

    def hurry(self) -> None:
        """End the current beat and skip the queued ones, except those marked ``is_unskippable``."""
        if not self.HAS_UNSKIPPABLE_BEATS:
            self.skip()
        self.beat = None
        self._shows_only_unskippable = self.is_behind

    def skip(self, to: int | None = None) -> None:
        self.beat = None
        self._queued_beats.clear()
        self._shows_only_unskippable = False
        self._next_event_index = len(self._history) if to is None else to

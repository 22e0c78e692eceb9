"""Turns Literature's events into animation steps (beats), and builds the scene for each step."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gofish_tui.cardplay.cards import Card
from gofish_tui.cardplay.log import LogLine
from gofish_tui.literature.engine import Asked, Claimed, Dealt, Ended, Event, Passed, View
from gofish_tui.literature.words.move_log import move_log
from gofish_tui.literature.words.phrases import Voice
from gofish_tui.model.board import Board
from gofish_tui.model.literature import voice_of

from ..art.names import clip_names
from ..table_kit.playback import Beat, Playback

#: The widest that a name may be in a sentence.
_MAX_NAME_CELLS = 11


class Scene(NamedTuple):
    """The data needed to draw the table at one moment."""

    #: The board, rewound to the moment that is being shown.
    board: Board[View]
    voice: Voice
    lines: tuple[LogLine, ...]
    latest_event: Event | None
    #: Whether the latest move's outcome is shown yet. While this is false, ``view`` does not
    #: include that move.
    is_answered: bool
    #: Each seat's cards, in a replay with all hands face up.
    open_hands: Mapping[int, tuple[Card, ...]]

    @property
    def view(self) -> View:
        return self.board.view


class LiteraturePlayback(Playback[View]):
    HAS_UNSKIPPABLE_BEATS = True

    def __init__(self) -> None:
        super().__init__()
        #: The cached log of the whole deal: the board it was built from, its ``Voice``, and its
        #: lines.
        self._log_cache: tuple[Board[View], Voice, list[LogLine]] | None = None

    def beats(self, board: Board[View], index: int, *, motion: bool) -> Iterator[Beat]:
        """Yield the animation steps for one event.

        They are slower than in Go Fish, so that players have time to memorise each ask.
        """
        event = board.view.history[index]
        # The player needs no pause to read their own move.
        is_own = isinstance(event, Asked | Claimed) and event.seat == board.you
        match event:
            case Dealt() | Passed():
                yield Beat("rest", 1.0, index + 1, event)
            case Asked(hit=hit):
                if not is_own:
                    yield Beat("ask", 1.4, index, event)
                yield Beat("give" if hit else "no", 1.0, index + 1, event, frames=inf if hit else 0)
            case Claimed(is_correct=right):
                if not is_own:
                    yield Beat("claim", 1.5, index, event)
                seconds = 2.5 if right else 4.0
                yield Beat("reveal", seconds, index + 1, event, is_unskippable=True)

    @property
    def scene(self) -> Scene:
        board = self.board
        assert board
        if self._log_cache is None or self._log_cache[0] is not board:
            voice = replace(voice_of(board), names=clip_names(board.names, _MAX_NAME_CELLS))
            self._log_cache = (board, voice, move_log(board.view, voice, board.dealer_draw))
        _, voice, lines = self._log_cache
        shown = self.events_shown
        is_answered = self.beat is None or self.beat.kind not in ("ask", "claim")
        so_far = board.view.history[: shown if is_answered else shown + 1]
        return Scene(
            board=board._replace(view=board.view.at(shown)),
            voice=voice,
            lines=tuple(line for line in lines if line.start < shown),
            latest_event=next(
                (each for each in reversed(so_far) if not isinstance(each, Ended)), None
            ),
            is_answered=is_answered,
            open_hands={seat: view.at(shown).hand for seat, view in board.open_views.items()},
        )

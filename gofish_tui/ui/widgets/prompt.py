"""Two lines under the hand: what the table is waiting for, and a note."""

from typing import NamedTuple

from textual.geometry import Region
from textual.strip import Strip

from ..art.canvas import Canvas
from ..art.spans import Spans, first_that_fits, width_of, wrap
from ..internals import now
from .painted import Painted


class PromptState(NamedTuple):
    #: What to say, the fullest way first.
    status: tuple[Spans, ...] = ((),)
    note: Spans = ()
    #: What a click on the prompt does.
    action: str = ""
    #: Names the decision that is being put to the player, if one is.
    decision: object = None
    #: For a replay: the move it is at, and how many there are. Takes the note's place.
    timeline: tuple[int, int] | None = None


class Prompt(Painted[PromptState]):
    def __init__(self) -> None:
        super().__init__()
        self._decision: object = None
        self._put_at: float | None = None
        self._nudged = False

    def was_seen_before(self, moment: float) -> bool:
        """Whether the decision had gone to the terminal by then."""
        return self._put_at is not None and self._put_at <= moment

    def show(self, state: PromptState) -> None:
        if state.decision != self._decision:
            self._decision, self._put_at, self._nudged = state.decision, None, False
        super().show(state)

    def on_idle(self) -> None:
        if self._put_at is None and not self._nudged:
            self._nudged = True
            self.refresh(Region(0, 0, 1, 1))  # the words may be the same as last time

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = super().render_lines(crop)
        if self._stale:  # these are the old words
            self._nudged = False
        elif self._put_at is None:
            self._put_at = now()
        return lines

    def paint(self, canvas: Canvas, state: PromptState) -> None:
        if state.action:
            canvas.spot(canvas.region.clip(canvas.width, 1), state.action)
        lines = [first_that_fits(canvas.width, *state.status), list(state.note)]
        if width_of(state.note) > canvas.width:
            # A long note takes both lines, after the briefest status.
            lines = wrap([*state.status[-1], (" ", "text"), *state.note], canvas.width)
            lines[1:] = [[span for line in lines[1:] for span in line]]
        for row, line in enumerate(lines):
            canvas.centre(row, line)
        if state.timeline and not state.note:
            self._timeline(canvas, *state.timeline)

    def _timeline(self, canvas: Canvas, move: int, moves: int) -> None:
        length = canvas.width - 4
        here = (length - 1) * move // max(1, moves)
        canvas.spans(2, 1, [("━" * here + "●", "aqua"), ("─" * (length - here - 1), "line")])
        for cell in range(length):
            canvas.spot(Region(2 + cell, 1, 1, 1), f"go({round(cell * moves / (length - 1))})")

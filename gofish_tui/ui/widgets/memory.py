"""The memory panel: what can be worked out about each opponent's hand."""

from typing import TYPE_CHECKING

from gofish_tui.engine import rank_label

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Span, first_that_fits
from ..scene import Scene
from .painted import Painted

if TYPE_CHECKING:
    from gofish_tui.bots.coach import Belief

_LEGEND = [("■", "good bold"), (" holds  ", "soft"), ("-", "text"), (" does not  ", "soft")]


def _mark(belief: "Belief") -> Span:
    if belief.at_least:
        return "■" + str(belief.at_least) * (belief.at_least > 1), "good bold"
    if belief.lacks:
        return "-", "soft"
    return str(round(belief.chance * 100)), "text bold" if belief.chance >= 0.5 else "soft"


class Memory(Painted[Scene]):
    def __init__(self, classes: str) -> None:
        super().__init__(classes)
        #: How many opponents have been scrolled past, where they do not all fit.
        self._passed = 0

    def scroll_seats(self, step: int) -> None:
        self._passed += step
        self.repaint()

    def paint(self, canvas: Canvas, state: Scene) -> None:
        from gofish_tui.bots.coach import memory  # most games never open the panel

        view, beliefs = state.view, memory(state.view)
        x, y, width, height = canvas.box(canvas.region)
        ranks, seats = view.rules.ranks, state.others
        legend = first_that_fits(
            width - 11, [*_LEGEND, ("1–99", "text"), (" % chance", "soft")], _LEGEND
        )
        canvas.titles(canvas.region, [("Memory", "text bold")], legend)
        canvas.spot(canvas.region.clip(canvas.width, 1), "memory")
        cell = 4 if width >= 4 * len(ranks) + 12 else 3
        left = x + min(width - cell * len(ranks) - 1, 18)
        # Where there is height but no width for the names, each gets a line of its own.
        rows = 2 if left - x < 10 and height > 2 * len(seats) else 1
        y += height > 2 + rows * len(seats)
        for column, rank in enumerate(ranks, 1):
            ink = "text bold on select" if rank in view.held_ranks else "soft"
            canvas.right(left + column * cell, y, [(f"{rank_label(rank):>2}", ink)])
        count = min(len(seats), (height - 1) // rows)
        self._passed %= len(seats) - count + 1
        if hidden := len(seats) - count:
            canvas.button(2, canvas.height - 1, [(f" {hidden} more: PgDn ", "gold")], "scroll(1)")
        for order, seat in enumerate(seats[self._passed :][:count], 1):
            row, room = y + order * rows, width - 2 if rows == 2 else left - x - 1
            canvas.spans(
                x + 1, row - rows + 1, [(clip_names(state.voice.names, room)[seat], "aqua bold")]
            )
            for column, rank in enumerate(ranks, 1):
                if not view.is_dead(rank):
                    canvas.right(left + column * cell, row, [_mark(beliefs[seat][rank])])

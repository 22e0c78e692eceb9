"""The memory panel: a heat map of the chance that each opponent holds each rank."""

from collections.abc import Mapping
from functools import lru_cache

from textual.reactive import reactive

from gofish_tui.bots.coach import Belief, beliefs_by_seat
from gofish_tui.engine import View

from ...art.canvas import Canvas
from ...art.spans import Span
from ...table_kit.piece import Piece
from ..scene import Scene

_NAME_WIDTH = 8


class MemoryPanel(Piece):
    scene: reactive[Scene | None] = reactive(None, init=False)

    def preferred_rows(self, width: int) -> int:
        if (scene := self.scene) is None:
            return 0
        return 2 + len(_split_ranks_into_rows(scene.view, width - 2, 99)[0]) * (
            len(scene.others) + 1
        )

    def paint(self, canvas: Canvas) -> None:
        if self.scene:
            _paint_memory(canvas, self.scene)


def _paint_memory(canvas: Canvas, scene: Scene) -> None:
    space = canvas.region
    view = scene.view
    seats = scene.others
    titled = space.height > len(seats) + 1
    legend = [("% chance of each rank", "soft")]
    inside = canvas.panel(space, "Memory" if titled else "", legend)
    canvas.add_click_area(space, "memory")
    blocks, cell = _split_ranks_into_rows(view, inside.width, inside.height // (len(seats) + 1))
    left = inside.x + max(2, min(_NAME_WIDTH + 2, inside.width - cell * max(map(len, blocks))))
    names = scene.names(left - inside.x - 1)
    beliefs = _cached_beliefs(view)
    for y, ranks in zip(range(inside.y, inside.bottom, len(seats) + 1), blocks, strict=False):
        header = [
            (
                scene.voice.label(rank)[: cell - 1].center(cell),
                "gold bold" if rank in view.held_ranks else "soft",
            )
            for rank in ranks
        ]
        canvas.draw_spans(left, y, header, inside.right - left + 1)
        for row, seat in zip(range(y + 1, inside.bottom), seats, strict=False):
            canvas.draw_text(inside.x, row, names[seat], "text bold")
            marks = [_belief_span(beliefs[seat][rank], cell) for rank in ranks]
            canvas.draw_spans(left, row, marks, inside.right - left + 1)


def _split_ranks_into_rows(view: View, width: int, most: int) -> tuple[list[list[str]], int]:
    """Split the ranks still in play into at most ``most`` rows.

    Return the rows and the cell width.
    """
    live = [rank for rank in view.rules.ranks if not view.is_dead(rank)]
    ranks = sorted(live, key=lambda rank: rank not in view.held_ranks)
    for cell in (5, 4):
        across = max(1, (width - _NAME_WIDTH) // cell)
        if len(ranks) <= across * (max(1, most) if cell == 4 else 1):
            return [ranks[at : at + across] for at in range(0, len(ranks), across)] or [[]], cell
    return [ranks], 3


@lru_cache(maxsize=8)
def _cached_beliefs(view: View) -> Mapping[int, Mapping[str, Belief]]:
    return beliefs_by_seat(view)


def _belief_span(belief: Belief, width: int) -> Span:
    if belief.at_least:
        words = f"×{belief.at_least}" if belief.at_least > 1 else "yes" if width > 3 else "Y"
        return words.rjust(width - 1) + " ", "ink bold on heat_5"
    if belief.lacks:
        return "-".center(width), "soft"
    heat = 1 + sum(belief.chance >= step for step in (0.25, 0.45, 0.65))
    words = f"{belief.chance:.0%}" if width > 3 else str(round(belief.chance * 100))
    return words.rjust(width - 1) + " ", f"{'ink' if heat > 2 else 'text'} on heat_{heat}"

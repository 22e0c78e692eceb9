"""The table's title bar, and the bar that shows notices over it."""

from textual.reactive import reactive

from ..art.canvas import Canvas
from ..widgets.banner import notice_lines, paint_notice, paint_title
from .piece import Piece


class TopLine(Piece):
    heading = reactive("", init=False)
    #: Short phrases for the right-hand end of the bar, the most important first.
    right_hand_phrases: reactive[tuple[str, ...]] = reactive((), init=False)

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, self.heading, self.right_hand_phrases)


class NoticeBar(Piece):
    message = reactive("", init=False)

    def rows_for(self, width: int) -> int:
        return len(notice_lines(self.message, width))

    def paint(self, canvas: Canvas) -> None:
        paint_notice(canvas, self.message)

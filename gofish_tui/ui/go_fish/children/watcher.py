"""Shows a child who is waiting for a seat their own portrait, beside an hourglass."""

from textual.geometry import Region
from textual.reactive import reactive

from ...art.canvas import Canvas
from ...art.icons import icon
from ...art.portraits import SMALL_FACE, largest_portrait, portrait
from ...table_kit.piece import Piece

_HOURGLASS_GAP = 2


class WaitingChild(Piece):
    face = reactive("diver", init=False)

    def paint(self, canvas: Canvas) -> None:
        paint_waiting_child(canvas, canvas.region, self.face)


def paint_waiting_child(canvas: Canvas, space: Region, face: str) -> None:
    hourglass = icon("hourglass", canvas.look)
    beside = _HOURGLASS_GAP + hourglass.width
    size = largest_portrait(canvas.look, space.width - beside, min(space.height, 8)) or SMALL_FACE
    x = space.x + (space.width - size[0] - beside) // 2
    y = space.y + (space.height - size[1]) // 2
    canvas.put(portrait(face, size), x, y)
    canvas.put(hourglass, x + size[0] + _HOURGLASS_GAP, y + (size[1] - hourglass.height) // 2)

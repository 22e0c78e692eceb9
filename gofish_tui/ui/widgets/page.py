"""A widget that its screen paints."""

from collections.abc import Callable
from typing import TypeAlias

from ..art.canvas import Canvas
from ..art.spans import wrap
from .painted import Painted

MIN_WIDTH, MIN_HEIGHT = 50, 20

Painter: TypeAlias = Callable[[Canvas], None]


class Page(Painted[Painter]):
    def __init__(self) -> None:
        super().__init__("page")
        self._state = lambda canvas: None

    def paint(self, canvas: Canvas, state: Painter) -> None:
        width, height = self.app.size
        if width >= MIN_WIDTH and height >= MIN_HEIGHT:
            state(canvas)
            return
        notice = f"Too small: {width}×{height}. Go Fish needs {MIN_WIDTH}×{MIN_HEIGHT}."
        lines = wrap([(f"{notice} Enlarge the window to carry on.", "text")], canvas.width)
        for row, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
            canvas.centre(row, line)


class Curtain(Page):
    """Takes the place of the cards: before the deal, between players, and at the result."""

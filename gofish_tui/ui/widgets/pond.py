"""The stock, afloat."""

from typing import NamedTuple

from textual.geometry import Region

from ..art import cards
from ..art.canvas import DOUBLE, LIGHT, Canvas
from ..art.water import water
from .painted import Painted


class PondState(NamedTuple):
    stock: int
    may_draw: bool = False
    #: Whether Enter would draw.
    aimed: bool = False


class Pond(Painted[PondState]):
    def paint(self, canvas: Canvas, state: PondState) -> None:
        hovered = state.may_draw and canvas.spot(canvas.region, "draw")
        ink = "aqua" if hovered or state.aimed else "line"
        inside = canvas.box(canvas.region, ink, DOUBLE if state.aimed else LIGHT)
        count = [(str(state.stock) if state.stock else "empty", "aqua bold")]
        canvas.titles(canvas.region, [("Pond", "text bold")], count)
        if state.may_draw:
            canvas.centre(canvas.height - 1, [(" d", "gold bold"), (" draw ", "text")])
        if not state.stock or inside.height < 2:
            water(canvas, inside)
            return
        height = min(inside.height, 7 if inside.height >= 8 else 5)
        width = height + 2
        layers = min(1 + state.stock // 14, max(1, inside.width - width - 1))
        pile = Region(0, 0, width + layers - 1, height)
        pile = pile.translate(
            (inside.x + (inside.width - pile.width) // 2, inside.y + (inside.height - height) // 2)
        )
        water(canvas, inside, -state.stock, around=pile)
        for layer in reversed(range(layers)):
            cards.back(canvas, Region(pile.x + layer, pile.y, width, height))

"""The cards that are left to draw."""

from textual.message import Message
from textual.reactive import reactive

from ...art.canvas import Canvas
from ...art.sea import pond
from ...art.spans import PICKED, first_that_fits
from ...table_kit.piece import Piece


class Pond(Piece):
    DEFAULT_CSS = "Pond { width: 30; height: 5; }"

    stock = reactive(0, init=False)
    #: How many cards it began with.
    full = reactive(38, init=False)
    may_draw = reactive(False, init=False)
    #: Whether Enter would draw.
    picked = reactive(False, init=False)

    class Chosen(Message):
        pass

    def action_draw(self) -> None:
        self.announce(self.Chosen())

    def paint(self, canvas: Canvas) -> None:
        stock = min(self.stock, self.full)  # before the deal, it has the whole deck
        canvas.put(pond(*canvas.size, stock, self.full, canvas.look), 0, 0)
        is_hovered = self.may_draw and canvas.spot(canvas.region, "draw")
        count = f" {stock} in the pond " if stock else " Empty pond "
        words = [(count, PICKED if self.picked or is_hovered else "text bold on panel")]
        how = [("· draw ", "text on panel")]
        if not canvas.look.touch:
            how = [("· d ", "gold bold on panel"), ("draws ", "text on panel")]
        offer = [*words, *how] if self.may_draw else words
        canvas.centre(canvas.height - 1, first_that_fits(canvas.width, offer, words))

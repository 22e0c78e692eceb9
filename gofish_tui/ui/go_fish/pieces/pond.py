"""The widget for the pond, which holds the cards that are left to draw."""

from typing import NamedTuple

from textual.message import Message
from textual.reactive import reactive

from ...art.canvas import Canvas
from ...art.sea import pond
from ...art.spans import PICKED_STYLE, first_that_fits
from ...table_kit.piece import Piece


class PondView(NamedTuple):
    #: How many cards are left to draw.
    cards_left: int = 0
    #: How many cards the pond held after the deal.
    starting_count: int = 38
    may_draw: bool = False
    #: Whether Enter would draw.
    picked: bool = False


class Pond(Piece):
    DEFAULT_CSS = "Pond { width: 30; height: 5; }"

    pond_view = reactive(PondView(), init=False)

    class Chosen(Message):
        pass

    def action_draw(self) -> None:
        self.post_as_sender(self.Chosen())

    def paint(self, canvas: Canvas) -> None:
        stock = self.pond_view
        canvas.put(pond(*canvas.size, stock.cards_left, stock.starting_count, canvas.look), 0, 0)
        is_hovered = stock.may_draw and canvas.add_click_area(canvas.region, "draw")
        count = f" {stock.cards_left} in the pond " if stock.cards_left else " Empty pond "
        words = [(count, PICKED_STYLE if stock.picked or is_hovered else "text bold on panel")]
        how = [("· draw ", "text on panel")]
        if not canvas.look.touch:
            how = [("· d ", "gold bold on panel"), ("draws ", "text on panel")]
        offer = [*words, *how] if stock.may_draw else words
        canvas.draw_centred(canvas.height - 1, first_that_fits(canvas.width, offer, words))

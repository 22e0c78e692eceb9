"""The cards that are left to draw."""

from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import View

from ...art.canvas import Canvas
from ...art.sea import pond
from ...art.spans import PICKED, first_that_fits
from .piece import Piece, PieceMessage


class PondView(NamedTuple):
    stock: int
    #: How many cards it began with.
    full: int
    may_draw: bool
    #: Whether Enter would draw.
    aimed: bool


def pond_view(view: View, may_draw: bool, aimed: bool) -> PondView:
    count = len(view.players)
    full = len(view.rules.deck) - count * view.rules.hand_size(count)
    return PondView(min(view.stock, full), full, may_draw, aimed)


class Pond(Piece[PondView, Region]):
    class Chosen(PieceMessage):
        pass

    def action_draw(self) -> None:
        self.screen.post_message(self.Chosen())

    def paint(self, canvas: Canvas, place: Region, shown: PondView) -> None:
        canvas.put(pond(*place.size, shown.stock, shown.full, canvas.look), *place.offset)
        hovered = shown.may_draw and canvas.spot(place, "draw")
        count = f" {shown.stock} in the pond " if shown.stock else " Empty pond "
        words = [(count, PICKED if shown.aimed or hovered else "text bold on panel")]
        how = [("· draw ", "text on panel")]
        if not canvas.look.touch:
            how = [("· d ", "gold bold on panel"), ("draws ", "text on panel")]
        offer = [*words, *how] if shown.may_draw else words
        canvas.centre(place.bottom - 1, first_that_fits(place.width, offer, words), place)

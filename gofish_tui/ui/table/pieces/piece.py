"""A widget on the table top."""

from typing import Generic, TypeVar, cast

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ...art.canvas import Canvas
from ...widgets.stage import Stage

T = TypeVar("T")
W = TypeVar("W")


class PieceMessage(Message, bubble=False):
    """Posted straight to the screen. Bubbling there would wake three more tasks for each key."""


class Piece(Widget, Generic[T, W], inherit_bindings=False, inherit_css=False):
    """It is given a value to show, and paints that at a place on the table.

    The Line API has no transparency, and a piece has the sea behind it and cards flying over it.
    So the table top puts all the pictures together, and each piece takes its lines from there.
    """

    def __init__(self) -> None:
        super().__init__()
        #: None while it is off the table.
        self.shown: T | None = None
        self._painted: tuple[object, Canvas] | None = None

    def paint(self, canvas: Canvas, place: W, shown: T) -> None:
        raise NotImplementedError

    def paint_on(self, table: Canvas, place: W) -> None:
        """Most beats change few pieces, so each keeps its last picture."""
        if self.shown is None:
            return
        hovered = table.hovered if self._has_spot(table.hovered) else ""
        key = self.shown, place, table.look, hovered
        if self._painted is None or self._painted[0] != key:
            canvas = Canvas(table.width, table.height, table.look, hovered)
            self.paint(canvas, place, self.shown)
            self._painted = key, canvas
        table.include(self._painted[1])

    def render_lines(self, crop: Region) -> list[Strip]:
        return self._stage.render_lines(crop.translate(self.region.offset))

    async def on_click(self, event: events.Click) -> None:
        if self._has_spot(action := self._stage.action_at(event)):
            event.stop()
            await self.app.run_action(action, self)

    @property
    def _stage(self) -> Stage:
        return cast(Stage, self.parent)

    def _has_spot(self, action: str) -> bool:
        spots = self._painted[1].spots if action and self._painted else ()
        return any(action == own for _, own in spots)

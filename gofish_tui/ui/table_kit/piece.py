"""The widgets on a table top, and the containers that put their pictures together.

The Line API has no transparency, but a piece has the sea behind it and cards flying over it. So in
a group, a piece hands its picture up to be laid over the others. Anywhere else it draws itself.
"""

from collections.abc import Mapping
from typing import TypeVar

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_REGION, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ..art.canvas import Canvas
from ..art.picture import Layer
from ..widgets.canvas_widget import CanvasWidget

PieceT = TypeVar("PieceT", bound="Piece")


class Piece(CanvasWidget):
    """A widget that paints itself from its reactives, with its top left corner as the origin."""

    #: A cache for ``layers_in``: the latest picture, an offset, and the layers moved by that
    #: offset.
    _moved: tuple[Canvas, Offset, list[Layer]] | None = None

    @property
    def group(self) -> "PieceGroup | None":
        parent = self.parent
        return parent if isinstance(parent, PieceGroup) else None

    @property
    def is_shown(self) -> bool:
        """Whether this widget is mounted and not hidden."""
        return self.parent is not None and self.display and self.styles.visibility != "hidden"

    def announce(self, message: Message) -> None:
        """Post a message with this widget as its sender.

        Textual stops a message from bubbling past its sender, which would otherwise be whichever
        widget was handling the key or the click.
        """
        self.post_message(message.set_sender(self))

    def layers_in(self, place: Region) -> list[Layer]:
        """Return the layers of this widget's picture, moved to that place in its group."""
        picture = self.picture(place.size)
        offset = place.offset
        if not offset:
            return picture.layers
        if self._moved is None or self._moved[:2] != (picture, offset):
            layers = [Layer(each, x + offset.x, y + offset.y) for each, x, y in picture.layers]
            self._moved = (picture, offset, layers)
        return self._moved[2]

    def schedule_update(self) -> None:
        if group := self.group:
            group.refresh()
        else:
            super().schedule_update()

    def paint_background(self, canvas: Canvas) -> None:
        if self.group is None:  # outside a group, there is no sea behind it
            canvas.fill(canvas.region, "water")

    def render_lines(self, crop: Region) -> list[Strip]:
        if group := self.group:
            return group.render_lines(crop.translate(self.region.offset - group.region.offset))
        return super().render_lines(crop)

    def on_mount(self) -> None:
        self.refresh()

    def on_unmount(self) -> None:
        if group := self.group:
            group.refresh()


class PieceGroup(Piece):
    """A container whose picture is made of those of its mounted, visible children."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        #: The children that were added before ``compose`` ran. None afterwards.
        self._early_children: list[Piece] | None = []
        #: Where Textual last put the children, which decides who gets a click.
        self.laid_out_as: Mapping[Piece, Region] | None = None

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        """Return each child's region, the lowest layer first.

        A child that is left out is not shown.
        """
        return {}

    def add(self, child: PieceT) -> PieceT:
        if self._early_children is None:
            self.mount(child)
        else:
            self._early_children.append(child)
        return child

    def compose(self) -> ComposeResult:
        children = self._early_children or []
        self._early_children = None
        return children

    @property
    def layout(self) -> Layout:
        return _BY_PLACE

    def paint(self, canvas: Canvas) -> None:
        places = self.place_children(canvas.size)
        for child, place in places.items():
            if place and child.is_shown:
                canvas.layers += child.layers_in(place)
        if self.laid_out_as is not None and places != self.laid_out_as and self.children:
            # Textual arranges a widget's children again only when one of them asks.
            self.children[0].refresh(repaint=False, layout=True)


class _ByPlace(Layout):
    """Lays out a group's children by ``place_children``.

    One that has no place gets no size, since hiding it would take away its focus.
    """

    name = "by place"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, PieceGroup)
        places = parent.place_children(size)
        parent.laid_out_as = places
        placed: dict[Widget, Region] = {**dict.fromkeys(children, NULL_REGION)}
        placed.update((child, place) for child, place in places.items() if child in placed)
        orders: dict[Widget, int] = {child: order for order, child in enumerate(places)}
        return [
            WidgetPlacement(place, NULL_OFFSET, NULL_SPACING, child, order=orders.get(child, 0))
            for child, place in placed.items()
        ]


_BY_PLACE = _ByPlace()

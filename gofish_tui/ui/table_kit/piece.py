"""The base classes of the table's widgets (pieces), and of the containers that combine them.

Textual's widgets cannot be transparent, but a piece needs the sea behind it and cards flying over
it. So a piece in a group gives its layers to the group to draw. A piece on its own draws itself.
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
    """A widget that paints itself from its reactive attributes, in its own coordinates."""

    #: The cached result of ``layers_in``: the canvas, the offset, and the layers moved by it.
    _moved_layers_cache: tuple[Canvas, Offset, list[Layer]] | None = None

    @property
    def group(self) -> "PieceGroup | None":
        parent = self.parent
        return parent if isinstance(parent, PieceGroup) else None

    @property
    def is_shown(self) -> bool:
        """Whether this widget is mounted and not hidden."""
        return self.parent is not None and self.display and self.styles.visibility != "hidden"

    def post_as_sender(self, message: Message) -> None:
        """Post a message with this widget as its sender, so that it bubbles up to the screen.

        By default the sender is whichever widget is handling the key or click, and Textual stops a
        message from bubbling past its sender.
        """
        self.post_message(message.set_sender(self))

    def layers_in(self, place: Region) -> list[Layer]:
        """Return this widget's layers, moved to the region that it has within its group."""
        picture = self.picture(place.size)
        offset = place.offset
        if not offset:
            return picture.layers
        if self._moved_layers_cache is None or self._moved_layers_cache[:2] != (picture, offset):
            layers = [Layer(each, x + offset.x, y + offset.y) for each, x, y in picture.layers]
            self._moved_layers_cache = (picture, offset, layers)
        return self._moved_layers_cache[2]

    def schedule_update(self) -> None:
        if group := self.group:
            group.refresh()
        else:
            super().schedule_update()

    def paint_background(self, canvas: Canvas) -> None:
        # A piece in a group draws no background, so that the sea behind it shows.
        if self.group is None:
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
    """A container that draws all its visible children on one canvas."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        #: The children that were added before ``compose`` ran, or None once it has run.
        self._early_children: list[Piece] | None = []
        #: The children's regions in Textual's last layout. These decide which child gets a click.
        self.last_layout_regions: Mapping[Piece, Region] | None = None

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        """Return each child's region, in drawing order. A child that is left out is not shown."""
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
        return _PIECE_GROUP_LAYOUT

    def paint(self, canvas: Canvas) -> None:
        places = self.place_children(canvas.size)
        for child, place in places.items():
            if place and child.is_shown:
                canvas.layers += child.layers_in(place)
        if (
            self.last_layout_regions is not None
            and places != self.last_layout_regions
            and self.children
        ):
            # The regions have changed, and Textual lays them out again only if a child asks it to.
            self.children[0].refresh(repaint=False, layout=True)


class _PieceGroupLayout(Layout):
    """A Textual layout that puts a group's children where ``place_children`` says.

    A child that is left out gets zero size instead of being hidden, since a hidden widget loses the
    focus.
    """

    name = "by place"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, PieceGroup)
        places = parent.place_children(size)
        parent.last_layout_regions = places
        placed: dict[Widget, Region] = {**dict.fromkeys(children, NULL_REGION)}
        placed.update((child, place) for child, place in places.items() if child in placed)
        orders: dict[Widget, int] = {child: order for order, child in enumerate(places)}
        return [
            WidgetPlacement(place, NULL_OFFSET, NULL_SPACING, child, order=orders.get(child, 0))
            for child, place in placed.items()
        ]


_PIECE_GROUP_LAYOUT = _PieceGroupLayout()

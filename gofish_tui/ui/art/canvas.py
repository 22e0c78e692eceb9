"""A drawing surface that holds layers of pictures and the areas that can be clicked."""

from collections.abc import Iterable

from textual.geometry import Region, Size

from ..terminal.cells import Cell
from .look import Look
from .picture import Layer, Picture, compose_layers, from_cells, solid_block, text_picture
from .spans import Spans, clip_spans, first_that_fits, width_of

LIGHT_BORDER = "╭╮╰╯─│"
HEAVY_BORDER = "┏┓┗┛━┃"
DOUBLE_BORDER = "╔╗╚╝═║"
#: The smallest button size for a phone, in cells. This comes to at least 44 pixels in width and
#: height.
MIN_TAP_SIZE = Size(7, 3)


class Canvas:
    """A list of positioned pictures, which is turned into cells only when rows are asked for."""

    def __init__(self, width: int, height: int, look: Look, hovered: str = "") -> None:
        self.width = width
        self.height = height
        self.look = look
        self.hovered = hovered
        self.size = Size(width, height)
        self.region = Region(0, 0, width, height)
        self.layers: list[Layer] = []
        self.click_areas: list[tuple[Region, str]] = []

    def matches(self, size: Size, look: Look) -> bool:
        return self.size == size and self.look == look

    def put(self, picture: Picture, x: int, y: int) -> None:
        self.layers.append(Layer(picture, x, y))

    def add_canvas(self, other: "Canvas") -> None:
        self.layers += other.layers
        self.click_areas += other.click_areas

    def draw_text(self, x: int, y: int, text: str, style: str = "text") -> int:
        return self.draw_spans(x, y, [(text, style)])

    def draw_spans(
        self, x: int, y: int, spans: Spans, width: int | None = None, on: str = ""
    ) -> int:
        """Draw styled text, cut to ``width``, and return the column where it ends.

        Naming the background colour with ``on`` makes the text quicker to draw.
        """
        picture = text_picture(tuple(spans), self.look, on)
        room = self.width - x if width is None else width
        if picture.width > room:
            picture = text_picture(tuple(clip_spans(spans, room)), self.look, on)
        self.put(picture, x, y)
        return x + picture.width

    def draw_centred(self, y: int, spans: Spans, within: Region | None = None) -> None:
        left, _, width, _ = within or self.region
        self.draw_spans(left + max(0, width - width_of(spans)) // 2, y, spans, width)

    def draw_right_aligned(self, end: int, y: int, spans: Spans) -> int:
        """Draw text that ends at column ``end``, and return the column where it starts."""
        start = end - width_of(spans)
        self.draw_spans(start, y, spans)
        return start

    def fill(self, region: Region, background: str) -> None:
        self.put(
            solid_block(max(0, region.width), max(0, region.height), background, self.look),
            *region.offset,
        )

    def panel(self, region: Region, title: str = "", aside: Spans = ()) -> Region:
        """Draw a panel with an optional title row, and return the region left for its text."""
        self.fill(region, "panel")
        if title:
            end = self.draw_spans(region.x + 1, region.y, [(title, "aqua bold")], region.width - 2)
            if not self.look.can_show_pictures:
                self.draw_text(end + 1, region.y, "─" * (region.right - end - 2), "line")
            self.draw_right_aligned(
                region.right - 1, region.y, first_that_fits(region.right - end - 2, aside)
            )
        return region.shrink((bool(title), 1, 0, 1))

    def box(self, region: Region, style: str = "line", edges: str = LIGHT_BORDER) -> Region:
        """Draw a border with a blank inside, and return the region inside it."""
        x, y, width, height = region
        run = edges[4] * (width - 2)
        self.draw_text(x, y, edges[0] + run + edges[1], style)
        for row in range(y + 1, y + height - 1):
            self.draw_text(x, row, edges[5] + " " * (width - 2) + edges[5], style)
        self.draw_text(x, y + height - 1, edges[2] + run + edges[3], style)
        return Region(x + 1, y + 1, max(0, width - 2), max(0, height - 2))

    def add_click_area(self, region: Region, action: str) -> bool:
        """Make a region run an action when clicked, and return whether the mouse is over it."""
        self.click_areas.append((region, action))
        return action == self.hovered

    def is_large_enough_to_press(self, region: Region) -> bool:
        return not self.look.touch or (
            region.width >= MIN_TAP_SIZE.width and region.height >= MIN_TAP_SIZE.height
        )

    def add_click_area_if_large(self, region: Region, action: str) -> None:
        """Add a click area, unless this is a touch screen and the region is too small to tap."""
        if self.is_large_enough_to_press(region):
            self.add_click_area(region, action)

    def button(self, x: int, y: int, spans: Spans, action: str) -> int:
        region = Region(x, y, width_of(spans), 1)
        # One row is too thin to tap, so a touch screen also uses the rows above and below.
        if self.add_click_area(region.grow((1, 0, 1, 0)) if self.look.touch else region, action):
            self.fill(region, "hover")
        return self.draw_spans(x, y, spans)

    def action_at(self, x: int, y: int) -> str:
        return next(
            (act for region, act in reversed(self.click_areas) if region.contains(x, y)), ""
        )

    def flatten(self) -> Picture:
        """Merge all the layers into one picture."""
        return from_cells(list(self.rows(range(self.height)).values()))

    def rows(self, wanted: Iterable[int]) -> dict[int, list[Cell | None]]:
        return compose_layers(self.layers, dict.fromkeys(wanted, (0, self.width)))

"""A grid of cells to draw on, which also knows what each part does when clicked."""

from collections.abc import Iterator
from itertools import compress, groupby, pairwise
from operator import ne
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region

from .look import Look, ascii_cell, style_of
from .spans import Spans, cells, clip_spans, width_of

LIGHT, HEAVY, DOUBLE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║"
#: Unchanged cells between two changes are sent again, up to this many, to save a cursor move.
_GAP = 6


class CanvasRow(NamedTuple):
    cells: list[str]
    inks: list[str]
    grounds: list[str]
    look: Look

    def changes(self, old: "CanvasRow") -> Iterator[tuple[int, int]]:
        """The stretches that differ from an older row of the same width."""
        cells, width = self.cells, len(self.cells)
        differs = map(ne, zip(*self[:3], strict=True), zip(*old[:3], strict=True))
        changed = list(compress(range(width), differs))
        start = changed[0] if changed else 0
        for x, following in pairwise([*changed, width + _GAP]):
            if following - x > _GAP:
                # Whole characters only: half of a wide one cannot be sent.
                yield start - (not cells[start]), x + 1 + (x + 1 < width and not cells[x + 1])
                start = following

    def runs(self, start: int, stop: int) -> Iterator[tuple[str, Style]]:
        """The text between two columns, in runs of one style."""
        look, signs = self.look, self.cells[start:stop]
        if look.ascii:
            signs = [ascii_cell(sign) for sign in signs]
        at = 0
        for roles, run in groupby(
            zip(self.inks[start:stop], self.grounds[start:stop], strict=True)
        ):
            begin, at = at, at + len(list(run))
            yield "".join(signs[begin:at]), style_of(look.theme, look.depth, *roles)


class Canvas:
    def __init__(
        self, width: int, height: int, look: Look, ground: str = "table", hovered: str = ""
    ) -> None:
        self.width, self.height, self.look = width, height, look
        self.region = Region(0, 0, width, height)
        self.cells = [[" "] * width for _ in range(height)]
        self.inks = [["text"] * width for _ in range(height)]
        self.grounds = [[ground] * width for _ in range(height)]
        self.spots: list[tuple[Region, str]] = []
        self._hovered = hovered

    def text(self, x: int, y: int, text: str, ink: str = "text", ground: str = "") -> int:
        """Write, leaving out what falls off the canvas. Returns where the text ends."""
        new = list(text if text.isascii() else cells(text))
        end = x + len(new)
        start, stop = max(x, 0), min(end, self.width)
        if 0 <= y < self.height and start < stop:
            self._put(y, start, new[start - x : stop - x])
            self.inks[y][start:stop] = [ink] * (stop - start)
            if ground:
                self.grounds[y][start:stop] = [ground] * (stop - start)
        return end

    def spans(self, x: int, y: int, spans: Spans, width: int | None = None) -> int:
        for text, style in clip_spans(spans, self.width - x if width is None else width):
            ink, _, ground = style.partition(" on ")
            x = self.text(x, y, text, ink, ground)
        return x

    def centre(self, y: int, spans: Spans, within: Region | None = None) -> None:
        left, _, width, _ = within or self.region
        self.spans(left + max(0, width - width_of(spans)) // 2, y, spans, width)

    def right(self, end: int, y: int, spans: Spans) -> int:
        """Returns where the text starts."""
        start = end - width_of(spans)
        self.spans(start, y, spans)
        return start

    def fill(self, region: Region, ground: str, sign: str = " ", ink: str = "text") -> None:
        for y in region.line_range:
            self.text(region.x, y, sign * region.width, ink, ground)

    def box(
        self, region: Region, ink: str = "line", edges: str = LIGHT, ground: str = ""
    ) -> Region:
        """Draw a frame round a blank inside, and return the inside."""
        x, y, width, height = region
        run = edges[4] * (width - 2)
        self.text(x, y, edges[0] + run + edges[1], ink, ground)
        middle = edges[5] + " " * (width - 2) + edges[5]
        for row in range(y + 1, y + height - 1):
            self.text(x, row, middle, ink, ground)
        self.text(x, y + height - 1, edges[2] + run + edges[3], ink, ground)
        return Region(x + 1, y + 1, max(0, width - 2), max(0, height - 2))

    def titles(self, region: Region, left: Spans, right: Spans = ()) -> None:
        """Set words into the top of a box."""
        gap = (" ", "text")
        end = (
            self.right(region.right - 1, region.y, [gap, *right, gap])
            if right
            else region.right - 1
        )
        self.spans(region.x + 1, region.y, [gap, *clip_spans(left, end - region.x - 3), gap])

    def spot(self, region: Region, action: str) -> bool:
        """Make a region run an action when clicked. True if the mouse is on it now."""
        self.spots.append((region, action))
        return action == self._hovered

    def button(self, x: int, y: int, spans: Spans, action: str) -> int:
        region = Region(x, y, width_of(spans), 1)
        if self.spot(region, action):
            self.fill(region, "hover")
        return self.spans(x, y, spans)

    def action_at(self, x: int, y: int) -> str:
        return next((act for region, act in reversed(self.spots) if region.contains(x, y)), "")

    def with_sprite(self, sprite: "Canvas", x: int, y: int) -> "Canvas":
        """A copy with another canvas laid on top."""
        copy = Canvas(0, 0, self.look)
        copy.width, copy.height, copy.region = self.width, self.height, self.region
        copy.cells, copy.inks, copy.grounds = self.cells[:], self.inks[:], self.grounds[:]
        start, stop = max(x, 0), min(x + sprite.width, self.width)
        for row in range(max(y, 0), min(y + sprite.height, self.height)):
            for layer in (copy.cells, copy.inks, copy.grounds):
                layer[row] = layer[row][:]
            part = slice(start - x, stop - x)
            copy._put(row, start, sprite.cells[row - y][part])
            copy.inks[row][start:stop] = sprite.inks[row - y][part]
            copy.grounds[row][start:stop] = sprite.grounds[row - y][part]
        return copy

    def row(self, y: int) -> "CanvasRow":
        return CanvasRow(self.cells[y], self.inks[y], self.grounds[y], self.look)

    def _put(self, y: int, start: int, new: list[str]) -> None:
        row, stop = self.cells[y], start + len(new)
        # Writing over half of a wide character leaves a space in the other half.
        if not row[start]:
            row[start - 1] = " "
        if stop < self.width and not row[stop]:
            row[stop] = " "
        row[start:stop] = new
        if not new[0]:
            row[start] = " "
        if not new[-1].isascii() and len(cells(new[-1])) == 2:
            row[stop - 1] = " "

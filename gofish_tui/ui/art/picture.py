"""Pictures are immutable rectangles of cells, so all players can share them.

A cell holds two pixels: it is a ``▄`` whose foreground is the lower pixel and whose background is
the upper. ``▀`` is avoided, since many fonts leave a gap above it that would show as a line.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, count, groupby
from operator import attrgetter, is_not
from typing import NamedTuple, TypeAlias

from textual.geometry import Region

from ..terminal.cells import Cell, FunctionCache, cell, split_into_cells
from .look import Look
from .spans import Span

LOWER_HALF_BLOCK = "▄"
#: Rows of 0xRRGGBB colours, with None for a transparent pixel.
Pixels: TypeAlias = Sequence[Sequence[int | None]]
#: Maps a row's number to a range of its columns, as (start, stop).
RowRanges: TypeAlias = dict[int, tuple[int, int]]


#: A run of adjacent cells in a row: its first column, its cells, and whether they are opaque.
_CellRun: TypeAlias = tuple[int, Sequence[Cell], bool]


class Picture:
    __slots__ = ("height", "runs", "wide", "width")

    def __init__(self, runs: Sequence[Sequence[_CellRun]], width: int, wide: bool = False) -> None:
        """``runs`` has one list for each row. ``wide`` is true if any character takes two cells."""
        self.runs = runs
        self.width = width
        self.height = len(runs)
        self.wide = wide


class Layer(NamedTuple):
    picture: Picture
    x: int
    y: int

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, self.picture.width, self.picture.height)


def from_cells(rows: Sequence[Sequence[Cell | None]]) -> Picture:
    wide = any(each and not each.character for row in rows for each in row)
    return Picture(
        [list(_split_into_runs(row)) for row in rows], max(map(len, rows), default=0), wide
    )


def from_pixels(pixels: Pixels) -> Picture:
    rows = [*pixels, [None] * len(pixels[0])] if len(pixels) % 2 else pixels
    return from_cells(
        [list(map(_cell_from_pixels, rows[y], rows[y + 1])) for y in range(0, len(rows), 2)]
    )


@lru_cache(maxsize=2048)
def text_picture(spans: tuple[Span, ...], look: Look, background: str = "") -> Picture:
    """Draw one line of styled text.

    Text with no background, in its style or in ``background``, takes the colour beneath it, which
    is slower to draw.
    """
    runs = list[_CellRun]()
    x = 0
    wide = False
    for text, style in spans:
        letters, opaque = _cells_in_style(style, background, look)
        own = text if text.isascii() else split_into_cells(text)
        runs.append((x, tuple(map(letters.__getitem__, own)), opaque))
        x = x + len(own)
        wide = wide or (own is not text and "" in own)
    return Picture((runs,), x, wide)


@lru_cache(maxsize=256)
def _cells_in_style(
    style: str, default_background: str, look: Look
) -> tuple[FunctionCache[str, Cell], bool]:
    """Return a cache from characters to cells in this style, and whether the style is opaque."""
    text_style, _, background = style.partition(" on ")
    role, _, bold = text_style.partition(" ")
    colours = look.colours
    background = background or default_background
    shades = colours[role], colours[background] if background else None, bool(bold)
    return FunctionCache(lambda character: cell(character, *shades), 256), bool(background)


@lru_cache(maxsize=1024)
def solid_block(width: int, height: int, background: str, look: Look) -> Picture:
    colour = look.colours[background]
    return Picture([[(0, [cell(" ", colour, colour, False)] * width, True)]] * height, width)


def compose_layers(layers: Iterable[Layer], parts: RowRanges) -> dict[int, list[Cell | None]]:
    """Merge the layers, with the last on top, and return the cells in these row ranges."""
    rows: dict[int, list[Cell | None]] = {y: [None] * (b - a) for y, (a, b) in parts.items()}
    wide = False
    highest = min(parts, default=0)
    lowest = max(parts, default=-1)
    leftmost = min((start for start, _ in parts.values()), default=0)
    rightmost = max((stop for _, stop in parts.values()), default=0)
    over = _OVERLAY_CACHE.__getitem__
    for picture, left, top in layers:
        if top > lowest or top + picture.height <= highest:
            continue
        right = left + picture.width
        if left >= rightmost or right <= leftmost:
            continue
        for y, runs in enumerate(picture.runs, top):
            if y not in parts:
                continue
            first, end = parts[y]
            if left >= end or right <= first:
                continue
            wide |= picture.wide
            row = rows[y]
            is_cut = left < first or right > end
            for start, cells, opaque in runs:
                x = left + start - first
                if is_cut:
                    cells = cells[0 if x > 0 else -x : end - first - x if x < end - first else 0]
                    x = x if x > 0 else 0
                stop = x + len(cells)
                row[x:stop] = cells if opaque else map(over, zip(cells, row[x:stop], strict=True))
    return {y: _without_half_characters(row) for y, row in rows.items()} if wide else rows


def changed_row_ranges(old: Sequence[Layer], new: Sequence[Layer], within: Region) -> RowRanges:
    """Return the row ranges in which two lists of layers may look different."""
    parts: dict[int, tuple[int, int]] = {}
    # Skip the bottom layers that both lists share. In an animation, that is nearly all of them.
    same = next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))
    changed = set(old[same:]).symmetric_difference(new[same:])
    for picture, left, top in changed:
        start = left
        stop = left + picture.width
        for y in range(top, top + picture.height):
            first, end = parts.get(y, (start, stop))
            parts[y] = start if start < first else first, stop if stop > end else end
    # If any picture has double-width characters, redraw whole rows, so that none is cut in half.
    whole = any(map(attrgetter("picture.wide"), chain(changed, new)))
    return {
        y: (0, within.width) if whole else (max(0, start), min(within.width, stop))
        for y, (start, stop) in parts.items()
        if 0 <= y < within.height and start < within.width and stop > max(0, start)
    }


def _split_into_runs(row: Sequence[Cell | None]) -> Iterable[_CellRun]:
    x = 0
    for opaque, run in groupby(
        row, lambda each: each and None not in (each.foreground, each.background)
    ):
        cells = list(run)
        if opaque is not None:
            yield x, [each for each in cells if each], bool(opaque)
        x += len(cells)


@lru_cache(maxsize=16384)
def _cell_from_pixels(upper: int | None, lower: int | None) -> Cell | None:
    if upper == lower:
        return None if upper is None else cell(" ", upper, upper, False)
    return cell(LOWER_HALF_BLOCK, lower, upper, False)


def _overlay_cell(pair: tuple[Cell, Cell | None]) -> Cell | None:
    top, under = pair
    if under is None:
        return top
    lower = under.foreground if under.character == LOWER_HALF_BLOCK else under.background
    if top.character != LOWER_HALF_BLOCK:
        return cell(
            top.character,
            top.foreground,
            lower if under.background is None else under.background,
            top.bold,
        )
    return _cell_from_pixels(
        under.background if top.background is None else top.background,
        lower if top.foreground is None else top.foreground,
    )


_OVERLAY_CACHE = FunctionCache(_overlay_cell, 16384)


def _without_half_characters(row: list[Cell | None]) -> list[Cell | None]:
    """Replace with a space each wide character whose other half has been covered."""
    for x, own in enumerate(row):
        if own is None:
            continue
        before = row[x - 1] if x else None
        after = row[x + 1] if x + 1 < len(row) else None
        orphan = not own.character and not (before and len(split_into_cells(before.character)) == 2)
        if orphan or (
            len(split_into_cells(own.character)) == 2 and not (after and not after.character)
        ):
            row[x] = cell(" ", own.foreground, own.background, own.bold)
    return row

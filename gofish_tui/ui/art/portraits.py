"""The faces of bots and people."""

from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from .look import Look
from .picture import Picture, Pixels, from_pixels
from .sprites import blank_grid, enlarged, mirrored, sprite

Mood: TypeAlias = Literal["calm", "glad", "glum", "shocked"]

#: The portrait sizes, as (width, height) in cells.
SMALL_FACE = (10, 4)
LARGE_FACE = (20, 8)
HUGE_FACE = (40, 16)


def largest_portrait(look: Look, width: int, height: int) -> tuple[int, int] | None:
    """Return the largest portrait size that fits, or None if none fits or pictures are off."""
    sizes = (HUGE_FACE, LARGE_FACE, SMALL_FACE) if look.can_show_pictures else ()
    return next((size for size in sizes if size[0] <= width and size[1] <= height), None)


@lru_cache(maxsize=16)
def empty_seat(size: tuple[int, int], look: Look) -> Picture:
    """Draw the bubble that is shown in place of a portrait at an empty seat."""
    (width, rows) = size
    colour = look.colours["ripple"]
    grid = blank_grid(width, rows * 2)
    radius = rows - 0.5
    for y, row in enumerate(grid):
        for x in range(width):
            place = complex(x + 0.5 - width / 2, y + 0.5 - rows)
            shine = abs(place + complex(0.4, 0.4) * radius) < rows / 5
            row[x] = colour if abs(abs(place) - radius) < 0.5 or shine else None
    return from_pixels(grid)


@lru_cache(maxsize=512)
def portrait(
    face: str, size: tuple[int, int], mood: Mood = "calm", *, looks_left: bool = False
) -> Picture:
    """Draw a face, which looks to the right unless ``looks_left`` is set."""
    pixels = portrait_pixels(face, size, mood)
    return from_pixels(mirrored(pixels) if looks_left else pixels)


def portrait_pixels(face: str, size: tuple[int, int], mood: Mood) -> Pixels:
    section = "small" if size == SMALL_FACE else "large"
    pixels = sprite(f"portraits/{face}", section, get_args(Mood).index(mood))
    return enlarged(pixels, 2) if size == HUGE_FACE else pixels

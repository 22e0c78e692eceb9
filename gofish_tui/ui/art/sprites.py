"""Loads sprites, which are stored as small text grids with a palette.

A file has a comment line, then palette lines of ``letter number`` using xterm's 256 colours, then
sections headed ``[name]``. A section holds grids side by side, separated by a space. ``.`` is a
transparent pixel, and ``#`` is a pixel in the colour that the caller passes as ``tint``.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from ..terminal.depth import XTERM_COLOURS
from .picture import Pixels

PixelGrid: TypeAlias = list[list[int | None]]

ART_FOLDER = Path(__file__).parent


@cache
def _read_sprite_file(name: str) -> tuple[dict[str, int], dict[str, list[list[str]]]]:
    palette: dict[str, int] = {}
    sections: dict[str, list[list[str]]] = {}
    rows: list[list[str]] | None = None
    for line in filter(None, (ART_FOLDER / f"{name}.txt").read_text("utf-8").splitlines()[1:]):
        if line.startswith("["):
            rows = sections[line.strip("[]")] = []
        elif rows is None:
            letter, number = line.split()
            palette[letter] = XTERM_COLOURS[int(number)]
        else:
            rows.append(line.split())
    return palette, sections


@lru_cache(maxsize=1024)
def sprite(name: str, section: str, index: int = 0, tint: int = 0) -> Pixels:
    palette, sections = _read_sprite_file(name)
    colours = {**palette, "#": tint}
    return [[colours.get(letter) for letter in row[index]] for row in sections[section]]


def blank_grid(width: int, height: int, colour: int | None = None) -> PixelGrid:
    return [[colour] * width for _ in range(height)]


def stamp(grid: PixelGrid, pixels: Pixels, left: int, top: int) -> None:
    """Draw pixels on a grid, leaving out what falls off it."""
    for y, row in enumerate(pixels, top):
        if 0 <= y < len(grid):
            line = grid[y]
            for x, colour in enumerate(row, left):
                if colour is not None and 0 <= x < len(line):
                    line[x] = colour


def mirrored(pixels: Pixels) -> Pixels:
    return [row[::-1] for row in pixels]


def enlarged(pixels: Pixels, times: int) -> Pixels:
    return [[each for each in row for _ in range(times)] for row in pixels for _ in range(times)]


def mix_colours(one: int, other: int, part: float) -> int:
    """Blend two colours. ``part`` runs from 0 for the first colour to 1 for the second."""
    return sum(
        round((one >> shift & 255) * (1 - part) + (other >> shift & 255) * part) << shift
        for shift in (0, 8, 16)
    )

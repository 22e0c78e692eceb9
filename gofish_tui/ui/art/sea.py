"""The water, the sea bed and the pond. The same size always gives the same picture."""

from functools import lru_cache
from math import hypot, sin
from random import Random

from textual.geometry import Region

from ..terminal.depth import Depth
from .canvas import Canvas
from .cards import back_pixels, backs
from .look import Look
from .picture import Picture, from_pixels, plate
from .sprites import Grid, blank, mirrored, mix, sprite, stamp

_SCENERY = "sprites/scenery"
#: From the edge inward.
_PLANTS = (
    ("kelp tall", "coral fan", "kelp short", "rock", "anemone", "grass", "starfish"),
    ("kelp", "coral branch", "kelp tall", "chest", "coral small", "grass", "shell"),
)
_SWIMMERS = ("shoal", "turtle", "fish", "jellyfish", "whale", "fish small", "fish small")


@lru_cache(maxsize=48)
def sea(width: int, height: int, floor: int, look: Look, clear: tuple[Region, ...] = ()) -> Picture:
    """``floor`` rows at the bottom are sand. Nothing grows or swims in the ``clear`` regions."""
    if not look.pictures:
        return plate(width, height, "water", look)
    grid = _water(width, height * 2, look)
    bed = (height - floor) * 2
    for x in range(width):
        crest = bed - 1 - round(0.9 + 0.9 * sin(x / 5) * sin(x / 13 + 1))
        stamp(grid, blank(1, bed - crest, look.colours["dune"]), x, crest)
    grid[bed:] = blank(width, floor * 2, look.colours["sand"])
    taken = [Region(x, y * 2, across, down * 2) for x, y, across, down in clear]
    _plant(grid, bed, taken)
    _swim(grid, bed, taken, look)
    return from_pixels(grid)


def _water(width: int, height: int, look: Look) -> Grid:
    colours = look.colours
    top, bottom, light = colours["water"], colours["deep"], colours["ray"]
    grid: Grid = []
    for y in range(height):
        if look.depth is Depth.TRUE:
            # A shade for each row of cells, so that open water is spaces and not half blocks.
            depth = y // 2 * 2 / height
            shade = mix(top, bottom, depth)
            lit = mix(shade, light, max(0.0, 0.55 - depth))
            grid.append([lit if (x + y // 2 * 2) % 46 % 29 < 7 else shade for x in range(width)])
        else:
            swell = [0.56 * height + 1.6 * sin(x / 6) + 1.2 * sin(x / 15) for x in range(width)]
            grid.append([top if y < edge or edge + 2 <= y < edge + 3 else bottom for edge in swell])
    return grid


def _plant(grid: Grid, bed: int, taken: list[Region]) -> None:
    width = len(grid[0])
    for side, names in enumerate(_PLANTS):
        along = 1
        for name in names:
            pixels = sprite(_SCENERY, name)
            across, tall = len(pixels[0]), len(pixels)
            place = Region(width - along - across if side else along, bed - tall, across, tall)
            if along + across < width / 5 + 2 and not any(map(place.overlaps, taken)):
                stamp(grid, pixels, place.x, place.y)
                taken.append(place)
                along += across + width // 90


def _swim(grid: Grid, bed: int, taken: list[Region], look: Look) -> None:
    width, rng = len(grid[0]), Random(len(grid[0]))
    for name in _SWIMMERS[: 2 + width * bed // 1500]:
        pixels = sprite(_SCENERY, name, 0, look.colours["swimmer"])
        across, tall = len(pixels[0]), len(pixels)
        for _ in range(30):
            x, y = rng.randrange(width) - across // 2, rng.randrange(max(1, bed * 3 // 4 - tall))
            place = Region(x, y + 2, across, tall)
            if not any(map(place.grow((1, 2, 1, 2)).overlaps, taken)):
                stamp(grid, mirrored(pixels) if x < width / 2 else pixels, place.x, place.y)
                taken.append(place)
                break


@lru_cache(maxsize=512)
def pond(width: int, height: int, stock: int, full: int, look: Look) -> Picture:
    """With its cards afloat. ``full`` is how many it began with."""
    if not look.pictures:
        canvas = Canvas(width, height, look)
        canvas.put(fan := backs(-(-stock // 3), 5, min(height, 3), width - 2, look), 0, 0)
        canvas.layers[0] = canvas.layers[0]._replace(
            x=(width - fan.width) // 2, y=(height - fan.height) // 2
        )
        if not stock:
            canvas.centre(height // 2, [("~ ~ ~ ~", "line")])
        return canvas.flatten()
    grid = [row[:] for row in _basin(width, height * 2, look)]
    size = (4, 5) if height < 8 else (5, 7) if height < 17 else (7, 10)
    places = _floating(width, height * 2, size)
    # Each stands for one card where there is room, and otherwise for an equal share.
    shown = min(stock, -(-stock * len(places) // max(1, full)))
    for x, y in sorted(places[:shown], key=lambda place: place[::-1]):
        stamp(grid, blank(size[0], size[1], look.colours["pond_deep"]), x + 1, y + 1)
        stamp(grid, back_pixels(*size, look), x, y)
    if not stock and height > 3:
        fish = sprite(_SCENERY, "fish small", 0, look.colours["ripple"])
        stamp(grid, fish, (width - len(fish[0])) // 2, height - len(fish) // 2)
    return from_pixels(grid)


@lru_cache(maxsize=32)
def _basin(width: int, height: int, look: Look) -> Grid:
    colours, grid = look.colours, blank(width, height)
    across, down = width / 2, height / 2
    for y in range(height):
        for x in range(width):
            dx, dy = x + 0.5 - across, y + 0.5 - down
            inner = hypot(dx / (across - 2), dy / (down - 1))
            if inner <= 1:
                glint = (x + y * 7) % 23 < 2 and y % 3 == 0
                shaded = hypot(dx / (across - 2), (dy - 1.5) / (down - 1)) > 1
                grid[y][x] = colours["pond_deep" if shaded else "ripple" if glint else "pond"]
            elif hypot(dx / across, dy / down) <= 1.02:
                grid[y][x] = colours["rim_dark" if (x // 2 + y) % 4 == 0 else "rim"]
    return grid


@lru_cache(maxsize=32)
def _floating(width: int, height: int, size: tuple[int, int]) -> list[tuple[int, int]]:
    """Where cards lie, the middle first, so that the pond empties from its edges."""
    rng, (across, tall) = Random(width), size
    reach = max(1, width / 2 - 1.5 - across * 0.7), max(2.6, height / 2 - 1 - tall * 0.55)
    places = []
    for row in range(-3, 4):
        for column in range(-12, 13):
            dx, dy = (
                (column + row % 2 / 2) * (across + 1),
                row * tall * 0.7 + rng.choice((-1, 0, 1)),
            )
            if (distance := hypot(dx / reach[0], dy / reach[1])) <= 1:
                x, y = round((width - across) / 2 + dx), round((height - tall) / 2 + dy)
                places.append((distance + rng.random() / 3, x, y))
    return [(x, y) for _, x, y in sorted(places)] or [((width - across) // 2, (height - tall) // 2)]

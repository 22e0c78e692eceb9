"""The water, the sea bed and the pond. The same size always gives the same picture."""

from functools import lru_cache
from math import hypot, sin
from random import Random

from textual.geometry import Region

from ..terminal.depth import ColourDepth
from .canvas import Canvas
from .cards import card_back, fan_of_backs
from .look import Look
from .picture import Picture, from_pixels, solid_block
from .sprites import PixelGrid, blank_grid, mirrored, mix_colours, sprite, stamp

_SCENERY_SPRITE_FILE = "sprites/scenery"
#: The plants for the left and right sides, each listed from the screen's edge inward.
_PLANT_SPRITES = (
    ("kelp tall", "coral fan", "kelp short", "rock", "anemone", "grass", "starfish"),
    ("kelp", "coral branch", "kelp tall", "chest", "coral small", "grass", "shell"),
)
_SWIMMER_SPRITES = ("shoal", "turtle", "fish", "jellyfish", "whale", "fish small", "fish small")


@lru_cache(maxsize=48)
def sea(width: int, height: int, floor: int, look: Look, clear: tuple[Region, ...] = ()) -> Picture:
    """Draw the sea.

    ``floor`` is the number of rows of sand, and ``clear`` lists the regions to keep free of
    scenery.
    """
    if not look.can_show_pictures:
        return solid_block(width, height, "water", look)
    grid = _draw_water(width, height * 2, look)
    bed = (height - floor) * 2
    for x in range(width):
        crest = bed - 2 - round(0.9 + 0.9 * sin(x / 5) * sin(x / 13 + 1))
        stamp(grid, blank_grid(1, bed - crest, look.colours["dune_dark"]), x, crest)
        stamp(grid, blank_grid(1, 1 + (x % 7 < 4), look.colours["dune"]), x, crest)
    grid[bed:] = blank_grid(width, floor * 2, look.colours["sand"])
    taken = [Region(x, y * 2, across, down * 2) for x, y, across, down in clear]
    _add_plants(grid, bed, taken)
    _add_swimmers(grid, bed, taken, look)
    return from_pixels(grid)


def _draw_water(width: int, height: int, look: Look) -> PixelGrid:
    colours = look.colours
    top = colours["water"]
    bottom = colours["deep"]
    light = colours["ray"]
    grid: PixelGrid = []
    for y in range(0, height, 2):
        # Give a cell's two pixels the same shade, so that it is sent as a space, not a half block.
        depth = y / height
        if look.depth is ColourDepth.TRUE:
            shade = mix_colours(top, bottom, depth)
            lit = mix_colours(shade, light, max(0.0, 0.55 - depth))
            beam = 7.0
        else:  # without true colour the sun's rays cannot fade, so they narrow instead
            shade = top
            lit = light
            beam = 7 - 16 * depth
        row: list[int | None] = [lit if (x + y) % 46 % 29 < beam else shade for x in range(width)]
        grid += row, row.copy()
    return grid


def _add_plants(grid: PixelGrid, bed: int, taken: list[Region]) -> None:
    width = len(grid[0])
    for side, names in enumerate(_PLANT_SPRITES):
        along = 1
        for name in names:
            pixels = sprite(_SCENERY_SPRITE_FILE, name)
            across = len(pixels[0])
            tall = len(pixels)
            place = Region(width - along - across if side else along, bed - tall, across, tall)
            if along + across < width / 5 + 2 and not any(map(place.overlaps, taken)):
                stamp(grid, pixels, place.x, place.y)
                taken.append(place)
                along += across + width // 90


def _add_swimmers(grid: PixelGrid, bed: int, taken: list[Region], look: Look) -> None:
    width = len(grid[0])
    rng = Random(len(grid[0]))
    for name in _SWIMMER_SPRITES[: 2 + width * bed // 1500]:
        pixels = sprite(_SCENERY_SPRITE_FILE, name, 0, look.colours["swimmer"])
        across = len(pixels[0])
        tall = len(pixels)
        for _ in range(30):
            x = rng.randrange(width) - across // 2
            y = rng.randrange(max(1, bed * 3 // 4 - tall))
            place = Region(x, y + 2, across, tall)
            if not any(map(place.grow((1, 2, 1, 2)).overlaps, taken)):
                stamp(grid, mirrored(pixels) if x < width / 2 else pixels, place.x, place.y)
                taken.append(place)
                break


@lru_cache(maxsize=512)
def pond(width: int, height: int, stock: int, full: int, look: Look) -> Picture:
    """Draw the pond.

    ``stock`` is how many cards it holds now, and ``full`` how many it began with.
    """
    canvas = Canvas(width, height, look)
    if look.can_show_pictures:
        canvas.put(_empty_pond(width, height, look), 0, 0)
    else:
        fan = fan_of_backs(
            count=-(-stock // 3), width=5, height=min(height, 3), room=width - 2, look=look
        )
        canvas.put(fan, (width - fan.width) // 2, (height - fan.height) // 2)
    size = (3, 2) if height < 10 else (5, 3) if height < 19 else (7, 5) if height > 23 else (7, 4)
    places = _card_positions(width, height, size) if look.can_show_pictures else []
    # If the pond has no room to show every card, show a proportion of them.
    for x, y, dark in sorted(places[: min(stock, -(-stock * len(places) // max(1, full)))]):
        canvas.put(card_back(*size, look, dark=dark), x, y)
    if not stock:
        canvas.draw_centred(
            (height - 1) // 2, [("><>", "ripple bold" if look.can_show_pictures else "line")]
        )
    return canvas.flatten()


@lru_cache(maxsize=32)
def _empty_pond(width: int, rows: int, look: Look) -> Picture:
    height = rows * 2
    colours = look.colours
    grid = blank_grid(width, height)
    across = width / 2
    down = height / 2
    for y in range(height):
        for x in range(width):
            dx = x + 0.5 - across
            dy = y + 0.5 - down
            inner = hypot(dx / (across - 2), dy / (down - 1))
            if inner <= 1:
                glint = (x + y * y * 5) % 31 < 3 and y % 3 == 0
                shaded = hypot(dx / (across - 2), (dy - 1.5) / (down - 1)) > 1
                grid[y][x] = colours["pond_deep" if shaded else "ripple" if glint else "pond"]
            elif hypot(dx / across, dy / down) <= 1.02:
                grid[y][x] = colours["rim_dark" if dy > down * 0.62 else "rim"]
    return from_pixels(grid)


@lru_cache(maxsize=32)
def _card_positions(width: int, height: int, size: tuple[int, int]) -> list[tuple[int, int, bool]]:
    """Return the cards' positions, the most central first, so the pond empties from its edges."""
    rng = Random(width)
    (across, tall) = size
    if height < 8:  # a short pond has one row of cards, staggered up and down
        count = max(1, (width - 5) // (across + 1))
        left = (width - count * (across + 1) + 1) // 2
        top = (height - tall - 1) // 2
        order = sorted(range(count), key=lambda nth: abs(2 * nth + 1 - count))
        return [(left + n * (across + 1), top + (n % 2 and height > 4), n % 2 == 1) for n in order]

    def distance_from_centre(x: float, y: float) -> float:
        return hypot((x - width / 2) / (width / 2 - 1), (y - height / 2) / (height / 2))

    candidates = [
        Region(x, y, across, tall)
        for x in range(width - across)
        for y in range(1, height - tall)
        if all(
            distance_from_centre(x + dx, y + dy) < 0.97
            for dx in (0, across)
            for dy in (0.4, tall - 0.4)
        )
    ]
    candidates.sort(
        key=lambda candidate: distance_from_centre(*candidate.center) + rng.random() / 12
    )
    places: list[Region] = []
    for candidate in candidates:
        if not any(map(candidate.grow((0, 1, 0, 1)).overlaps, places)):
            places.append(candidate)
    return [(x, y, (y // tall) % 2 == 0) for x, y, _, _ in places]

"""The game's logo, and a few other words in large pixel letters."""

from functools import cache, lru_cache

from .canvas import Canvas
from .look import Look
from .picture import Picture, from_pixels
from .sprites import sprite

_PLAIN_LOGO = (
    (" ###   ### ", "#### ###  ### #  #"),
    ("#     #   #", "#     #  #    #  #"),
    ("#  ## #   #", "###   #   ##  ####"),
    ("#   # #   #", "#     #     # #  #"),
    (" ###   ### ", "#    ### ###  #  #"),
)


@cache
def large_word(name: str) -> Picture:
    return from_pixels(sprite("sprites/banners", name))


@lru_cache(maxsize=64)
def logo(width: int, height: int, look: Look) -> Picture:
    """Return the largest version of the logo that fits this size."""
    for size in ("large", "medium", "small") if look.can_show_pictures else ():
        pixels = sprite("sprites/title", size)
        if len(pixels[0]) <= width and len(pixels) <= height * 2:
            return from_pixels(pixels)
    if height < len(_PLAIN_LOGO):
        canvas = Canvas(13, min(height, 1), look)
        canvas.draw_spans(0, 0, [("G O  ", "aqua bold"), (" F I S H", "gold bold")])
        return canvas.flatten()
    scale = 2 if width >= 66 else 1
    canvas = Canvas(32 * scale, len(_PLAIN_LOGO), look)
    for y, words in enumerate(_PLAIN_LOGO):
        go, fish = (word.replace(" ", " " * scale).replace("#", "█" * scale) for word in words)
        canvas.draw_spans(0, y, [(go, "aqua"), (" " * 3 * scale + fish, "gold")])
    return canvas.flatten()

"""Icons, for players who cannot read."""

from functools import lru_cache

from .look import Look
from .picture import Picture, from_pixels
from .sprites import sprite


@lru_cache(maxsize=128)
def icon(name: str, look: Look, role: str = "text") -> Picture:
    """Return the named icon. Its tintable pixels are drawn in the palette colour named ``role``."""
    pixels = sprite("sprites/icons", name, tint=look.colours[role])
    return from_pixels(pixels)


@lru_cache(maxsize=4)
def crown(size: str) -> Picture:
    return from_pixels(sprite("sprites/crown", size))

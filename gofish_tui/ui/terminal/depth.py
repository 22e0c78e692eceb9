"""Detects how many colours a terminal has, and finds its nearest colour to any other."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache


class ColourDepth(IntEnum):
    TRUE = 0
    EIGHT_BIT = 1
    SIXTEEN = 2
    NONE = 3


_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_COLOUR_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
#: xterm's 256 colours, as 0xRRGGBB. The first sixteen vary from one terminal to another.
XTERM_COLOURS = (
    *(0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5),
    *(0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF),
    *(
        red << 16 | green << 8 | blue
        for red in _COLOUR_CUBE_LEVELS
        for green in _COLOUR_CUBE_LEVELS
        for blue in _COLOUR_CUBE_LEVELS
    ),
    *(0x010101 * grey for grey in range(8, 248, 10)),
)
#: The palette number of each colour that is the same on every terminal.
PALETTE_NUMBER_BY_COLOUR = {XTERM_COLOURS[number]: number for number in range(16, 256)}


def detect_colour_depth(environment: Mapping[str, str]) -> ColourDepth:
    """Return the colour depth of the player's terminal, from its environment variables.

    On a server, pass the client's variables.
    """
    term = environment.get("TERM", "").lower()
    is_dec = term.startswith("vt") and term[2:3].isdigit() and "color" not in term
    if environment.get("NO_COLOR") or is_dec or term.endswith(("-m", "-mono")):
        return ColourDepth.NONE
    if term.startswith("screen") and "TMUX" not in environment:
        # GNU screen inherits COLORTERM from the outer terminal, but garbles true colour itself.
        return (
            ColourDepth.EIGHT_BIT
            if "256" in term or "COLORTERM" in environment
            else ColourDepth.SIXTEEN
        )
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ColourDepth.TRUE
    if "WT_SESSION" in environment or any(name in term for name in _TRUE_COLOUR_TERMS):
        return ColourDepth.TRUE
    return ColourDepth.EIGHT_BIT if "256" in term or not term else ColourDepth.SIXTEEN


def rgb_channels(colour: int) -> tuple[int, int, int]:
    """Split a colour into its red, green and blue."""
    return colour >> 16, colour >> 8 & 255, colour & 255


@lru_cache(maxsize=1024)
def nearest_palette_number(colour: int, depth: ColourDepth) -> int:
    """Return the number of the palette colour that is nearest to this one."""
    if depth is not ColourDepth.SIXTEEN and colour in PALETTE_NUMBER_BY_COLOUR:
        return PALETTE_NUMBER_BY_COLOUR[colour]

    def distance(number: int) -> int:
        pairs = zip(rgb_channels(colour), rgb_channels(XTERM_COLOURS[number]), strict=True)
        return sum((one - other) ** 2 for one, other in pairs)

    return min(range(16) if depth is ColourDepth.SIXTEEN else range(16, 256), key=distance)

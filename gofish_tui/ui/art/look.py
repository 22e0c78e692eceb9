"""One player's display options, and the colours that follow from them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from textual.theme import Theme

from ..terminal.depth import XTERM_COLOURS, ColourDepth
from .palettes import BACKGROUND_ROLES, PALETTES, REVERSE_VIDEO_ROLES


class Look(NamedTuple):
    """The display options that drawing depends on. It is part of every picture's cache key."""

    theme: str = "dark"
    depth: ColourDepth = ColourDepth.TRUE
    four_colour: bool = False
    ascii: bool = False
    #: Whether this is a touch screen, where buttons must be large.
    touch: bool = False

    @property
    def can_show_pictures(self) -> bool:
        """Whether pixel art can be shown, which needs 256 colours and Unicode."""
        return self.depth <= ColourDepth.EIGHT_BIT and not self.ascii

    @property
    def colours(self) -> Mapping[str, int]:
        return _palette_colours(self.theme, self.depth)

    def suit_style(self, suit: str) -> str:
        if self.four_colour and suit in "CD":
            return "green" if suit == "C" else "blue"
        return "red" if suit in "DHR" else "ink"


@cache
def _palette_colours(theme: str, depth: ColourDepth) -> dict[str, int]:
    # On a terminal with no colour, make each role black or white, since all that matters is whether
    # a background is dark or light.
    if depth is ColourDepth.NONE:
        dark = {*BACKGROUND_ROLES, "back", "back_dark", "pond"} - REVERSE_VIDEO_ROLES
        return {role: 0 if role in dark else 0xFFFFFF for role in PALETTES[theme]}
    return {
        role: XTERM_COLOURS[sixteen] if depth is ColourDepth.SIXTEEN else
        true if true is not None and depth is ColourDepth.TRUE else XTERM_COLOURS[eight_bit]
        for role, (true, eight_bit, sixteen) in PALETTES[theme].items()
    }  # fmt: skip


@cache
def textual_theme(theme: str, depth: ColourDepth) -> Theme:
    """Build a Textual theme that has each palette colour as a CSS ``$variable``."""
    name = f"{theme}-{depth.name.lower().replace('_', '-')}"
    roles = {
        role.replace("_", "-"): f"#{rgb:06x}"
        for role, rgb in _palette_colours(theme, depth).items()
    }
    return Theme(
        name,
        primary=roles["aqua"],
        foreground=roles["text"],
        background=roles["panel"],
        dark=theme != "light",
        variables={**roles, "theme-name": name},
    )

"""Each theme's colours, named by their role, such as "panel" or "gold".

Every role gives a true colour, a number in the 256-colour palette and a number in the 16-colour
palette, because automatic conversion turns deep water black and makes gold unreadable. A true
colour of None means to use the 256-colour number, which takes fewer bytes to send.
"""

from typing import TypeAlias

ColourAtEachDepth: TypeAlias = tuple[int | None, int, int]

_DARK_PALETTE: dict[str, ColourAtEachDepth] = {
    # Backgrounds for text
    "water": (0x0B5674, 24, 0),
    "deep": (0x06263F, 24, 0),
    "sand": (0x0A1D30, 234, 0),
    "bar": (0x04121D, 233, 0),
    "panel": (0x061C2E, 234, 0),
    "plate": (0x083350, 17, 0),
    "ours": (0x0C4A2E, 22, 0),
    "theirs": (0x4E1C2C, 52, 0),
    "field": (0x1B4660, 238, 4),
    "select": (0x17567A, 25, 4),
    "hover": (0x103A53, 237, 4),
    "chip": (None, 221, 11),
    "pick": (None, 87, 14),
    "alarm": (None, 217, 11),
    "bubble": (None, 231, 15),
    "card": (None, 231, 15),
    "card_dim": (None, 109, 7),
    "card_dim_fresh": (None, 151, 7),
    "card_fresh": (None, 194, 15),
    "card_bonus": (None, 229, 15),
    "card_dead": (None, 252, 7),
    "heat_1": (0x10384A, 237, 0),
    "heat_2": (0x12585A, 23, 4),
    "heat_3": (None, 73, 6),
    "heat_4": (None, 115, 14),
    "heat_5": (None, 157, 10),
    # Text colours
    "text": (None, 231, 15),
    "soft": (0xAFD7FF, 189, 7),
    "gold": (None, 221, 11),
    "aqua": (None, 123, 14),
    "good": (None, 157, 10),
    "bad": (None, 224, 11),
    # Text colours for light backgrounds, such as cards and speech bubbles
    "ink": (None, 234, 0),
    "red": (None, 124, 1),
    "blue": (None, 20, 4),
    "green": (None, 22, 5),
    # Decorative colours, which never carry information by themselves
    "line": (0x33698A, 31, 6),
    "edge": (None, 248, 8),
    "beneath": (None, 253, 15),
    "back": (0xD8434F, 161, 4),
    "back_dark": (0xAE2B45, 125, 4),
    "pattern": (None, 230, 14),
    "glow": (None, 220, 11),
    "ray": (0x14708C, 25, 0),
    "swimmer": (0x14688A, 31, 6),
    "dune": (0xC9AC74, 222, 0),
    "dune_dark": (0x7C6B52, 137, 0),
    "pond": (0x1492B0, 37, 4),
    "pond_deep": (0x0F7C9E, 31, 4),
    "ripple": (0x63D0DC, 80, 6),
    "rim": (0xD9C08A, 180, 6),
    "rim_dark": (0x9C8258, 137, 6),
    "ahead": (None, 78, 10),
    "behind": (None, 210, 9),
}

_LIGHT_PALETTE = _DARK_PALETTE | {
    "water": (0xC9F0F8, 153, 15),
    "deep": (0x93D3EA, 153, 15),
    "sand": (0xF3E3B8, 223, 15),
    "bar": (0xEAF7FB, 255, 7),
    "panel": (0xF6FCFE, 231, 15),
    "plate": (0xE4F5FB, 195, 15),
    "ours": (0xD3F2D5, 194, 15),
    "theirs": (0xFBE0E0, 224, 15),
    "field": (0xD5E6EE, 253, 7),
    "select": (0xB4DCEE, 153, 14),
    "hover": (0xDDEFF6, 195, 7),
    "pick": (None, 39, 14),
    "card_dim": (None, 249, 7),
    "heat_1": (0xE3F0F2, 255, 15),
    "heat_2": (0xC8EBDD, 194, 7),
    "heat_3": (None, 152, 14),
    "heat_4": (None, 115, 14),
    "heat_5": (None, 78, 10),
    "text": (0x0C2533, 16, 0),
    "soft": (0x2C4857, 238, 0),
    "gold": (0x6B3600, 88, 4),
    "aqua": (0x00446E, 19, 4),
    "good": (0x08491E, 22, 0),
    "bad": (0x8A0E18, 88, 0),
    "line": (0x5F93AD, 67, 8),
    "edge": (None, 244, 0),
    "glow": (None, 208, 1),
    "ray": (0xE6FAFD, 195, 15),
    "swimmer": (0x84C4DE, 117, 4),
    "dune": (0xE6CF98, 180, 15),
    "dune_dark": (0xEDDAA8, 187, 15),
    "pond": (0x4DB8DC, 74, 14),
    "pond_deep": (0x36A0CC, 38, 14),
    "ripple": (0xD8F6FC, 195, 4),
    "ahead": (None, 35, 2),
    "behind": (None, 167, 1),
}

_HIGH_CONTRAST_PALETTE = _DARK_PALETTE | {
    **dict.fromkeys(("water", "deep", "sand", "bar", "panel"), (None, 16, 0)),
    "plate": (None, 234, 0),
    "field": (None, 238, 4),
    "select": (None, 19, 4),
    "hover": (None, 236, 4),
    "chip": (None, 226, 11),
    "heat_1": (None, 235, 0),
    "heat_2": (None, 19, 4),
    "soft": (None, 231, 15),
    "gold": (None, 226, 11),
    "aqua": (None, 51, 14),
    "ink": (None, 16, 0),
    "line": (None, 231, 15),
    "edge": (None, 16, 0),
    "glow": (None, 226, 11),
    "ray": (None, 16, 0),
    "swimmer": (None, 236, 8),
    "dune": (None, 244, 0),
    "dune_dark": (None, 238, 0),
    "pond": (None, 30, 4),
    "pond_deep": (None, 23, 4),
    "ripple": (None, 51, 14),
    "rim": (None, 231, 15),
    "rim_dark": (None, 248, 15),
}

PALETTES = {"dark": _DARK_PALETTE, "light": _LIGHT_PALETTE, "high-contrast": _HIGH_CONTRAST_PALETTE}

#: On a terminal with no colour, these backgrounds are shown in reverse video.
REVERSE_VIDEO_ROLES = frozenset({"chip", "pick", "alarm", "select", "heat_5"})
BACKGROUND_ROLES = tuple(_DARK_PALETTE)[: list(_DARK_PALETTE).index("text")]

"""The colours, chosen separately for true colour, 256 colours and 16.

Automatic downgrading turns deep water into black and makes gold unreadable, so each role names
all three.
"""

from typing import TypeAlias

Shades: TypeAlias = tuple[str, int, int]

_DARK: dict[str, Shades] = {
    # Grounds
    "table": ("#082436", 17, 0),
    "bar": ("#04141f", 233, 0),
    "pond": ("#0b4263", 24, 4),
    "select": ("#17567a", 24, 4),
    "hover": ("#103a53", 19, 4),
    "chip": ("#ffd166", 221, 11),
    "card": ("#fbf8ef", 231, 15),
    "card_picked": ("#ffeeb3", 230, 15),
    "card_fresh": ("#cdf5f2", 195, 15),
    "card_dead": ("#d3d6d6", 253, 15),
    "back": ("#1c5aa3", 26, 4),
    # Words
    "text": ("#eaf4f7", 231, 15),
    "soft": ("#b0cbd8", 153, 7),
    "gold": ("#ffd166", 221, 11),
    "aqua": ("#6fe3ea", 123, 14),
    "good": ("#97eba5", 157, 10),
    "bad": ("#ffb8ab", 224, 11),
    "on_chip": ("#1b1f27", 16, 0),
    # Cards
    "black": ("#1b1f27", 16, 0),
    "red": ("#b3101c", 124, 1),
    "blue": ("#1149b8", 20, 4),
    "green": ("#0a6129", 22, 5),
    # Decoration, which is never the only sign of anything
    "line": ("#33698a", 31, 6),
    "edge": ("#a9a593", 248, 8),
    "edge_picked": ("#b86e00", 130, 0),
    "pattern": ("#9ccbff", 153, 14),
    "wave": ("#3f8fba", 38, 6),
    "fish": ("#ffa05c", 215, 11),
}

_LIGHT = _DARK | {
    "table": ("#d5eaf2", 195, 15),
    "bar": ("#b9dae8", 153, 7),
    "pond": ("#a6d7ee", 153, 14),
    "select": ("#a6d1e6", 153, 14),
    "hover": ("#c0dfec", 189, 7),
    "card": ("#ffffff", 231, 15),
    "card_fresh": ("#d9fbe3", 194, 15),
    "text": ("#0c2533", 16, 0),
    "soft": ("#324f60", 238, 0),
    "gold": ("#733f00", 88, 4),
    "aqua": ("#004e7a", 19, 4),
    "good": ("#0a5423", 22, 0),
    "bad": ("#96101a", 88, 0),
    "line": ("#5f93ad", 67, 8),
    "edge": ("#7d8a91", 244, 0),
    "wave": ("#3f8fba", 32, 4),
    "fish": ("#c24e00", 166, 1),
}

_HIGH_CONTRAST = _DARK | {
    "table": ("#000000", 16, 0),
    "bar": ("#000000", 16, 0),
    "pond": ("#000000", 16, 0),
    "select": ("#0000b0", 19, 4),
    "hover": ("#303030", 236, 4),
    "chip": ("#ffff00", 226, 11),
    "card": ("#ffffff", 231, 15),
    "card_picked": ("#ffffaf", 229, 15),
    "back": ("#0000b0", 19, 4),
    "text": ("#ffffff", 231, 15),
    "soft": ("#ffffff", 231, 15),
    "gold": ("#ffff00", 226, 11),
    "aqua": ("#00ffff", 51, 14),
    "black": ("#000000", 16, 0),
    "red": ("#a80000", 124, 1),
    "line": ("#ffffff", 231, 15),
    "edge": ("#000000", 16, 0),
    "edge_picked": ("#000000", 16, 0),
    "pattern": ("#ffffff", 231, 15),
    "wave": ("#00ffff", 51, 14),
}

PALETTES = {"dark": _DARK, "light": _LIGHT, "high-contrast": _HIGH_CONTRAST}
DECORATION = frozenset({"line", "edge", "edge_picked", "pattern", "wave", "fish"})

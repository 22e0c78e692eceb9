"""How the canvas's roles come out on one player's terminal."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from rich.color import Color
from rich.style import Style

from gofish_tui.text import to_ascii

from .spans import cells
from .themes import PALETTES


class Depth(IntEnum):
    TRUE = 0
    EIGHT_BIT = 1
    SIXTEEN = 2
    NONE = 3


def depth_of(environment: Mapping[str, str]) -> Depth:
    """From the player's environment, which on a server is not the process's."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term.startswith("vt") or term.endswith(("-m", "-mono")):
        return Depth.NONE
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return Depth.TRUE
    modern = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
    if "WT_SESSION" in environment or any(name in term for name in modern):
        return Depth.TRUE
    return Depth.EIGHT_BIT if "256" in term or not term else Depth.SIXTEEN


@dataclass(frozen=True, slots=True)
class Look:
    theme: str = "dark"
    depth: Depth = Depth.TRUE
    four_colour: bool = False
    ascii: bool = False

    def suit_ink(self, suit: str) -> str:
        if self.four_colour and suit in "CD":
            return "green" if suit == "C" else "blue"
        return "red" if suit in "DHR" else "black"


@cache
def style_of(theme: str, depth: Depth, ink: str, ground: str) -> Style:
    """An ink is a role, which may be followed by ``bold``."""
    role, _, weight = ink.partition(" ")
    if depth is Depth.NONE:
        return Style(
            bold=bool(weight) or ground == "card_picked",
            reverse=ground in ("select", "chip"),
            underline=ground == "hover",
        )

    def colour(name: str) -> Color:
        shade = PALETTES[theme][name][depth]
        return Color.parse(shade) if isinstance(shade, str) else Color.from_ansi(shade)

    # Many 16-colour terminals show bold as bright, which would turn black into grey.
    brightens = depth is Depth.SIXTEEN and PALETTES[theme][role][2] < 8
    return Style(color=colour(role), bgcolor=colour(ground), bold=bool(weight) and not brightens)


_ASCII = {
    sign: plain
    for signs, plains in (
        ("╭╮╰╯┌┐└┘─│┼", "++++++++-|+"),
        ("┏┓┗┛━┃", "####=#"),
        ("╔╗╚╝═║", "****~!"),
        ("♣♦♥♠☼", "CDHS*"),
        ("▒░█■●≈°•…", "#:##O~o*."),
        ("←→↑↓►◄▲▼", "<>^v><^v"),
    )
    for sign, plain in zip(signs, plains, strict=True)
}


@lru_cache(maxsize=1024)
def ascii_cell(cell: str) -> str:
    """As wide as the original, so that nothing moves. The right half of a wide one is empty."""
    if cell.isascii():
        return cell
    # An emoji is spelt as its name between colons.
    plain, width = _ASCII.get(cell) or to_ascii(cell).strip(":") or "?", len(cells(cell))
    return plain[:width].ljust(width)

"""A terminal's character cells, and their ASCII stand-ins."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeVar

from rich.cells import get_character_cell_size

from gofish_tui.text import to_ascii

K = TypeVar("K")
V = TypeVar("V")


class Cell:
    """One character with its colours.

    Create it with ``cell``, which reuses instances, since cells are compared by identity.
    """

    __slots__ = ("background", "bold", "character", "foreground")

    def __init__(
        self, character: str, foreground: int | None, background: int | None, bold: bool
    ) -> None:
        #: The character. Empty for the right half of a wide one.
        self.character: Final = character
        #: The colours, as 0xRRGGBB. In a picture, None is transparent.
        self.foreground: Final = foreground
        self.background: Final = background
        self.bold: Final = bold


@lru_cache(maxsize=16384)
def cell(character: str, foreground: int | None, background: int | None, bold: bool, /) -> Cell:
    """Return the shared Cell for these values.

    A Cell that is evicted from the cache and made again looks like a change. That is harmless: it
    is just sent again.
    """
    return Cell(character, foreground, background, bold)


class FunctionCache(dict[K, V]):
    """A cache of a function's results, for look-ups that are made for every cell.

    It is cleared when full. ``map(cache.__getitem__, row)`` is twice as fast as using
    ``lru_cache``.
    """

    def __init__(self, function: Callable[[K], V], max_size: int) -> None:
        self._function = function
        self._max_size = max_size

    def __missing__(self, key: K) -> V:
        if len(self) >= self._max_size:
            self.clear()
        value = self[key] = self._function(key)
        return value


@lru_cache(maxsize=2048)
def split_into_cells(text: str) -> tuple[str, ...]:
    """Split text into one string for each cell. A wide character is followed by an empty string."""
    result: list[str] = []
    last = -1
    for code_point in text:
        size = get_character_cell_size(code_point)
        if size:
            last = len(result)
            result += (code_point, "") if size == 2 else (code_point,)
        elif result:
            result[last] += code_point
    return tuple(result)


_ASCII_STAND_INS = {
    character: plain
    for fancy, plains in (
        ("╭╮╰╯┌┐└┘─│┼┤", "++++++++-|++"),
        ("┏┓┗┛━┃", "####=#"),
        ("╔╗╚╝═║", "****~!"),
        ("♣♦♥♠✓✗★", "CDHS+-*"),
        ("▒░█▊■●≈°•…", "#:#]#O~o*."),
        ("▁▂▃▄▅▆▇▀", "___####'"),
        ("←→↑↓►◄▲▼", "<>^v><^v"),
    )
    for character, plain in zip(fancy, plains, strict=True)
}


@lru_cache(maxsize=1024)
def ascii_character(character: str) -> str:
    """Return an ASCII stand-in for a character, of the same width so that nothing moves."""
    if character.isascii():
        return character
    # ``to_ascii`` spells an emoji as its name between colons, so strip those.
    plain = _ASCII_STAND_INS.get(character) or to_ascii(character).strip(":") or "?"
    width = len(split_into_cells(character))
    return plain[:width].ljust(width)

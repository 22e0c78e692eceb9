"""A terminal's cells."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeVar

from rich.cells import get_character_cell_size

from gofish_tui.text import to_ascii

K = TypeVar("K")
V = TypeVar("V")


class Cell:
    """Make one with ``cell``. They are compared by identity, which is several times as quick."""

    __slots__ = ("bold", "ground", "ink", "sign")

    def __init__(self, sign: str, ink: int | None, ground: int | None, bold: bool) -> None:
        #: Empty for the right half of a wide character.
        self.sign: Final = sign
        #: Colours are 0xRRGGBB. In a picture, None lets what is beneath show.
        self.ink: Final = ink
        self.ground: Final = ground
        self.bold: Final = bold


@lru_cache(maxsize=16384)
def cell(sign: str, ink: int | None, ground: int | None, bold: bool, /) -> Cell:
    """If one has been forgotten and is made again, the worst is that it is sent again."""
    return Cell(sign, ink, ground, bold)


class Memo(dict[K, V]):
    """A function's results, for what is looked up for each cell. Mapping ``__getitem__`` over a
    row is twice as quick as calling an ``lru_cache``. When it is full it starts again."""

    def __init__(self, function: Callable[[K], V], most: int) -> None:
        self._function = function
        self._most = most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._function(key)
        return value


@lru_cache(maxsize=2048)
def signs(text: str) -> tuple[str, ...]:
    """One string for each cell: a wide character is followed by an empty one."""
    result: list[str] = []
    last = -1
    for character in text:
        size = get_character_cell_size(character)
        if size:
            last = len(result)
            result += (character, "") if size == 2 else (character,)
        elif result:
            result[last] += character
    return tuple(result)


_ASCII = {
    sign: plain
    for fancy, plains in (
        ("╭╮╰╯┌┐└┘─│┼┤", "++++++++-|++"),
        ("┏┓┗┛━┃", "####=#"),
        ("╔╗╚╝═║", "****~!"),
        ("♣♦♥♠✓✗★", "CDHS+-*"),
        ("▒░█▊■●≈°•…", "#:#]#O~o*."),
        ("▁▂▃▄▅▆▇▀", "___####'"),
        ("←→↑↓►◄▲▼", "<>^v><^v"),
    )
    for sign, plain in zip(fancy, plains, strict=True)
}


@lru_cache(maxsize=1024)
def ascii_sign(sign: str) -> str:
    """As wide as the original, so that nothing moves."""
    if sign.isascii():
        return sign
    # An emoji is spelt as its name between colons.
    plain = _ASCII.get(sign) or to_ascii(sign).strip(":") or "?"
    width = len(signs(sign))
    return plain[:width].ljust(width)

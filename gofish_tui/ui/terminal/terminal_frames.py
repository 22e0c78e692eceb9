"""Encodes frames as escape codes, in the colours and characters that one terminal supports."""

from collections.abc import Sequence
from functools import cache, lru_cache

from .cells import Cell, FunctionCache, ascii_character
from .depth import PALETTE_NUMBER_BY_COLOUR, ColourDepth, nearest_palette_number, rgb_channels
from .frames import RESET, Frames
from .receipts import cursor_position_for

#: The start of the escape sequence that sets the mouse pointer's shape. Some terminals print the
#: sequence as text, so it is never sent.
_POINTER_SHAPE_PREFIX = "\x1b]22;"
_REQUEST_CURSOR_POSITION = "\x1b[6n"


class TerminalFrames(Frames):
    def __init__(self, depth: ColourDepth) -> None:
        super().__init__()
        self._depth = depth
        self._sent_cursor = self.cursor
        #: The output that has not been sent yet, and the style codes (weight, foreground,
        #: background) in effect at the end of that output.
        self._unsent_output: list[str] = []
        self._current_codes = "", "", ""

    def _add_run(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        out = self._unsent_output
        (last_weight, last_foreground, last_background) = self._current_codes
        out.append(_cursor_move_code(x, y))
        codes = _cell_codes_cache(self._depth, self.ascii)
        for character, weight, foreground, background in map(codes.__getitem__, cells):
            # Do not switch bold on or off for a space, since only its background is visible. In
            # monochrome, send the ``weight`` code anyway, since it also sets the background.
            if weight != last_weight and (character != " " or not background):
                last_weight = weight
                last_foreground = foreground
                last_background = background
                out.append(
                    f"\x1b[{weight};{foreground};{background}m" if foreground else f"\x1b[{weight}m"
                )
            elif foreground != last_foreground and character != " ":
                out.append(
                    f"\x1b[{foreground}m"
                    if background == last_background
                    else f"\x1b[{foreground};{background}m"
                )
                last_foreground = foreground
                last_background = background
            elif background != last_background:
                last_background = background
                out.append(f"\x1b[{background}m")
            out.append(character)
        self._current_codes = last_weight, last_foreground, last_background

    def _take_frame_output(self, receipt: int | None) -> str:
        out = self._unsent_output
        self._unsent_output = []
        self._current_codes = ("", "", "")
        if receipt is not None:
            out += _cursor_move_code(*cursor_position_for(receipt)), _REQUEST_CURSOR_POSITION
        if out or self.cursor != self._sent_cursor:
            out += RESET, _cursor_move_code(*self.cursor)
        self._sent_cursor = self.cursor
        return "".join(out)

    def _encode_control(self, data: str) -> str:
        return "" if data.startswith(_POINTER_SHAPE_PREFIX) else data


def _cursor_move_code(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


@cache
def _cell_codes_cache(
    depth: ColourDepth, plain: bool
) -> FunctionCache[Cell, tuple[str, str, str, str]]:
    return FunctionCache(lambda cell: _cell_codes(cell, depth, plain), 16384)


def _cell_codes(cell: Cell, depth: ColourDepth, plain: bool) -> tuple[str, str, str, str]:
    """Return a cell's character, and the codes for its weight, foreground and background."""
    character = ascii_character(cell.character) if plain else cell.character
    foreground = 0xFFFFFF if cell.foreground is None else cell.foreground
    background = cell.background or 0
    if depth is ColourDepth.NONE:
        weight = "0;1" if cell.bold else "0"
        return character, f"{weight};7" if rgb_channels(background)[1] > 127 else weight, "", ""
    # Many 16-colour terminals show bold as bright, which would turn black into grey.
    bold = cell.bold and not (
        depth is ColourDepth.SIXTEEN and nearest_palette_number(foreground, depth) < 8
    )
    return (
        character,
        "1" if bold else "22",
        _colour_code(foreground, 30, depth),
        _colour_code(background, 40, depth),
    )


@lru_cache(maxsize=4096)
def _colour_code(colour: int, base: int, depth: ColourDepth) -> str:
    if depth is ColourDepth.TRUE and colour not in PALETTE_NUMBER_BY_COLOUR:
        return "{};2;{};{};{}".format(base + 8, *rgb_channels(colour))
    number = nearest_palette_number(colour, depth)
    if depth is ColourDepth.SIXTEEN:
        return str(base + number if number < 8 else base + 52 + number)
    return f"{base + 8};5;{number}"

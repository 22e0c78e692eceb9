"""Textual's frames, rewritten for one player's terminal.

Every app in the process draws in true colour. This keeps a copy of what the terminal holds, and
sends only the cells that differ, in the colours and characters that it has.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress
from operator import ne

from .cells import Cell, ascii_sign, signs
from .depth import FIXED, XTERM, Depth, channels, nearest

_MOVE = re.compile(r"\n*\x1b\[(\d+);(\d+)H")
_STYLED = re.compile(r"\x1b\[([\d;]*)m")
_RESET = "\x1b[0m"
#: Unchanged cells between two changes are sent again, up to this many, to save a cursor move.
_GAP = 2


class Frames:
    def __init__(self, depth: Depth) -> None:
        self.depth, self.ascii = depth, False
        self._pending = ""
        self._rows: list[list[Cell | None]] = []
        self._cursor = ""
        #: What has been drawn and not yet sent, and the weight, ink and ground that it ends in.
        self._out: list[str] = []
        self._pen = ["", "", ""]

    def forget(self, width: int, height: int) -> None:
        """For when the terminal may not hold what was sent. It is this size now."""
        self._rows = [[None] * width for _ in range(height)]

    def write(self, data: str) -> str:
        """What to send now. A frame, which may come in pieces, is held until ``flush``."""
        if self._pending or _MOVE.match(data):
            self._pending += data
            return ""
        return data

    def flush(self) -> str:
        cursor, tail = self._cursor, ""
        if self._pending:
            # After each move come its cells. The last move is the cursor's, for an input method.
            *runs, row, column, tail = _MOVE.split(self._pending)[1:]
            cursor, self._pending = f"\x1b[{row};{column}H", ""
            for at in range(0, len(runs), 3):
                cells = list(chain.from_iterable(map(_cells, runs[at + 2].split(_RESET))))
                self.draw(int(runs[at + 1]) - 1, int(runs[at]) - 1, cells)
        out, self._out, self._pen = self._out, [], ["", "", ""]
        if out or cursor != self._cursor:
            out += _RESET, cursor
        self._cursor = cursor
        return "".join(out) + tail

    def draw(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Add those that differ from the terminal's to the next frame."""
        if y >= len(self._rows):
            return
        out, pen, cells = self._out, self._pen, cells[: max(0, len(self._rows[y]) - x)]
        held, depth, plain = self._rows[y], self.depth, self.ascii
        changed = list(compress(range(len(cells)), map(ne, cells, held[x:])))
        held[x : x + len(cells)] = cells
        sent = -_GAP - 1
        for at in changed:
            if at < sent:
                continue
            if at - sent > _GAP:
                # Whole characters only: half of a wide one cannot be sent.
                sent = at - (at > 0 and not cells[at].sign)
                out.append(f"\x1b[{y + 1};{x + sent + 1}H")
            stop = at + 1 + (at + 1 < len(cells) and not cells[at + 1].sign)
            for cell in cells[sent:stop]:
                sign, weight, ink, ground = _spelling(cell, depth, plain)
                # A space shows only its ground, which without colour is part of its weight.
                if weight != pen[0] and (sign != " " or not ground):
                    pen[:] = weight, ink, ground
                    out.append(f"\x1b[{';'.join(filter(None, pen))}m")
                elif ink != pen[1] and sign != " ":
                    both = ink if ground == pen[2] else f"{ink};{ground}"
                    pen[1:] = ink, ground
                    out.append(f"\x1b[{both}m")
                elif ground != pen[2]:
                    pen[2] = ground
                    out.append(f"\x1b[{ground}m")
                out.append(sign)
            sent = stop


@lru_cache(maxsize=16384)
def _cells(segment: str) -> tuple[Cell, ...]:
    """Text, in one style if any."""
    bare, *styled = _STYLED.split(segment)
    cells = [Cell(sign, None, None) for sign in signs(bare)]
    for codes, text in zip(styled[::2], styled[1::2], strict=True):
        ink, ground, bold = _read_style(codes)
        cells += [Cell(sign, ink, ground, bold) for sign in signs(text)]
    return tuple(cells)


@lru_cache(maxsize=4096)
def _read_style(codes: str) -> tuple[int | None, int | None, bool]:
    colours: dict[int, int] = {}
    others = set()
    numbers = iter(int(code or 0) for code in codes.split(";"))
    for number in numbers:
        if number not in (38, 48):
            others.add(number)
        elif next(numbers) == 5:
            colours[number] = XTERM[next(numbers)]
        else:
            colours[number] = next(numbers) << 16 | next(numbers) << 8 | next(numbers)
    ink, ground = colours.get(38), colours.get(48)
    return (ground, ink, 1 in others) if 7 in others else (ink, ground, 1 in others)


@lru_cache(maxsize=16384)
def _spelling(cell: Cell, depth: Depth, plain: bool) -> tuple[str, str, str, str]:
    """The character, then the codes of its weight, its ink and its ground."""
    sign = ascii_sign(cell.sign) if plain else cell.sign
    ink, ground = 0xFFFFFF if cell.ink is None else cell.ink, cell.ground or 0
    if depth is Depth.NONE:
        weight = "0;1" if cell.bold else "0"
        return sign, f"{weight};7" if channels(ground)[1] > 127 else weight, "", ""
    # Many 16-colour terminals show bold as bright, which would turn black into grey.
    bold = cell.bold and not (depth is Depth.SIXTEEN and nearest(ink, depth) < 8)
    return sign, "1" if bold else "22", _colour(ink, 30, depth), _colour(ground, 40, depth)


def _colour(colour: int, base: int, depth: Depth) -> str:
    if depth is Depth.TRUE and colour not in FIXED:
        return "{};2;{};{};{}".format(base + 8, *channels(colour))
    number = nearest(colour, depth)
    if depth is Depth.SIXTEEN:
        return str(base + number if number < 8 else base + 52 + number)
    return f"{base + 8};5;{number}"

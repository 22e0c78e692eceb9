"""Textual's frames, rewritten for one player's terminal.

Every app in the process draws in true colour. This keeps a copy of what the terminal holds, and
sends only the cells that differ, in the colours and characters that it has.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, compress, pairwise
from operator import ne

from .cells import Cell, ascii_sign, signs
from .depth import FIXED, XTERM, Depth, channels, nearest

_MOVE = re.compile(r"\n*\x1b\[(\d+);(\d+)H")
_STYLED = re.compile(r"\x1b\[([\d;]*)m")
_RESET = "\x1b[0m"
#: Nothing here changes the pointer, and a terminal that lacks this would print it and beep.
_POINTER_SHAPE = "\x1b]22;"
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
        #: The hash of Textual's last frame, for as long as nothing else has been drawn.
        self._last_frame: int | None = None

    def forget(self, width: int, height: int) -> None:
        """For when the terminal may not hold what was sent. It is this size now."""
        self._rows, self._last_frame = [[None] * width for _ in range(height)], None

    def write(self, data: str) -> str:
        """What to send now. A frame, which may come in pieces, is held until ``flush``."""
        if data.startswith(_POINTER_SHAPE):
            return ""
        if self._pending or _MOVE.match(data):
            self._pending += data
            return ""
        return data

    def flush(self) -> str:
        cursor, tail = self._cursor, ""
        frame, self._pending = self._pending, ""
        if frame:
            # After each move come its cells. The last move is the cursor's, for an input method.
            *runs, row, column, tail = _MOVE.split(frame)[1:]
            cursor = f"\x1b[{row};{column}H"
            # As a screen opens, Textual gives the same frame several times.
            for at in range(0, len(runs), 3) if hash(frame) != self._last_frame else ():
                cells = list(chain.from_iterable(map(_cells, runs[at + 2].split(_RESET))))
                self.draw(int(runs[at + 1]) - 1, int(runs[at]) - 1, cells)
            self._last_frame = hash(frame)
        out, self._out, self._pen = self._out, [], ["", "", ""]
        if out or cursor != self._cursor:
            out += _RESET, cursor
        self._cursor = cursor
        return "".join(out) + tail

    def draw(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Add those that differ from the terminal's to the next frame."""
        self._last_frame = None
        if y >= len(self._rows):
            return
        out, pen, cells = self._out, self._pen, cells[: max(0, len(self._rows[y]) - x)]
        held, spell = self._rows[y], _speller(self.depth, self.ascii)
        changed = list(compress(range(len(cells)), map(ne, cells, held[x : x + len(cells)])))
        held[x : x + len(cells)] = cells
        for start, stop in _stretches(changed, cells):
            out.append(f"\x1b[{y + 1};{x + start + 1}H")
            for cell in cells[start:stop]:
                sign, weight, ink, ground = spell(cell)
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


def _stretches(changed: Sequence[int], cells: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Where each run of changes starts and stops. Half of a wide character cannot be sent."""
    gaps = [n for n in range(1, len(changed)) if changed[n] - changed[n - 1] > _GAP + 1]
    for first, last in pairwise([0, *gaps, len(changed)] if changed else []):
        start, stop = changed[first], changed[last - 1] + 1
        yield (
            start - (start > 0 and not cells[start].sign),
            stop + (stop < len(cells) and not cells[stop].sign),
        )


@cache
def _speller(depth: Depth, plain: bool) -> Callable[[Cell], tuple[str, str, str, str]]:
    return lru_cache(maxsize=16384)(partial(_spelling, depth=depth, plain=plain))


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

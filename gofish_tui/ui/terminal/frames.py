"""Reduces Textual's frames to the cells that differ from what the player's screen shows."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import is_not

from .cells import Cell, cell, split_into_cells
from .depth import XTERM_COLOURS

_CURSOR_MOVE = re.compile(r"\n*\x1b\[(\d+);(\d+)H")
_STYLE_CODE = re.compile(r"\x1b\[([\d;]*)m")
RESET = "\x1b[0m"
#: Matches a run of changed cells in a byte string that has 1 for each changed cell and 0 for each
#: unchanged one. A run may include gaps of up to two unchanged cells, since resending them is
#: cheaper than moving the cursor.
_CHANGED_RUN = re.compile(b"\1+(?:\0{1,2}\1+)*")


class Frames(ABC):
    """Keeps a copy of the cells on the player's screen.

    A subclass encodes the changes for sending.
    """

    def __init__(self) -> None:
        self.ascii = False
        #: The number of the receipt (the terminal's confirmation that it has shown a frame) to
        #: request with the next frame, or None to request none. See ``receipts.py``.
        self.receipt: int | None = None
        self.rows: list[list[Cell | None]] = []
        #: The cursor's position, which is where an input method shows the text being composed.
        self.cursor = 0, 0
        self._pending = ""
        #: The hash of Textual's last frame, or None if something else has been drawn since.
        self._last_frame: int | None = None

    def forget_screen(self, width: int, height: int) -> None:
        """Forget what the player's screen shows, so that every cell is sent again, at this size."""
        self.rows = [[None] * width for _ in range(height)]
        self._last_frame = None

    def write(self, data: str) -> str:
        """Take output from Textual, and return what to send now.

        Frames are held until ``flush``.
        """
        if self._pending or _CURSOR_MOVE.match(data):
            self._pending += data
            return ""
        return self._encode_control(data)

    def flush(self) -> str:
        frame = self._pending
        self._pending = ""
        tail = ""
        if frame:
            # A frame is a series of cursor movements, each followed by text. The last movement has
            # no text, and only places the cursor.
            *runs, row, column, tail = _CURSOR_MOVE.split(frame)[1:]
            self.cursor = int(column) - 1, int(row) - 1
            # Skip a repeated frame. Textual writes the same one several times as a screen opens.
            if hash(frame) != self._last_frame:
                for y, x, text in zip(runs[::3], runs[1::3], runs[2::3], strict=True):
                    cells = list(chain.from_iterable(map(_parse_cells, text.split(RESET))))
                    self.draw(int(x) - 1, int(y) - 1, cells)
            self._last_frame = hash(frame)
        receipt = self.receipt
        self.receipt = None
        return self._take_frame_output(receipt) + self._encode_control(tail)

    def draw(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Add the cells that differ from the player's screen to the next frame."""
        self._last_frame = None
        if y >= len(self.rows):
            return
        held = self.rows[y]
        if x + len(cells) > len(held):
            cells = cells[: max(0, len(held) - x)]
        changed = bytes(map(is_not, cells, held[x : x + len(cells)]))
        held[x : x + len(cells)] = cells
        for run in _CHANGED_RUN.finditer(changed):
            start, stop = run.span()
            # Widen the run if it would start or end in the middle of a wide character.
            if start > 0 and not cells[start].character:
                start -= 1
            if stop < len(cells) and not cells[stop].character:
                stop += 1
            self._add_run(x + start, y, cells[start:stop])

    @abstractmethod
    def _add_run(self, x: int, y: int, cells: Sequence[Cell]) -> None: ...

    @abstractmethod
    def _take_frame_output(self, receipt: int | None) -> str:
        """Return the runs of cells added since the last call, ready to send, or "" if none."""

    @abstractmethod
    def _encode_control(self, data: str) -> str:
        """Return what to send for output that is not part of a frame."""


@lru_cache(maxsize=4096)
def _parse_cells(segment: str) -> tuple[Cell, ...]:
    """Convert text with ANSI colour codes to cells. The text must not contain a reset code."""
    bare, *styled = _STYLE_CODE.split(segment)
    cells = [cell(character, None, None, False) for character in split_into_cells(bare)]
    for codes, text in zip(styled[::2], styled[1::2], strict=True):
        foreground, background, bold = _parse_style_codes(codes)
        cells += [
            cell(character, foreground, background, bold) for character in split_into_cells(text)
        ]
    return tuple(cells)


@lru_cache(maxsize=4096)
def _parse_style_codes(codes: str) -> tuple[int | None, int | None, bool]:
    colours: dict[int, int] = {}
    others = set()
    numbers = iter(int(code or 0) for code in codes.split(";"))
    for number in numbers:
        if number not in (38, 48):
            others.add(number)
        elif next(numbers) == 5:
            colours[number] = XTERM_COLOURS[next(numbers)]
        else:
            colours[number] = next(numbers) << 16 | next(numbers) << 8 | next(numbers)
    foreground = colours.get(38)
    background = colours.get(48)
    return (
        (background, foreground, 1 in others)
        if 7 in others
        else (foreground, background, 1 in others)
    )

"""Encodes screen frames as JSON messages for a browser page, which paints the cells itself."""

import json
from collections.abc import Sequence
from itertools import groupby

from gofish_tui.ui.terminal.cells import Cell, ascii_character
from gofish_tui.ui.terminal.frames import Frames

#: Once this many distinct cells have numbers, the numbering starts again, so that neither the
#: server nor the page stores cells without limit.
_MAX_NUMBERED_CELLS = 2048
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class _CellNumbers(dict[Cell, int]):
    """Numbers each distinct cell, so that it is described once and then sent by number."""

    def __init__(self) -> None:
        self.new: list[Cell] = []

    def __missing__(self, cell: Cell) -> int:
        self.new.append(cell)
        self[cell] = len(self)
        return self[cell]


class PageFrames(Frames):
    def __init__(self) -> None:
        super().__init__()
        self._numbers = _CellNumbers()
        self._runs: list[list[int]] = []
        self._sent_cursor = self.cursor

    def forget_screen(self, width: int, height: int) -> None:
        super().forget_screen(width, height)
        self._numbers = _CellNumbers()
        self._runs = []

    def _add_run(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """Add a run as ``[x, y, cell number, ...]``. ``-n`` repeats the last cell n times."""
        run = [x, y]
        for cell, same in groupby(cells):
            run.append(self._numbers[cell])
            if repeats := len(list(same)) - 1:
                run.append(-repeats)
        self._runs.append(run)

    def _take_frame_output(self, receipt: int | None) -> str:
        numbers = self._numbers
        runs = self._runs
        if not runs and receipt is None and self.cursor == self._sent_cursor:
            return ""
        frame = {
            "size": (len(self.rows[0]) if self.rows else 0, len(self.rows)),
            "known": len(numbers) - len(numbers.new),
            "new": list(map(self._describe, numbers.new)),
            "runs": runs,
            "cursor": self.cursor,
            "receipt": receipt,
        }
        self._runs = []
        numbers.new = []
        self._sent_cursor = self.cursor
        if len(numbers) > _MAX_NUMBERED_CELLS:
            numbers.clear()
        return _encode(["frame", frame])

    def _encode_control(self, data: str) -> str:
        return ""

    def _describe(self, cell: Cell) -> tuple[str, int, int, bool]:
        character = ascii_character(cell.character) if self.ascii else cell.character
        return (
            character,
            0xFFFFFF if cell.foreground is None else cell.foreground,
            cell.background or 0,
            cell.bold,
        )

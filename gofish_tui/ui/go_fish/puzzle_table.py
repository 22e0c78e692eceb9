"""The table for a puzzle, with a larger, numbered log and an explanation of the answer."""

from collections.abc import Mapping

from textual.geometry import Region, Size
from textual.reactive import reactive

from ..art.canvas import Canvas
from ..art.spans import Spans, wrap
from ..table_kit.log import LogEntry, MoveLogPanel, VisibleLog, fit_latest_entries
from ..table_kit.piece import Piece
from .game_table import GameTable
from .pieces.layout import LayoutNeeds
from .scene import Scene

_MAX_TEXT_WIDTH = 96


class NumberedLog(MoveLogPanel):
    """A log that numbers its moves, so that explanations can refer to them."""

    #: The index in the history of the puzzle's first move.
    first_move_index = reactive(0, init=False)
    #: The history indexes of the moves that the current explanation cites as proof.
    proof_indexes: reactive[tuple[int, ...]] = reactive((), init=False)

    @property
    def entry_count(self) -> int:
        return len(self._entries())

    def has_title(self, width: int, rows: int) -> bool:
        """Return whether to show a title. It is left out when every move fits in the panel."""
        entries = self._entries()
        is_whole = not self.scrolled_back and fit_latest_entries(entries, width, rows)[1] == len(
            entries
        )
        has_moves = any(entry.number for entry in entries)
        return super().has_title(width, rows) and not (is_whole and has_moves)

    def visible_lines(self, width: int, rows: int) -> VisibleLog:
        """Return the lines that fit, dropping unhighlighted moves first to make room."""
        entries = self._entries()[self.scrolled_back or 0 :]
        while True:
            lines, count = fit_latest_entries(entries, width, rows)
            spare = next((order for order, each in enumerate(entries) if not each.marked), None)
            if spare is None or not any(each.marked for each in entries[count:]):
                return VisibleLog(lines, unread=len(entries) - count)
            del entries[spare]

    def _entries(self) -> list[LogEntry]:
        """Return the puzzle's log entries, the latest first."""
        entries = []
        moves = 0
        for line in self.contents.lines:
            moves += line.mover is not None
            if line.start >= self.first_move_index:
                number = 0 if line.mover is None else moves
                entries.append(
                    LogEntry(line.parts, number, marked=line.start in self.proof_indexes)
                )
        return entries[::-1]


class AnswerExplanation(Piece):
    paragraphs: reactive[tuple[Spans, ...]] = reactive((), init=False)

    def lines(self, width: int) -> list[Spans]:
        room = min(width - 2, _MAX_TEXT_WIDTH)
        return [line for spans in self.paragraphs for line in wrap(spans, room)]

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "sand")
        left = (canvas.width - min(canvas.width - 2, _MAX_TEXT_WIDTH)) // 2
        for y, line in enumerate(self.lines(canvas.width)):
            canvas.draw_spans(left, y, line)


class PuzzleTable(GameTable):
    def __init__(self) -> None:
        self.numbered_log = NumberedLog()
        super().__init__(self.numbered_log)
        self.explanation = self.add(AnswerExplanation())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable the keys that make moves, so that Enter reaches the puzzle screen."""
        return action not in ("confirm", "draw") and super().check_action(action, parameters)

    def layout_needs(self, scene: Scene) -> LayoutNeeds:
        return super().layout_needs(scene)._replace(is_puzzle=True)

    def is_hand_playable(self, scene: Scene) -> bool:
        return not self.explanation.paragraphs

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        """Place the explanation over the prompt. A long one also covers part of the hand."""
        places = {**super().place_children(size)}
        prompt = self.prompt_place(size)
        if rows := len(self.explanation.lines(prompt.width)):
            places[self.explanation] = prompt.grow((max(0, rows - prompt.height), 0, 0, 0))
        return places

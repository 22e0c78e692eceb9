"""A widget drawn through the Line API, which repaints only the rows whose pictures changed."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Self

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from ..art.canvas import Canvas
from ..art.look import Look
from ..art.picture import RowRanges, changed_row_ranges
from ..terminal.cells import Cell
from ..terminal.depth import rgb_channels
from .base_app import BaseApp


class CanvasWidget(Widget, inherit_bindings=False, inherit_css=False):
    """A widget that draws on a Canvas. Pass a ``painter`` or override ``paint``.

    Painting is repeated after a reactive changes or ``refresh`` is called. A click runs the action
    of the canvas's click area at that point.
    """

    #: The action of the click area under the mouse.
    hovered_action = reactive("", init=False)

    #: The latest canvas that ``paint`` drew, or None if it must be painted again.
    _painted_canvas: Canvas | None = None
    #: The canvas that is now on the screen.
    _displayed: Canvas | None = None
    _is_update_due = False

    def __init__(
        self, painter: Callable[[Canvas], None] | None = None, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._rows: dict[int, Strip] = {}

    @property
    def look(self) -> Look:
        """The player's display options, or the defaults in an app that is not a BaseApp."""
        app = self.app
        return app.look if isinstance(app, BaseApp) else Look()

    def paint(self, canvas: Canvas) -> None:
        assert self._painter
        self._painter(canvas)

    def paint_background(self, canvas: Canvas) -> None:
        """Paint a background. This is called before ``paint``, and by default does nothing."""

    def picture(self, size: Size) -> Canvas:
        look = self.look
        if self._painted_canvas is None or not self._painted_canvas.matches(size, look):
            canvas = Canvas(*size, look, self.hovered_action)
            if size:
                self.paint_background(canvas)
                self.paint(canvas)
            self._painted_canvas = canvas
        return self._painted_canvas

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Schedule a repaint of only the rows that have changed. Textual would render every row."""
        if repaint:
            self._painted_canvas = None
            self.schedule_update()
        if layout or recompose:
            super().refresh(repaint=False, layout=layout, recompose=recompose)
        return self

    def schedule_update(self) -> None:
        """Schedule one comparison of the old and new canvases, however often this is called."""
        if self._displayed is None:
            self.repaint_rows()
        elif not self._is_update_due:
            self._is_update_due = True
            self.call_next(self._repaint_changed_rows)

    def repaint_rows(self, *rows: int) -> None:
        """Have Textual render these rows, or every row if none are given."""
        super().refresh(*(Region(0, y, self.outer_size.width, 1) for y in rows))

    def repaint_ranges(self, parts: RowRanges) -> None:
        """Repaint the ranges in which the displayed canvas has changed."""
        self.repaint_rows(*parts)

    def canvas_to_render(self) -> Canvas:
        """Return the latest canvas, mark it as displayed, and repaint the rows that changed."""
        old = self._displayed
        new = self.picture(self.outer_size)
        self._displayed = new
        if old is None or not old.matches(new.size, new.look):
            self._rows.clear()  # no repaint is needed, since Textual is already rendering every row
        elif old is not new and (parts := changed_row_ranges(old.layers, new.layers, new.region)):
            for y in parts:
                self._rows.pop(y, None)
            self.repaint_ranges(parts)
        return new

    def _repaint_changed_rows(self) -> None:
        self._is_update_due = False
        self.canvas_to_render()

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self.canvas_to_render()
        wanted = crop.line_range[: max(0, canvas.height - crop.y)]
        for y, cells in canvas.rows(y for y in wanted if y not in self._rows).items():
            self._rows[y] = _CellStrip(cells)
        strips = [self._rows[y] for y in wanted]
        if crop.width != canvas.width:
            strips = [strip.crop(crop.x, crop.right) for strip in strips]
        return strips

    async def on_click(self, event: events.Click) -> None:
        """Run the clicked area's action, on this widget or the nearest ancestor that has it."""
        if action := self.action_at(event):
            event.stop()
            method = f"action_{action.partition('(')[0]}"
            owners = (node for node in self.ancestors_with_self if hasattr(node, method))
            await self.app.run_action(action, next(owners, self))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        if not self.look.touch:
            self.hovered_action = self.action_at(event)

    def on_leave(self, event: events.Leave) -> None:
        event.stop()
        self.hovered_action = ""

    def action_at(self, event: events.MouseEvent) -> str:
        """Return the action under the mouse, even for an event that bubbled up from a child."""
        point = event.screen_offset - self.region.offset
        return self.picture(self.outer_size).action_at(*point)


class _CellStrip(Strip):
    """A Strip that keeps its cells, so that it can be cut without measuring text."""

    __slots__ = ("_cells",)

    def __init__(self, cells: Sequence[Cell | None]) -> None:
        super().__init__(
            [_segment_for_cell(cell, len([*run])) for cell, run in groupby(cells)], len(cells)
        )
        self._cells = cells

    def crop(self, start: int, end: int | None = None) -> Strip:
        return (
            _CellStrip(self._cells[start:end])
            if self._has_no_wide_characters
            else super().crop(start, end)
        )

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Overridden because Strip's version caches a list that holds the strip itself. That cycle
        # would leave every row for the garbage collector.
        cuts = [cut for cut in cuts if cut <= self.cell_length]
        if cuts == [self.cell_length]:
            return [self]
        if not self._has_no_wide_characters:
            return super().divide(cuts)
        return [_CellStrip(self._cells[start:stop]) for start, stop in pairwise([0, *cuts])]

    @property
    def _has_no_wide_characters(self) -> bool:
        return all(cell and cell.character for cell in self._cells)


@lru_cache(maxsize=16384)
def _segment_for_cell(cell: Cell | None, times: int) -> Segment:
    if cell is None:
        return Segment(" " * times)
    return Segment(cell.character * times, _rich_style(cell.foreground, cell.background, cell.bold))


@lru_cache(maxsize=8192)
def _rich_style(foreground: int | None, background: int | None, bold: bool) -> Style:
    colours = [
        None if rgb is None else Color.from_rgb(*rgb_channels(rgb))
        for rgb in (foreground, background)
    ]
    return Style(color=colours[0], bgcolor=colours[1], bold=bold)

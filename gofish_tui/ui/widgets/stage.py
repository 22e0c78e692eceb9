"""A widget drawn through the Line API, which repaints only the rows whose pictures changed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import cast

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..art.canvas import Canvas
from ..art.picture import changed_parts, compose
from ..terminal.cells import Cell
from ..terminal.depth import channels
from .base_app import BaseApp


class Stage(Widget, inherit_bindings=False, inherit_css=False):
    """Give it a painter, or override ``paint``. A click runs the action that was drawn there."""

    app = getters.app(BaseApp)

    def __init__(
        self, painter: Callable[[Canvas], None] | None = None, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._painter = painter or self.paint
        self._canvas: Canvas | None = None
        self._rows: list[Strip | None] = []
        self._hovered = ""
        #: Called once, as what has been drawn so far is about to be sent.
        self._when_shown: Callable[[], None] | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self, when_shown: Callable[[], None] | None = None, *, direct: bool = False) -> None:
        """With ``direct``, changes go straight to the terminal. That is for a stage that fills
        the screen from its top left, leaves no cell bare, and has nothing over it.

        Textual would turn each cell into escape codes, only for ``Frames`` to read them back,
        which takes most of an animation frame's time.
        """
        self._when_shown = when_shown or self._when_shown
        old = self._canvas
        if old is None or not self._fits(old):
            self._canvas = None
            self.refresh()
            return
        new = self._canvas = self.make_canvas()
        parts = changed_parts(old.layers, new.layers, new.region)
        for y in parts:
            self._rows[y] = None
        if direct and (app := self.app).is_running:
            rows = cast("dict[int, list[Cell]]", compose(new.layers, parts))
            for y in sorted(rows):
                app.frames.draw(parts[y][0], y, rows[y])
            self._note_shown()
            app.flush()
        elif parts or when_shown:
            self.refresh(*(Region(0, y, new.width, 1) for y in parts or [0]))

    def draw_rows(self, screen_rows: Collection[int]) -> None:
        """Give ``Frames`` its part of these rows. It must leave no cell bare."""
        left, top, _, height = self.region
        if wanted := [y for y in range(height) if top + y in screen_rows]:
            for y, cells in self._current_canvas().rows(wanted).items():
                self.app.frames.draw(left, top + y, cast("list[Cell]", cells))
            self._note_shown()

    def _note_shown(self) -> None:
        if shown := self._when_shown:
            self._when_shown = None
            shown()

    def _current_canvas(self) -> Canvas:
        if self._canvas is None or not self._fits(self._canvas):
            self._canvas = self.make_canvas()
            self._rows = [None] * self._canvas.height
        return self._canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self._current_canvas()
        rows = self._rows
        wanted = crop.line_range[: max(0, canvas.height - crop.y)]
        for y, cells in canvas.rows(y for y in wanted if rows[y] is None).items():
            rows[y] = _Row(cells)
        strips = cast(list[Strip], rows[wanted.start : wanted.stop])
        if crop.width != canvas.width:
            strips = [strip.crop(crop.x, crop.right) for strip in strips]
        self._note_shown()
        return strips

    async def on_click(self, event: events.Click) -> None:
        if action := self.action_at(event):
            event.stop()
            await self.app.run_action(action, self if self.can_focus else self.screen)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        if not self.app.look.touch:
            self._hover(self.action_at(event))

    def on_leave(self) -> None:
        self._hover("")

    def action_at(self, event: events.MouseEvent) -> str:
        """The event may have come up from a widget on this one."""
        point = event.screen_offset - self.region.offset
        return self._canvas.action_at(*point) if self._canvas else ""

    def _hover(self, action: str) -> None:
        if action != self._hovered:
            self._hovered = action
            self.redraw()

    def _fits(self, canvas: Canvas) -> bool:
        return (canvas.width, canvas.height) == self.outer_size and canvas.look == self.app.look

    def make_canvas(self) -> Canvas:
        canvas = Canvas(*self.outer_size, self.app.look, self._hovered)
        if self.outer_size:
            self._painter(canvas)
        return canvas


class _Row(Strip):
    """It keeps its cells, so that it can be cut anywhere without measuring."""

    __slots__ = ("_cells",)

    def __init__(self, cells: Sequence[Cell | None]) -> None:
        super().__init__([_segment(cell, len([*run])) for cell, run in groupby(cells)], len(cells))
        self._cells = cells

    def crop(self, start: int, end: int | None = None) -> Strip:
        return _Row(self._cells[start:end]) if self._is_narrow else super().crop(start, end)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Strip would also cache a list holding itself, which makes every row cyclic garbage.
        cuts = [cut for cut in cuts if cut <= self.cell_length]
        if cuts == [self.cell_length]:
            return [self]
        if not self._is_narrow:
            return super().divide(cuts)
        return [_Row(self._cells[start:stop]) for start, stop in pairwise([0, *cuts])]

    @property
    def _is_narrow(self) -> bool:
        """Whether no character in it is two cells wide."""
        return all(cell and cell.sign for cell in self._cells)


@lru_cache(maxsize=16384)
def _segment(cell: Cell | None, times: int) -> Segment:
    if cell is None:
        return Segment(" " * times)
    return Segment(cell.sign * times, _style(cell.ink, cell.ground, cell.bold))


@lru_cache(maxsize=8192)
def _style(ink: int | None, ground: int | None, bold: bool) -> Style:
    colours = [None if rgb is None else Color.from_rgb(*channels(rgb)) for rgb in (ink, ground)]
    return Style(color=colours[0], bgcolor=colours[1], bold=bold)

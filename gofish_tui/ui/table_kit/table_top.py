"""The container that draws the sea, the table's widgets on it, and the animations over them."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Self, cast

from textual import getters
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip

from ..art.canvas import Canvas
from ..art.picture import RowRanges, compose_layers
from ..art.sea import sea
from ..terminal.cells import Cell
from ..terminal.internals import DirectScreen
from ..widgets.banner import is_backdrop_too_small, paint_too_small
from ..widgets.base_app import BaseApp
from .phase_widget import PhaseWidget, SeaLayout
from .piece import Piece, PieceGroup
from .playback import Beat
from .prompt_line import PromptLine
from .top_line import NoticeBar, TopLine


class TableTop(PieceGroup):
    """The container that fills the screen, except for the key bar.

    While no other widget lies over it, it gives its cells straight to ``Frames``. Going through
    Textual would turn the cells into escape codes for ``Frames`` to parse again, which triples the
    CPU time of a move.
    """

    app = getters.app(BaseApp)

    #: The main widget for the current phase, such as the table or the result.
    phase_widget: reactive[PhaseWidget | None] = reactive(None, init=False)
    #: A widget, such as the open chat, that is drawn over everything but the top line.
    overlay: reactive[Piece | None] = reactive(None, init=False)

    #: The animation step that is being shown, and its progress from 0 to 1.
    _beat_and_progress: tuple[Beat, float] | None = None
    #: A cache of everything except the animation, since most frames change only the animation.
    _static_canvas: Canvas | None = None
    _update_wanted: asyncio.Event | None = None
    #: Whether anything has changed inside the current ``batch_into_one_frame`` block. None outside
    #: such a block.
    _has_changed_in_frame: bool | None = None

    def __init__(self, prompt_line: PromptLine) -> None:
        super().__init__(id="backdrop")
        self.prompt_line = self.add(prompt_line)
        self.top_line = self.add(TopLine())
        self.notice_bar = NoticeBar()
        self._shown_callback: Callable[[], None] | None = None

    def show_notice(self, words: str) -> None:
        if words and not self.notice_bar.is_attached:
            self.add(self.notice_bar)
        self.notice_bar.message = words

    def call_when_shown(self, callback: Callable[[], None]) -> None:
        """Call ``callback`` once, just before the frame that shows the latest changes is sent."""
        self._shown_callback = callback
        self.schedule_update()

    # Placing and painting the child widgets

    def place_children(self, size: Size) -> Mapping[Piece, Region]:
        if (phase_widget := self.phase_widget) is None:
            return {}
        prompt = phase_widget.prompt_place(size)
        places = {phase_widget: size.region, self.prompt_line: self.prompt_line.place_for(prompt)}
        if self.overlay:
            places[self.overlay] = size.region
        places[self.top_line] = Region(0, 0, size.width, 1)
        if rows := self.notice_bar.rows_for(size.width):
            places[self.notice_bar] = Region(
                0, phase_widget.notice_row(size, rows), size.width, rows
            )
        return places

    def paint_background(self, canvas: Canvas) -> None:
        """Draw nothing, since ``_paint_static_canvas`` draws the sea."""

    def paint(self, canvas: Canvas) -> None:
        if is_backdrop_too_small(canvas.size, canvas.look.touch):
            paint_too_small(canvas, self.app.size)
            return
        if self._static_canvas is None or not self._static_canvas.matches(canvas.size, canvas.look):
            self._static_canvas = self._paint_static_canvas(Canvas(*canvas.size, canvas.look))
        canvas.add_canvas(self._static_canvas)
        if self._beat_and_progress and (phase_widget := self.phase_widget):
            phase_widget.paint_animation(canvas, *self._beat_and_progress)

    def _paint_static_canvas(self, canvas: Canvas) -> Canvas:
        phase_widget = self.phase_widget
        water = phase_widget.sea_layout(canvas.size) if phase_widget else SeaLayout()
        canvas.put(
            sea(*canvas.size, water.sand_rows, canvas.look, water.scenery_free_regions), 0, 0
        )
        super().paint(canvas)
        return canvas

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if repaint:
            self._static_canvas = None
        return super().refresh(repaint=repaint, layout=layout, recompose=recompose)

    def show_motion(self, motion: tuple[Beat, float] | None) -> None:
        """Draw this step of an animation over the widgets, without repainting them."""
        if motion != self._beat_and_progress:
            self._beat_and_progress = motion
            super().refresh()

    # Sending frames to the terminal

    def on_mount(self) -> None:
        self._update_wanted = asyncio.Event()
        self.run_worker(self._send_frames_on_request(self._update_wanted))

    def schedule_update(self) -> None:
        if self._update_wanted is None or self._displayed is None:
            self.repaint_rows()
        elif self._has_changed_in_frame is None:
            self._update_wanted.set()
        else:
            self._has_changed_in_frame = True

    @contextmanager
    def batch_into_one_frame(self) -> Iterator[None]:
        """Send all changes made in this block as one frame, when the block ends.

        The frame is sent directly, rather than by the ``_send_frames_on_request`` worker.
        """
        self._has_changed_in_frame = False
        try:
            yield
        finally:
            has_changed = self._has_changed_in_frame
            self._has_changed_in_frame = None
        if has_changed:
            self._send_frame()

    async def _send_frames_on_request(self, wanted: asyncio.Event) -> None:
        """Send a frame each time ``wanted`` is set.

        A long-running worker is cheaper than posting a Textual message for every frame.
        """
        while await wanted.wait():
            wanted.clear()
            self._send_frame()

    def _send_frame(self) -> None:
        phase_widget = self.phase_widget
        is_whole = phase_widget is None or phase_widget.is_mounted
        if is_whole and self.screen.is_active and self.app.is_running:
            self.canvas_to_render()
            if self._shown_callback:  # nothing changed, but the callback is waiting for a frame
                self.repaint_ranges({0: (0, 1)})

    def repaint_ranges(self, parts: RowRanges) -> None:
        screen = self.screen
        if isinstance(screen, DirectScreen) and screen.bypasses_compositor:
            self._draw_ranges(parts)
            self.app.flush()
        else:
            super().repaint_ranges(parts)

    def draw_rows(self, rows: Collection[int]) -> None:
        """Send these rows straight to ``Frames``, bypassing Textual's rendering."""
        width, height = self.canvas_to_render().size
        self._draw_ranges({y: (0, width) for y in rows if y < height})

    def _draw_ranges(self, parts: RowRanges) -> None:
        assert self._displayed
        rows = cast("dict[int, list[Cell]]", compose_layers(self._displayed.layers, parts))
        frames = self.app.frames
        for y in sorted(rows):
            frames.draw(parts[y][0], y, rows[y])
        self._run_shown_callback()

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = super().render_lines(crop)
        if not (isinstance(self.screen, DirectScreen) and self.screen.bypasses_compositor):
            self._run_shown_callback()
        return lines

    def _run_shown_callback(self) -> None:
        if callback := self._shown_callback:
            self._shown_callback = None
            callback()

"""What every screen has: a backdrop, a top line, a key bar, and complaints in place."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.reactive import var

from gofish_tui.tables.values.errors import Refused

from ..art.canvas import Canvas
from ..terminal.internals import DirectScreen
from .banner import (
    is_backdrop_too_small,
    is_too_small,
    paint_notice,
    paint_title,
    paint_too_small,
)
from .base_app import BaseApp
from .canvas_widget import CanvasWidget
from .key_bar import KeyBar

T = TypeVar("T")


class BaseScreen(DirectScreen[T]):
    AUTO_FOCUS = ""
    app = getters.app(BaseApp)

    #: Why the last key or click did nothing. It lasts until the next.
    complaint = var("", init=False)
    #: The app's notice, while this is the screen on top.
    notice = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self.backdrop = self.make_backdrop()
        self.key_bar = KeyBar()
        self.set_class(is_too_small(self.app.size), "-tiny", update=False)

    def make_backdrop(self) -> CanvasWidget:
        return CanvasWidget(self._paint, id="backdrop")

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.key_bar

    def paint(self, canvas: Canvas) -> None:
        """The backdrop."""
        raise NotImplementedError

    def watch_complaint(self) -> None:
        self.backdrop.refresh()

    def watch_notice(self) -> None:
        self.backdrop.refresh()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """For a message handler. The app does the same for every action."""
        try:
            yield
        except Refused as refusal:
            self.complaint = str(refusal)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""

    async def before_quitting(self) -> None:
        """A chance to keep what has been typed."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # nothing restyles a hidden screen, and it is slow
        self.app.input.note_new_screen()
        self.app.update_page_status(depth=self.app.screens_deep, copies=None)
        self.key_bar.read_bindings()
        self.notice = self.app.notice
        self.backdrop.refresh()  # it may show something that was changed on another screen

    def on_key(self, event: events.Key) -> None:
        """No binding or field wanted it. In another alphabet, none ever would."""
        if event.is_printable and not (self.complaint or (event.character or "").isascii()):
            self.complaint = (
                "The keys are Latin letters. Switch layout, or use the arrows and Enter."
            )

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(is_too_small(event.size), "-tiny")

    def paint_banner(self, canvas: Canvas, title: str, asides: Sequence[str] = ()) -> None:
        if self.notice:
            paint_notice(canvas, self.notice)
        else:
            paint_title(canvas, title, asides)

    def _paint(self, canvas: Canvas) -> None:
        # The canvas is the measure, since a new size reaches the app before it reaches this.
        if is_backdrop_too_small(canvas.size, canvas.look.touch):
            paint_too_small(canvas, self.app.size)
        else:
            self.paint(canvas)

"""The base class of all screens, with a painted backdrop, a key bar and error messages."""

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

    #: The message that explains why the last key or click was refused. The next input clears it.
    complaint = var("", init=False)
    #: A copy of the app's notice, kept up to date while this screen is on top.
    notice = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self.backdrop = self.make_backdrop()
        self.key_bar = KeyBar()
        self.set_class(is_too_small(self.app.size), "-tiny", update=False)

    def make_backdrop(self) -> CanvasWidget:
        return CanvasWidget(self._paint_backdrop, id="backdrop")

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.key_bar

    def paint(self, canvas: Canvas) -> None:
        """Paint the backdrop, which lies behind the screen's other widgets."""
        raise NotImplementedError

    def watch_complaint(self) -> None:
        self.backdrop.refresh()

    def watch_notice(self) -> None:
        self.backdrop.refresh()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Catch a ``Refused`` error and show its message.

        Action methods do not need this, since the app catches their refusals.
        """
        try:
            yield
        except Refused as refusal:
            self.complaint = str(refusal)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""

    async def before_quitting(self) -> None:
        """Save anything that has been typed. The app calls this just before it quits."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # restyling is slow, and a hidden screen's styles never change
        self.app.input.note_new_screen()
        self.app.update_page_status(depth=self.app.screen_depth, copies=None)
        self.key_bar.read_bindings()
        self.notice = self.app.notice
        self.backdrop.refresh()  # the backdrop may show a setting that another screen changed

    def on_key(self, event: events.Key) -> None:
        """Explain an unhandled non-ASCII key, which suggests a non-Latin keyboard layout."""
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

    def _paint_backdrop(self, canvas: Canvas) -> None:
        # Check the canvas's size, not the app's, since during a resize the app's size changes
        # first.
        if is_backdrop_too_small(canvas.size, canvas.look.touch):
            paint_too_small(canvas, self.app.size)
        else:
            self.paint(canvas)

"""What every screen has: a backdrop, a top line, a key bar, and complaints in place."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.cells import cell_len
from textual import events, getters
from textual.app import ComposeResult
from textual.geometry import Region, Size

from gofish_tui.tables.values.errors import Refused

from ..art.canvas import Canvas
from ..art.spans import first_that_fits, wrap
from ..terminal.internals import DirectScreen
from .base_app import BaseApp
from .key_bar import KeyBar
from .stage import Stage

MIN_WIDTH = 50
MIN_HEIGHT = 20

T = TypeVar("T")


def too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


class BaseScreen(DirectScreen[T]):
    AUTO_FOCUS = ""
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        #: Why the last key or click did nothing. It lasts until the next.
        self.complaint = ""
        #: Shown as the app's notices are, but on this screen alone.
        self.own_notice = ""
        self.backdrop = self.make_backdrop(self._paint)
        self.key_bar = KeyBar()
        self.set_class(too_small(self.app.size), "-tiny", update=False)

    def make_backdrop(self, painter: Callable[[Canvas], None]) -> Stage:
        return Stage(painter, id="backdrop")

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.key_bar

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Show what has changed."""
        self.backdrop.redraw()

    def complain(self, words: str) -> None:
        if words != self.complaint:
            self.complaint = words
            self.redraw()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """For a message handler. The app does the same for every action."""
        try:
            yield
        except Refused as refusal:
            self.complain(str(refusal))

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complain("")

    async def before_quitting(self) -> None:
        """A chance to keep what has been typed."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # nothing restyles a hidden screen, and it is slow
        self.app.input.note_new_screen()
        self.app.tell_page(depth=self.app.screens_deep, copies=None)
        self.key_bar.read_bindings()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        """No binding or field wanted it. In another alphabet, none ever would."""
        if event.is_printable and not (self.complaint or (event.character or "").isascii()):
            self.complain("The keys are Latin letters. Switch layout, or use the arrows and Enter.")

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(too_small(event.size), "-tiny")

    def paint_banner(
        self,
        canvas: Canvas,
        title: str,
        asides: Sequence[str] = (),
        notice_at: int = 0,
        *,
        keep: bool = False,
    ) -> None:
        """Short of room it drops the game's name, then the later asides. A notice goes over it,
        but starts at the row given if it takes several lines, or the title must be kept."""
        words = self.own_notice or self.app.notice
        notice = wrap([(words, "ink bold")], canvas.width - 2) if words else []
        top = notice_at if keep or len(notice) > 1 else 0
        if top or not notice:
            self._paint_title(canvas, title, asides)
        canvas.fill(Region(0, top, canvas.width, len(notice)), "alarm")
        for y, spans in enumerate(notice, top):
            canvas.centre(y, spans)

    def _paint_title(self, canvas: Canvas, title: str, asides: Sequence[str]) -> None:
        canvas.fill(Region(0, 0, canvas.width, 1), "bar")
        asides = list(asides)
        while len(asides) > 1 and cell_len(title + " · ".join(asides)) + 4 > canvas.width:
            asides.pop()
        end = canvas.right(canvas.width - 1, 0, [(" · ".join(asides), "soft")])
        words = [("GO FISH  ", "aqua bold"), (title, "text")]
        canvas.spans(1, 0, first_that_fits(end - 3, words, words[1:]), on="bar")

    def _paint(self, canvas: Canvas) -> None:
        # The canvas is the measure, since a new size reaches the app before it reaches this.
        if not too_small(Size(canvas.width, canvas.height + (not canvas.look.touch))):
            self.paint(canvas)
            return
        width, height = self.app.size
        notice = f"Too small: {width}×{height}. Go Fish needs {MIN_WIDTH}×{MIN_HEIGHT}."
        lines = wrap([(f"{notice} Enlarge the window to carry on.", "text")], canvas.width)
        canvas.fill(canvas.region, "panel")
        for row, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
            canvas.centre(row, line)

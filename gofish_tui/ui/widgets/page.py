"""Screens that show a panel of widgets over a picture of the sea, such as menus and dialogs."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var
from textual.screen import ModalScreen
from textual.widget import Widget

from ..art.canvas import Canvas
from ..art.sea import sea
from ..art.spans import Spans
from .base_screen import BaseScreen
from .canvas_widget import CanvasWidget
from .menu import Menu, MenuItem
from .text import Note, paragraphs

T = TypeVar("T")


class Group(Widget, inherit_bindings=False, inherit_css=False):
    """A container with no styles of its own."""


class Page(BaseScreen[T]):
    DEFAULT_CSS = """
    Page { align: center middle; }
    Page #panel {
        layer: panel; width: 100%; height: auto; max-height: 100%; margin: 1 0;
        padding: 1 1 0 1; background: $panel; color: $text;
    }
    Page Menu, Page TextPane, Page Rows {
        scrollbar-size: 1 1; scrollbar-color: $line; scrollbar-background: $panel;
        scrollbar-color-hover: $aqua; scrollbar-background-hover: $panel;
        scrollbar-color-active: $aqua; scrollbar-background-active: $panel;
    }
    Page Note { height: 2; dock: bottom; }
    Page Tabs { height: 2; }
    .-touch Page Note { height: 3; }
    .-touch Page Tabs { height: 4; }
    """
    SCOPED_CSS = False
    BINDINGS = [Binding("escape", "back", "back")]
    AUTO_FOCUS = "*"
    HEADING = ""
    MAX_WIDTH = 60
    #: Whether the panel fills the available height, however little it holds.
    FULL_HEIGHT = False

    #: A success message, which replaces the note until the next key or click.
    news = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self.note = Note()
        self.panel = Group(id="panel")

    @property
    def panel_width(self) -> int:
        """The width inside the panel.

        It is calculated before the first layout, so that widgets can be built at the right width
        and need no second layout.
        """
        return max(10, min(self.app.size.width, self.MAX_WIDTH) - 2)

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self.fit_panel(self.app.size.height)
        with self.panel:
            yield from self.compose_panel()
            yield self.note

    def fit_panel(self, height: int) -> None:
        styles = self.panel.styles
        room = max(3, height - 2 if height < 30 else min(height - 8, 44))
        styles.max_width = self.MAX_WIDTH
        styles.max_height = room
        if self.FULL_HEIGHT:
            styles.height = room

    def on_resize(self, event: events.Resize) -> None:
        self.fit_panel(event.size.height)

    def paint(self, canvas: Canvas) -> None:
        canvas.put(sea(canvas.width, canvas.height, 1, canvas.look), 0, 0)
        self.paint_banner(canvas, self.top_line())

    def top_line(self) -> str:
        return self.HEADING

    def note_spans(self) -> Spans:
        if self.complaint or self.news:
            return [(self.complaint, "bad bold") if self.complaint else (self.news, "good")]
        focused = self.focused
        about = focused.item if isinstance(focused, Menu) else focused
        if isinstance(about, MenuItem) and about.note_is_warning:
            again = " Tap it again to go on." if self.app.look.touch else ""
            return [(about.note + again, "bad")]
        return [(getattr(about, "note", ""), "soft")]

    def watch_complaint(self) -> None:
        self.show_note()

    def watch_news(self) -> None:
        self.show_note()

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self.news = ""

    @on(Menu.OptionHighlighted)
    @on(events.DescendantFocus)
    @on(events.ScreenResume)
    def show_note(self) -> None:
        self.note.spans = self.note_spans()

    async def action_back(self) -> None:
        self.dismiss()


class Dialog(Page[T], ModalScreen[T], inherit_css=True):
    """A modal page with a short text and a menu of actions."""

    MAX_WIDTH = 56

    def __init__(
        self, heading: str, words: Sequence[str] = (), *, click_selects: bool = False
    ) -> None:
        super().__init__()
        self.HEADING = heading
        self._words = words
        self.menu = Menu(self.items(), self.panel_width, click_selects=click_selects)

    def items(self) -> list[MenuItem]:
        raise NotImplementedError

    def compose_panel(self) -> ComposeResult:
        if self._words:
            words = CanvasWidget(self._paint_words)
            # Measure the text at the narrowest window's width, so that no resize cuts it off.
            words.styles.height = len(paragraphs(self._words, 46)) + 1
            yield words
        yield self.menu

    def _paint_words(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        for y, line in enumerate(paragraphs(self._words, min(46, canvas.width - 2))):
            canvas.draw_spans(1, y, line)


class Question(Dialog[int]):
    """A dialog that is dismissed with the chosen answer's index, or with None after Esc."""

    def __init__(self, heading: str, words: Sequence[str], *answers: str) -> None:
        self._answers = answers
        super().__init__(heading, words)

    def items(self) -> list[MenuItem]:
        return [MenuItem([(text, "text")], f"answer({n})") for n, text in enumerate(self._answers)]

    def action_answer(self, order: int) -> None:
        self.dismiss(order)

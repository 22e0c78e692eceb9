"""Helpers and widgets for styled text.

Text is passed to Textual as ``Content``, never as markup.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Static

from ..art.canvas import Canvas
from ..art.spans import Spans, wrap
from .canvas_widget import CanvasWidget
from .key_bar import KEY_REMINDER

#: A function that returns lines of text laid out for a given width.
LineMaker: TypeAlias = Callable[[int], Sequence[Spans]]
_SCROLLBAR_GAP = 1


def spans_to_content(*lines: Spans) -> Content:
    parts: list[tuple[str, str]] = []
    for spans in lines:
        parts += [*((text, _textual_style(style)) for text, style in spans), ("\n", "")]
    return Content.assemble(*parts[:-1])


def heading(text: str) -> Spans:
    return [(text, "aqua bold")]


def paragraphs(
    texts: Iterable[str], width: int, style: str = "text", indent: int = 0
) -> list[Spans]:
    return [line for text in texts for line in wrap([(text, style)], width, indent)]


@lru_cache(maxsize=256)
def _textual_style(style: str) -> str:
    words = [
        word if word in ("bold", "on") else f"${word.replace('_', '-')}" for word in style.split()
    ]
    return " ".join(words)


class TextPane(VerticalScroll, inherit_bindings=False):
    """Scrolling text that is laid out again when its width changes, so that charts fit."""

    DEFAULT_CSS = "TextPane { height: 1fr; scrollbar-gutter: stable; }"
    BINDINGS = [
        Binding("up", "scroll_up", "scroll", key_display="↑↓", group=KEY_REMINDER),
        Binding("down", "scroll_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    def __init__(self, make_lines: LineMaker, width: int) -> None:
        super().__init__()
        self._make_lines = make_lines
        self._width = width - _SCROLLBAR_GAP
        self._words = Static(spans_to_content(*make_lines(self._width)))

    def compose(self) -> ComposeResult:
        yield self._words

    def write(self, make_lines: LineMaker, *, keep_place: bool = False) -> None:
        self._make_lines = make_lines
        self._words.update(spans_to_content(*make_lines(self._width)))
        if not keep_place:
            self.scroll_home(animate=False)

    def action_scroll_end(self) -> None:
        """Scroll to the end at once.

        Textual's own method waits a frame, so a later key could take effect first.
        """
        self.scroll_end(animate=False, immediate=True)

    def on_resize(self) -> None:
        if 0 < (width := self.scrollable_content_region.width - _SCROLLBAR_GAP) != self._width:
            self._width = width
            self._words.update(spans_to_content(*self._make_lines(width)))


class Note(CanvasWidget):
    """The text beneath a panel, which describes the focused item or shows an error."""

    spans: reactive[Spans] = reactive((), init=False)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar" if any(text for text, _ in self.spans) else "panel")
        lines = wrap(self.spans, canvas.width - 2)
        lines[canvas.height - 1 :] = [
            [span for line in lines[canvas.height - 1 :] for span in line]
        ]
        for y, line in enumerate(lines):
            canvas.draw_spans(1, y, line, canvas.width - 2)

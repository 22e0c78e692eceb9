"""A screen of text to select with the mouse, for a terminal that does not let programs copy."""

from textual.binding import Binding

from ..art.canvas import Canvas
from ..art.spans import Spans, wrap
from ..widgets.base_screen import BaseScreen

_INSTRUCTIONS = "Select this with the mouse, and copy it as you would any text."
_TMUX_HELP = "For y to copy it by itself, tmux needs:", "tmux set -g set-clipboard on"


class CopySheet(BaseScreen[None]):
    """Shows the text alone with mouse reporting off, so that the terminal can select it."""

    BINDINGS = [Binding("escape", "dismiss", "back"), Binding("enter", "dismiss", show=False)]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._mouse_was_on = self.app.mouse_on

    def on_mount(self) -> None:
        self.app.use_mouse(False)

    def on_unmount(self) -> None:
        # If the app is exiting, leave the mouse off, so that mouse reports do not end up in the
        # shell.
        if self.app.is_running:
            self.app.use_mouse(self._mouse_was_on)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        paragraphs: list[Spans] = [[(_INSTRUCTIONS, "text")], []]
        paragraphs += [[(line, "aqua bold")] for line in self._text.splitlines()]
        if self.app.in_tmux:
            paragraphs += [[], *([(line, "soft")] for line in _TMUX_HELP)]
        lines = [line for paragraph in paragraphs for line in wrap(paragraph, canvas.width)]
        for y, line in enumerate(lines, 2):
            canvas.draw_spans(0, y, line)
        self.paint_banner(canvas, "Copy")

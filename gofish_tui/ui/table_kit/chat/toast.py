"""Briefly shows new lines of chat across the top of a screen that has no chat panel."""

from collections.abc import Sequence

from textual import events

from gofish_tui.tables.values.link import ChatLine

from ...art.canvas import Canvas
from ...art.spans import Span
from ...widgets.canvas_widget import CanvasWidget
from .fresh import RECENT_CHAT_SECONDS
from .panel import chat_lines

#: Enough rows for the longest chat message on the narrowest screen.
_MAX_TOAST_ROWS = 4


class ChatToast(CanvasWidget):
    # Start one row down, so as not to hide the notices in the top line.
    DEFAULT_CSS = "ChatToast { layer: cover; dock: top; width: 100%; offset-y: 1; }"

    def __init__(self, chat: Sequence[ChatLine]) -> None:
        super().__init__()
        self._chat = chat
        self._fit_height(self.app.size.width)

    def paint(self, canvas: Canvas) -> None:
        inside = canvas.panel(canvas.region)
        for y, spans in enumerate(self._wrapped_lines(canvas.width)):
            canvas.draw_spans(inside.x, y, spans, inside.width)

    def on_mount(self) -> None:
        self.set_timer(RECENT_CHAT_SECONDS, self._dismiss)

    def on_resize(self, event: events.Resize) -> None:
        self._fit_height(event.size.width)

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        event.stop()
        self._dismiss()

    def _dismiss(self) -> None:
        """Start the removal without awaiting it, since a widget cannot wait for its own removal."""
        self.remove()

    def _fit_height(self, width: int) -> None:
        self.styles.height = len(self._wrapped_lines(width))

    def _wrapped_lines(self, width: int) -> list[list[Span]]:
        return chat_lines(self._chat, width - 2, _MAX_TOAST_ROWS)

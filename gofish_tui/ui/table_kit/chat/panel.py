"""The widgets that show the chat at a table."""

from collections.abc import Sequence

from textual.geometry import Region
from textual.reactive import reactive

from gofish_tui.tables.values.link import ChatLine

from ...art.canvas import Canvas
from ...art.spans import Span, Spans, clip_spans, wrap
from ..piece import Piece


class ChatPanel(Piece):
    """Shows as many of the latest chat lines as fit.

    If even the last is too long, it is cut short.
    """

    chat: reactive[tuple[ChatLine, ...]] = reactive((), init=False)

    def paint(self, canvas: Canvas) -> None:
        space = canvas.region
        titled = space.height > 3
        lines = chat_lines(self.chat, space.width - 2, space.height - titled)
        shown = space.shrink((space.height - len(lines) - 1, 0, 0, 0)) if titled else space
        inside = canvas.panel(shown, "Chat" if titled else "")
        canvas.add_click_area_if_large(space, "chat")
        for y, spans in enumerate(lines, inside.y):
            canvas.draw_spans(inside.x, y, spans, inside.width)


class ChatSheet(Piece):
    """Shows the chat over the table while the player is typing.

    A click on it closes the chat. On a phone, the keyboard hides the bottom of the screen, so the
    chat and the game's status are both at the top.
    """

    chat: reactive[tuple[ChatLine, ...]] = reactive((), init=False)
    status: reactive[Spans] = reactive((), init=False)
    #: The region of the table's two-line prompt. The chat's field covers the second line.
    prompt_place = reactive(Region(), init=False)

    def paint(self, canvas: Canvas) -> None:
        prompt = self.prompt_place
        width = min(prompt.width, 100)
        lines = chat_lines(self.chat, width - 2, canvas.height // 3)
        if canvas.look.touch and self.status:
            gap: list[list[Span]] = [[]] if lines else []
            lines += gap + wrap(self.status, width - 2)
        if lines:
            place = Region((prompt.width - width) // 2, 1, width, len(lines) + 2)
            inside = canvas.panel(place, "Chat")
            for y, spans in enumerate(lines, inside.y):
                canvas.draw_spans(inside.x, y, spans, inside.width)
        if not canvas.look.touch:
            status = wrap(self.status, prompt.width)
            for y, line in enumerate(status, prompt.y + 1 - len(status)):
                canvas.draw_centred(y, line, prompt)
        canvas.add_click_area(canvas.region, "close_chat")


def chat_lines(chat: Sequence[ChatLine], width: int, rows: int) -> list[list[Span]]:
    """Return the latest lines of chat that fit in this many rows."""
    lines: list[list[Span]] = []
    for line in reversed(chat):
        # Add a bullet and quotation marks, so that a chat message cannot be passed off as a message
        # from the game.
        said = wrap([(f"• {line.name}: ", "good bold"), (f"“{line.text}”", "good")], width, 2)
        if len(said) + len(lines) > rows:
            return lines or [*said[: rows - 1], clip_spans([*said[rows - 1], *said[rows]], width)]
        lines[:0] = said
    return lines

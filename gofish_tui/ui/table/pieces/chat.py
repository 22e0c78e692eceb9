"""What people at the table have said."""

from collections.abc import Sequence

from textual.geometry import Region

from gofish_tui.tables.values.link import ChatLine

from ...art.canvas import Canvas
from ...art.spans import Span, Spans, clip_spans, wrap


def paint_chat(canvas: Canvas, space: Region, chat: Sequence[ChatLine]) -> None:
    """As many whole lines as fit. If the latest does not, its start; opening the chat shows all."""
    titled = space.height > 3
    lines = chat_lines(chat, space.width - 2, space.height - titled)
    shown = space.shrink((space.height - len(lines) - 1, 0, 0, 0)) if titled else space
    inside = canvas.panel(shown, "Chat" if titled else "")
    canvas.spot_if_easy(space, "chat")
    for y, spans in enumerate(lines, inside.y):
        canvas.spans(inside.x, y, spans, inside.width)


def paint_whole_chat(
    canvas: Canvas, room: int, chat: Sequence[ChatLine], status: Spans = ()
) -> None:
    """While a line is being written. It is at the top, where a phone's keyboard cannot hide it.

    ``room`` is the table's width, without the log at its side.
    """
    width = min(room, 100)
    lines = chat_lines(chat, width - 2, canvas.height // 3)
    if status:
        gap: list[list[Span]] = [[]] if lines else []
        lines += gap + wrap(status, width - 2)
    if lines:
        inside = canvas.panel(Region((room - width) // 2, 1, width, len(lines) + 2), "Chat")
        for y, spans in enumerate(lines, inside.y):
            canvas.spans(inside.x, y, spans, inside.width)


def chat_lines(chat: Sequence[ChatLine], width: int, rows: int) -> list[list[Span]]:
    """The latest that fit in so many rows."""
    lines: list[list[Span]] = []
    for line in reversed(chat):
        # Set off by a mark and quotes, so that nobody can pass their words off as the game's.
        said = wrap([(f"• {line.name}: ", "good bold"), (f"“{line.text}”", "good")], width, 2)
        if len(said) + len(lines) > rows:
            return lines or [*said[: rows - 1], clip_spans([*said[rows - 1], *said[rows]], width)]
        lines[:0] = said
    return lines

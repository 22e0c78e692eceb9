"""The running account of play, and the table's chat, each in its own place."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.geometry import Region

from gofish_tui.tables.values.link import ChatLine
from gofish_tui.words.move_log import TURN_OVER, LogLine, Tone, since_last_move

from ..art.canvas import Canvas
from ..art.spans import Span, Spans, clip_spans, first_that_fits, wrap
from ..scene import Scene

_ROOM_FOR_ASIDES = 62
_MOST_ROWS = 20
_INKS = {"plain": "text", "fish": "aqua", "book": "gold", "aside": "soft"}


@lru_cache(maxsize=4096)
def _entry_lines(
    parts: tuple[tuple[str, Tone], ...], number: int, old: bool, width: int
) -> list[list[Span]]:
    """``number`` is the move's, or 0 for none."""
    spans = [(f"{number}. ", "gold")] if number else []
    for text, tone in parts:
        if width >= _ROOM_FOR_ASIDES or text != f" {TURN_OVER}":
            spans.append((text, "soft" if old else _INKS[tone]))
    return wrap(spans, width, indent=2)


def entry_spans(entry: LogLine) -> list[Span]:
    return [(text, _INKS[tone]) for text, tone in entry.parts]


def wrapped(paragraphs: Iterable[Spans], width: int) -> list[list[Span]]:
    return [line for spans in paragraphs for line in wrap(spans, width, indent=2)]


def panel(canvas: Canvas, region: Region, title: str = "", aside: Spans = ()) -> Region:
    """Dark water for words to stand on. Returns the room for them."""
    canvas.fill(region, "panel")
    if title:
        end = canvas.spans(region.x + 1, region.y, [(title, "aqua bold")], region.width - 2)
        if not canvas.look.pictures:
            canvas.text(end + 1, region.y, "─" * (region.right - end - 2), "line")
        canvas.right(region.right - 1, region.y, first_that_fits(region.right - end - 2, aside))
    return region.shrink((bool(title), 1, 0, 1))


def paint_log(
    canvas: Canvas,
    space: Region,
    scene: Scene,
    back: int,
    *,
    numbered: bool = False,
    grows: bool = False,
) -> tuple[int, int]:
    """``back`` is how many lines up the reader has scrolled. With ``grows`` the panel is only as
    tall as its words. Returns how far back it really is, and the row beneath the panel."""
    titled, width = space.height >= 6, space.width - 2
    room = min(space.height - titled, _MOST_ROWS)
    news = since_last_move(scene.entries, scene.view.seat) if scene.playing and not numbered else 0
    move = sum(entry.mover is not None for entry in scene.entries) if numbered else 0
    lines: list[list[Span]] = []
    unread = 0
    for order in reversed(range(len(scene.entries))):
        if len(lines) > room + back and not (news and order >= news):
            break
        entry = scene.entries[order]
        number = move if entry.mover is not None else 0
        move -= number > 0
        lines += reversed(_entry_lines(tuple(entry.parts), number, order < news, width))
        unread = len(lines) if order >= news else unread
    back = min(back, max(0, len(lines) - room))
    visible = lines[back : back + room]
    while len(visible) > max(unread, 1) and not back and visible[-1][0][0][0] == " ":
        visible.pop()  # the tail of an old entry whose start has scrolled off
    hidden = unread - back - room if news or numbered else 0
    more = f"↑ {hidden} more" if hidden > 0 else f"↓ {back} newer" if back else ""
    more += ": PgUp" if hidden > 0 and width >= 40 and not canvas.look.touch else ""
    only_news = news and len(visible) <= unread - back
    title = "" if not titled else "Since your last turn" if only_news else "Play"
    region = Region(*space.offset, space.width, len(visible) + titled + 1) if grows else space
    inside = panel(canvas, region.intersection(space), title, [(more, "gold")])
    for y, spans in enumerate(reversed(visible), inside.y):
        canvas.spans(inside.x, y, spans, width)
    if more:
        canvas.spot_if_easy(region, "scroll(-3)" if hidden > 0 else "scroll(3)")
        if not titled:
            canvas.right(space.right, space.y, [(more[0], "gold bold")])
    return back, region.bottom


def paint_chat(canvas: Canvas, space: Region, chat: Sequence[ChatLine], may_write: bool) -> None:
    """As many whole lines as fit. If the latest does not, its start; opening the chat shows all."""
    titled, touch = space.height > 3, canvas.look.touch
    lines = _chat_lines(chat, space.width - 2, space.height - titled)
    if not lines and may_write and canvas.is_easy_to_press(space):
        lines = [[("Tap here to chat" if touch else "Press / to chat", "soft")]]
    shown = space.shrink((space.height - len(lines) - 1, 0, 0, 0)) if titled else space
    inside = panel(canvas, shown, "Chat" if titled else "")
    canvas.spot_if_easy(space, "chat")
    for y, spans in enumerate(lines, inside.y):
        canvas.spans(inside.x, y, spans, inside.width)


def paint_whole_chat(canvas: Canvas, chat: Sequence[ChatLine]) -> None:
    """While a line is being written. It is at the top, where a phone's keyboard cannot hide it."""
    width = min(canvas.width, 100)
    if lines := _chat_lines(chat, width - 2, canvas.height // 3):
        inside = panel(
            canvas, Region((canvas.width - width) // 2, 1, width, len(lines) + 2), "Chat"
        )
        for y, spans in enumerate(lines, inside.y):
            canvas.spans(inside.x, y, spans, inside.width)


def _chat_lines(chat: Sequence[ChatLine], width: int, rows: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    for line in reversed(chat):
        # Set off by a mark and quotes, so that nobody can pass their words off as the game's.
        said = wrapped([[(f"• {line.name}: ", "good bold"), (f"“{line.text}”", "good")]], width)
        if len(said) + len(lines) > rows:
            return lines or [*said[: rows - 1], clip_spans([*said[rows - 1], *said[rows]], width)]
        lines[:0] = said
    return lines

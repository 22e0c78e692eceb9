"""The running account of play. It shows only whole moves, and scrolls by them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.cardplay.log import LogLine, Tone, since_last_move
from gofish_tui.words.move_log import TURN_OVER

from ...art.canvas import Canvas
from ...art.spans import PICKED, Span, wrap
from ...scene import Scene
from .piece import Piece

_MOST_ROWS = 20
#: With this many rows it has a title, and with more it is only as tall as its words.
_ROWS_FOR_TITLE = 7
_ROWS_TO_SHRINK = 12
_INKS = {"plain": "text", "miss": "aqua", "score": "gold", "aside": "soft"}


class Entry(NamedTuple):
    parts: tuple[tuple[str, Tone], ...]
    #: The move's, or 0 to show none.
    number: int = 0
    #: From before the player's last move.
    old: bool = False
    marked: bool = False


class LogView(NamedTuple):
    #: The latest first.
    entries: tuple[Entry, ...]
    #: How many of the latest the reader has scrolled past.
    back: int = 0


def log_view(scene: Scene, back: int) -> LogView:
    lines = scene.entries
    news = since_last_move(lines, scene.view.seat) if scene.playing else 0
    orders = range(len(lines) - 1 - back, -1, -1)
    entries = tuple(Entry(tuple(lines[n].parts), old=n < news) for n in orders[:_MOST_ROWS])
    return LogView(entries, back)


def study_view(scene: Scene, back: int, start: int, proof: Sequence[int]) -> LogView:
    """A puzzle's moves, numbered as its explanations number them."""
    entries = []
    number = 0
    for line in scene.entries:
        number += line.mover is not None
        if line.start >= start:
            shown = number if line.mover is not None else 0
            entries.append(Entry(tuple(line.parts), shown, marked=line.start in proof))
    back = min(back, max(0, len(entries) - 1))
    return LogView(tuple(entries[::-1][back:]), back)


def entry_spans(entry: LogLine) -> list[Span]:
    return [(text, _INKS[tone]) for text, tone in entry.parts]


class Log(Piece[LogView, Region]):
    async def action_scroll(self, entries: int) -> None:
        await self.app.run_action(f"scroll({entries})", self.screen)

    def paint(self, canvas: Canvas, place: Region, shown: LogView) -> None:
        numbered = any(entry.number for entry in shown.entries)
        # A puzzle's moves need every row, unless it must be said that some are out of view.
        is_whole = numbered and not (
            shown.back or _latest(shown.entries, place.width - 2, place.height)[1]
        )
        titled = place.height >= _ROWS_FOR_TITLE and not is_whole
        lines, hidden = _fitted(
            shown.entries, place.width - 2, min(_MOST_ROWS, place.height - titled)
        )
        unread = sum(not entry.old for entry in hidden)
        more = f"↓ {shown.back} newer" if shown.back else f"↑ {unread} more" if unread else ""
        key = ": PgUp" if more.startswith("↑") and not canvas.look.touch else ""
        if place.height >= _ROWS_TO_SHRINK:
            place = place.split_horizontal(min(place.height, len(lines) + titled + 1))[0]
        inside = canvas.panel(place, "Play" if titled else "", [(more + key, "gold")])
        for y, spans in enumerate(lines, inside.y):
            canvas.spans(inside.x, y, spans, inside.width, "panel")
        if more:
            canvas.spot_if_easy(place, "scroll(3)" if shown.back else "scroll(-3)")
            if not titled:
                canvas.right(place.right, place.y, [(more[0], "gold bold")])


def _fitted(
    entries: Sequence[Entry], width: int, rows: int
) -> tuple[list[list[Span]], Sequence[Entry]]:
    """The lines of as many as fit, from the top, and the entries that do not. Later moves give
    way to marked ones."""
    lines, hidden = _latest(entries, width, rows)
    while any(entry.marked for entry in hidden) and any(not entry.marked for entry in entries):
        spared = next(order for order, entry in enumerate(entries) if not entry.marked)
        entries = [*entries[:spared], *entries[spared + 1 :]]
        lines, hidden = _latest(entries, width, rows)
    return lines, hidden


def _latest(
    entries: Sequence[Entry], width: int, rows: int
) -> tuple[list[list[Span]], Sequence[Entry]]:
    lines: list[list[Span]] = []
    for order, entry in enumerate(entries):
        own = _lines(entry, width)
        if len(lines) + len(own) > rows:
            return (lines, entries[order:]) if lines else (own[:rows], entries[1:])
        lines[:0] = own
    return lines, ()


@lru_cache(maxsize=4096)
def _lines(entry: Entry, width: int) -> list[list[Span]]:
    """Whose turn it is next shows at the seats, so it is left out where it would cost a line."""
    entry = entry._replace(parts=tuple(part for part in entry.parts if TURN_OVER not in part[0]))
    label = [(f"{entry.number}. ", PICKED if entry.marked else "gold")] if entry.number else []

    def wrapped(parts: Sequence[tuple[str, Tone]]) -> list[list[Span]]:
        inks = dict.fromkeys(_INKS, PICKED if entry.marked else "soft")
        inks = inks if entry.marked or entry.old else _INKS
        return wrap([*label, *((text, inks[tone]) for text, tone in parts)], width, indent=2)

    short = wrapped([part for part in entry.parts if part[1] != "aside"])
    return min(wrapped(entry.parts), short, key=len)

"""The widget for the move log. It shows only whole entries, and scrolls an entry at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from textual.reactive import reactive

from gofish_tui.cardplay.log import EntryPart, LogLine, last_move_index

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import PICKED_STYLE, Span, width_of, wrap
from .piece import Piece

StyledLines: TypeAlias = list[list[Span]]

_MAX_LOG_ROWS = 20
#: The log needs ``_MIN_ROWS_FOR_TITLE`` rows to show a title. With at least ``_MIN_ROWS_TO_SHRINK``
#: rows, its panel shrinks to fit the text.
_MIN_ROWS_FOR_TITLE = 7
_MIN_ROWS_TO_SHRINK = 12
#: The widths to try for players' names in the log's one-line-per-turn form, widest first.
_BRIEF_NAME_WIDTHS = (11, 8, 6)
_GAP_BETWEEN_TURNS = ("  ", "text")
_STYLE_BY_TONE = {
    "plain": "text",
    "miss": "aqua",
    "score": "gold",
    "aside": "soft",
    "spoken": "soft",
}


class LogContents(NamedTuple):
    lines: tuple[LogLine, ...] = ()
    names: tuple[str, ...] = ()
    #: The viewer's seat, or None if they are only watching.
    you: int | None = None


class LogEntry(NamedTuple):
    parts: tuple[EntryPart, ...]
    #: The move's number, or 0 to show none.
    number: int = 0
    #: Whether this entry is from before the player's last move, and so is dimmed.
    is_old: bool = False
    marked: bool = False


class VisibleLog(NamedTuple):
    """The lines of the log that fit in its widget, and how much is left out."""

    lines: StyledLines
    #: How many of the entries since the player's last move did not fit.
    unread: int = 0
    is_brief: bool = False
    #: How many log entries are visible. One scroll moves by at most this many.
    visible_entry_count: int = _MAX_LOG_ROWS


def entry_spans(line: LogLine) -> list[Span]:
    return [(text, _STYLE_BY_TONE[tone]) for text, tone in line.parts]


class MoveLogPanel(Piece):
    """Shows the moves as sentences.

    If the moves since the player's last one do not all fit, it uses a brief form instead, with one
    line for each turn.
    """

    DEFAULT_CSS = "MoveLogPanel { height: 8; }"

    contents = reactive(LogContents(), init=False)
    #: How many entries the log is scrolled back from the latest, or None if it is not scrolled.
    scrolled_back: reactive[int | None] = reactive(None, init=False)

    #: The lines that were painted last, and whether there was room for a title.
    _last_painted = VisibleLog([])
    _has_room_for_title = True

    def watch_contents(self) -> None:
        self.scrolled_back = None

    def action_scroll(self, entries: int) -> None:
        """Scroll by this many entries, but at most a page, so that no entry is skipped.

        If the log is abbreviated, the first scroll back only expands it into full sentences.
        """
        if self._last_painted.is_brief and entries < 0:
            self.scrolled_back = 0
            return
        entries = max(entries, -self._last_painted.visible_entry_count)
        # A log this short might fit only one entry, so scroll by one.
        if not self._has_room_for_title:
            entries = min(entries, 1)
        back = min((self.scrolled_back or 0) - entries, self.entry_count - 1)
        self.scrolled_back = back if back > 0 else None

    @property
    def entry_count(self) -> int:
        return len(self.contents.lines)

    def has_title(self, width: int, rows: int) -> bool:
        return rows >= _MIN_ROWS_FOR_TITLE

    def visible_lines(self, width: int, rows: int) -> VisibleLog:
        lines, _, you = self.contents
        news = last_move_index(lines, you)
        orders = range(len(lines) - 1 - (self.scrolled_back or 0), -1, -1)
        shown, count = fit_latest_entries(
            [LogEntry(lines[n].parts, is_old=n < news) for n in orders[:_MAX_LOG_ROWS]], width, rows
        )
        hidden = lines[news : orders[count] + 1] if count < len(orders) else ()
        misses_an_ask = any(line.brief and line.mover != you for line in hidden)
        # Switch to one line per turn only if the log has few rows, since many such lines would be
        # hard to read.
        if (
            misses_an_ask
            and you is not None
            and self.scrolled_back is None
            and rows < _MIN_ROWS_TO_SHRINK
        ):
            return VisibleLog(_fit_brief_form(self.contents, width, rows), is_brief=True)
        return VisibleLog(
            shown, unread=min(len(hidden), _MAX_LOG_ROWS - count), visible_entry_count=count
        )

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        titled = self.has_title(width, canvas.height)
        fit = self.visible_lines(width, min(_MAX_LOG_ROWS, canvas.height - titled))
        self._last_painted = fit
        self._has_room_for_title = titled
        more = self._scroll_hint(fit)
        key = ": PgUp" if more.startswith("↑") and not canvas.look.touch else ""
        place = canvas.region
        if place.height >= _MIN_ROWS_TO_SHRINK:
            place = place.split_horizontal(min(place.height, len(fit.lines) + titled + 1))[0]
        inside = canvas.panel(place, "Play" if titled else "", [(more + key, "gold")])
        for y, spans in enumerate(fit.lines, inside.y):
            canvas.draw_spans(inside.x, y, spans, inside.width, on="panel")
        if more:
            canvas.add_click_area_if_large(
                place, "scroll(3)" if self.scrolled_back else "scroll(-3)"
            )
            if not titled:
                room = place.right - inside.x - width_of(fit.lines[0] if fit.lines else ()) - 1
                named = [(f"{more[0]}{key.lstrip(':')}", "gold bold")]
                arrow = named if width_of(named) <= room else [(more[0], "gold bold")]
                canvas.draw_right_aligned(place.right, place.y, arrow)

    def _scroll_hint(self, fit: VisibleLog) -> str:
        if self.scrolled_back:
            return f"↓ {self.scrolled_back} newer"
        if fit.is_brief:
            return "↑ in full"
        return f"↑ {fit.unread} more" if fit.unread else ""


def _fit_brief_form(contents: LogContents, width: int, rows: int) -> StyledLines:
    """Return the most detailed abbreviation of the log that fits.

    If none fits, return the last lines of the shortest one.
    """
    for lines in _brief_forms(contents, width):
        if len(lines) <= rows:
            break
    return lines[-rows:]


def _brief_forms(contents: LogContents, width: int) -> Iterator[StyledLines]:
    """Yield the latest turns in ever shorter forms.

    The player's own asks are dropped first, then names are shortened, and then the line breaks
    between turns are removed.
    """
    news = contents.lines[last_move_index(contents.lines, contents.you) :]
    asks = [line for line in news if line.brief]
    others = [line for line in asks if line.mover != contents.you]
    for cells in _BRIEF_NAME_WIDTHS:
        for some in (asks, others):
            yield [
                line
                for turn in _brief_turn_lines(contents, some, cells)
                for line in wrap(turn, width, 2)
            ]
    # The caller falls back on the last layout if none fits. So end by repeating the middle name
    # width, which is easier to read than the narrowest.
    for cells in (*_BRIEF_NAME_WIDTHS, _BRIEF_NAME_WIDTHS[1]):
        run_on = [
            span
            for turn in _brief_turn_lines(contents, others, cells)
            for span in (*turn, _GAP_BETWEEN_TURNS)
        ]
        yield wrap(run_on[:-1], width)


def _brief_turn_lines(
    contents: LogContents, asks: Sequence[LogLine], name_cells: int
) -> Iterator[list[Span]]:
    """Yield a line for each turn, such as "Ann asked Bo 7✓ K✓, Cy 2✗"."""
    names = clip_names(contents.names, name_cells)
    for mover, turn in groupby(asks, lambda line: line.mover or 0):
        spans = [
            ("You" if mover == contents.you else names[mover], "text bold"),
            (" asked", "soft"),
        ]
        briefs = [line.brief for line in turn if line.brief]
        for order, (target, run) in enumerate(groupby(briefs, lambda each: each.target)):
            if order:  # attach the comma to the previous ask, so that no line starts with one
                spans[-1] = (f"{spans[-1][0]},", spans[-1][1])
            spans.append((f" {'you' if target == contents.you else names[target]}", "text"))
            spans += [
                (f" {each.label}✓", "good bold") if each.hit else (f" {each.label}✗", "aqua")
                for each in run
            ]
        yield spans


def fit_latest_entries(
    entries: Sequence[LogEntry], width: int, rows: int
) -> tuple[StyledLines, int]:
    """Return the lines of as many of the latest entries as fit, and the number of those entries."""
    lines: StyledLines = []
    for order, entry in enumerate(entries):
        own = _wrap_entry(entry, width)
        if len(lines) + len(own) > rows:
            return (lines, order) if lines else (own[:rows], 1)
        lines[:0] = own
    return lines, len(entries)


@lru_cache(maxsize=4096)
def _wrap_entry(entry: LogEntry, width: int) -> StyledLines:
    """Wrap an entry into lines. An aside such as "Go again." is dropped if it would add a line."""
    label = (
        [(f"{entry.number}. ", PICKED_STYLE if entry.marked else "gold")] if entry.number else []
    )
    styles = _STYLE_BY_TONE
    if entry.marked or entry.is_old:
        styles = dict.fromkeys(_STYLE_BY_TONE, PICKED_STYLE if entry.marked else "soft")

    def lines_of(parts: Sequence[EntryPart]) -> StyledLines:
        return wrap([*label, *((text, styles[tone]) for text, tone in parts)], width, indent=2)

    parts = [part for part in entry.parts if part[1] != "spoken"]
    return min(lines_of(parts), lines_of([part for part in parts if part[1] != "aside"]), key=len)

"""The widget for the move log. It shows only whole entries, and scrolls an entry at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from textual.reactive import reactive

from gofish_tui.cardplay.log import LogLine, Part, last_move_index

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import PICKED_STYLE, Span, width_of, wrap
from .piece import Piece

Lines: TypeAlias = list[list[Span]]

_MOST_ROWS = 20
#: The least height at which the log has a title, and the least at which its panel shrinks to fit
#: its text.
_ROWS_FOR_TITLE = 7
_ROWS_TO_SHRINK = 12
#: The widths to try for players' names in the log's one-line-per-turn form, widest first.
_BRIEF_NAMES = (11, 8, 6)
_GAP = ("  ", "text")
_INKS = {"plain": "text", "miss": "aqua", "score": "gold", "aside": "soft", "spoken": "soft"}


class Account(NamedTuple):
    lines: tuple[LogLine, ...] = ()
    names: tuple[str, ...] = ()
    #: The viewer's seat, or None if they are only watching.
    you: int | None = None


class Entry(NamedTuple):
    parts: tuple[Part, ...]
    #: The move's number, or 0 to show none.
    number: int = 0
    #: Whether this entry is from before the player's last move, and so is dimmed.
    old: bool = False
    marked: bool = False


class Fit(NamedTuple):
    """The lines of the log that fit in its widget, and how much is left out."""

    lines: Lines
    #: How many entries since the player's last move did not fit.
    unread: int = 0
    is_brief: bool = False
    #: How many entries are in view, which limits how far one scroll may go.
    entries: int = _MOST_ROWS


def entry_spans(line: LogLine) -> list[Span]:
    return [(text, _INKS[tone]) for text, tone in line.parts]


class Log(Piece):
    """Shows the moves as sentences.

    If the moves since the player's last one do not all fit, it uses a brief form instead, with one
    line for each turn.
    """

    DEFAULT_CSS = "Log { height: 8; }"

    account = reactive(Account(), init=False)
    #: How many entries the log is scrolled back from the latest, or None if it is not scrolled.
    back: reactive[int | None] = reactive(None, init=False)

    #: The lines that were painted last, and whether there was room for a title.
    _painted = Fit([])
    _is_tall = True

    def watch_account(self) -> None:
        self.back = None

    def action_scroll(self, entries: int) -> None:
        """Scroll by this many entries, but by no more than a page, so that none is skipped.

        If the brief form is shown, the first scroll back only expands it into sentences.
        """
        if self._painted.is_brief and entries < 0:
            self.back = 0
            return
        entries = max(entries, -self._painted.entries)
        if not self._is_tall:  # a short log may show only one entry at a time
            entries = min(entries, 1)
        back = min((self.back or 0) - entries, self.entry_count - 1)
        self.back = back if back > 0 else None

    @property
    def entry_count(self) -> int:
        return len(self.account.lines)

    def has_title(self, width: int, rows: int) -> bool:
        return rows >= _ROWS_FOR_TITLE

    def fit(self, width: int, rows: int) -> Fit:
        lines, _, you = self.account
        news = last_move_index(lines, you)
        orders = range(len(lines) - 1 - (self.back or 0), -1, -1)
        shown, count = latest_that_fit(
            [Entry(lines[n].parts, old=n < news) for n in orders[:_MOST_ROWS]], width, rows
        )
        hidden = lines[news : orders[count] + 1] if count < len(orders) else ()
        misses_an_ask = any(line.brief and line.mover != you for line in hidden)
        # Use the brief form only in a short log, since many rows of it would be hard to read.
        if misses_an_ask and you is not None and self.back is None and rows < _ROWS_TO_SHRINK:
            return Fit(_briefly(self.account, width, rows), is_brief=True)
        return Fit(shown, unread=min(len(hidden), _MOST_ROWS - count), entries=count)

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        titled = self.has_title(width, canvas.height)
        fit = self.fit(width, min(_MOST_ROWS, canvas.height - titled))
        self._painted = fit
        self._is_tall = titled
        more = self._word_of_more(fit)
        key = ": PgUp" if more.startswith("↑") and not canvas.look.touch else ""
        place = canvas.region
        if place.height >= _ROWS_TO_SHRINK:
            place = place.split_horizontal(min(place.height, len(fit.lines) + titled + 1))[0]
        inside = canvas.panel(place, "Play" if titled else "", [(more + key, "gold")])
        for y, spans in enumerate(fit.lines, inside.y):
            canvas.spans(inside.x, y, spans, inside.width, on="panel")
        if more:
            canvas.add_click_area_if_large(place, "scroll(3)" if self.back else "scroll(-3)")
            if not titled:
                room = place.right - inside.x - width_of(fit.lines[0] if fit.lines else ()) - 1
                named = [(f"{more[0]}{key.lstrip(':')}", "gold bold")]
                arrow = named if width_of(named) <= room else [(more[0], "gold bold")]
                canvas.align_right(place.right, place.y, arrow)

    def _word_of_more(self, fit: Fit) -> str:
        if self.back:
            return f"↓ {self.back} newer"
        if fit.is_brief:
            return "↑ in full"
        return f"↑ {fit.unread} more" if fit.unread else ""


def _briefly(account: Account, width: int, rows: int) -> Lines:
    """Return the fullest brief form that fits.

    If none does, return the last rows of the final one.
    """
    for lines in _brief_forms(account, width):
        if len(lines) <= rows:
            break
    return lines[-rows:]


def _brief_forms(account: Account, width: int) -> Iterator[Lines]:
    """Yield the latest turns in ever shorter forms.

    The player's own asks are dropped first, then names are shortened, and then the line breaks
    between turns are removed.
    """
    news = account.lines[last_move_index(account.lines, account.you) :]
    asks = [line for line in news if line.brief]
    others = [line for line in asks if line.mover != account.you]
    for cells in _BRIEF_NAMES:
        for some in (asks, others):
            yield [line for turn in _turns(account, some, cells) for line in wrap(turn, width, 2)]
    # The final form is used when none fits, so it goes back to longer, more readable names.
    for cells in (*_BRIEF_NAMES, _BRIEF_NAMES[1]):
        run_on = [span for turn in _turns(account, others, cells) for span in (*turn, _GAP)]
        yield wrap(run_on[:-1], width)


def _turns(account: Account, asks: Sequence[LogLine], name_cells: int) -> Iterator[list[Span]]:
    """Yield a line for each turn, such as "Ann asked Bo 7✓ K✓, Cy 2✗"."""
    names = clip_names(account.names, name_cells)
    for mover, turn in groupby(asks, lambda line: line.mover or 0):
        spans = [("You" if mover == account.you else names[mover], "text bold"), (" asked", "soft")]
        briefs = [line.brief for line in turn if line.brief]
        for order, (target, run) in enumerate(groupby(briefs, lambda each: each.target)):
            if order:  # attach the comma to the previous ask, so that no line starts with one
                spans[-1] = (f"{spans[-1][0]},", spans[-1][1])
            spans.append((f" {'you' if target == account.you else names[target]}", "text"))
            spans += [
                (f" {each.label}✓", "good bold") if each.hit else (f" {each.label}✗", "aqua")
                for each in run
            ]
        yield spans


def latest_that_fit(entries: Sequence[Entry], width: int, rows: int) -> tuple[Lines, int]:
    """Return the lines of as many of the latest entries as fit, and the number of those entries."""
    lines: Lines = []
    for order, entry in enumerate(entries):
        own = _wrapped(entry, width)
        if len(lines) + len(own) > rows:
            return (lines, order) if lines else (own[:rows], 1)
        lines[:0] = own
    return lines, len(entries)


@lru_cache(maxsize=4096)
def _wrapped(entry: Entry, width: int) -> Lines:
    """Wrap an entry into lines. An aside such as "Go again." is dropped if it would add a line."""
    label = (
        [(f"{entry.number}. ", PICKED_STYLE if entry.marked else "gold")] if entry.number else []
    )
    styles = _INKS
    if entry.marked or entry.old:
        styles = dict.fromkeys(_INKS, PICKED_STYLE if entry.marked else "soft")

    def lines_of(parts: Sequence[Part]) -> Lines:
        return wrap([*label, *((text, styles[tone]) for text, tone in parts)], width, indent=2)

    parts = [part for part in entry.parts if part[1] != "spoken"]
    return min(lines_of(parts), lines_of([part for part in parts if part[1] != "aside"]), key=len)

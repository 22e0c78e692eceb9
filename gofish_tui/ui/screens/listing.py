"""A screen that is a list of rows: a menu, a form, or a page to read."""

from collections.abc import Sequence
from inspect import isawaitable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from ..art.canvas import Canvas
from ..art.spans import wrap
from ..art.water import water
from ..rows import Row, paint_rows, plain
from ..widgets.bars import BACK, QUIT, Banner, Key, KeyBar
from ..widgets.page import Page
from .base import BaseScreen, bind, edited

_NOTE_LINES = 2
_FAR = 10**6


class ListScreen(BaseScreen):
    BINDINGS = [
        bind("up,shift+tab", "scroll(-1)"),
        bind("down,tab", "scroll(1)"),
        bind("pageup", "page(-1)"),
        bind("pagedown,space", "page(1)"),
        bind("home", f"scroll(-{_FAR})"),
        bind("end", f"scroll({_FAR})"),
        bind("left", "sideways(-1)"),
        bind("right", "sideways(1)"),
        bind("enter", "enter"),
        bind("escape", "back"),
    ]
    HEADING = ""
    MAX_WIDTH = 78
    #: Whether the cursor goes from the last row to the first.
    WRAPS = True
    #: Whether a first click only selects, because more than one thing can be done to a row.
    CLICK_SELECTS = False

    def __init__(self) -> None:
        super().__init__()
        self.banner, self.page, self.key_bar = Banner(), Page(), KeyBar()
        self.current_rows: Sequence[Row] = ()
        self.cursor = 0
        #: Good news, in the note's place until the next key.
        self.notice = ""
        self._subject: object = None
        self._top = 0
        self._page_height = 10

    def rows(self, width: int) -> Sequence[Row]:
        raise NotImplementedError

    def top_line(self) -> str:
        return self.HEADING

    def keys(self) -> tuple[Key, ...]:
        return Key("↑↓", "move", worth=1), Key("enter", "choose", "enter"), BACK, QUIT

    @property
    def selected(self) -> Row | None:
        rows = self.current_rows
        return (
            rows[self.cursor] if self.cursor < len(rows) and rows[self.cursor].selectable else None
        )

    @property
    def column_width(self) -> int:
        return min(self.app.size.width - 2, self.MAX_WIDTH)

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.page, self.key_bar)

    def before_input(self) -> None:
        super().before_input()
        self.notice = ""

    def redraw(self) -> None:
        rows = self.current_rows = self.rows(max(20, self.column_width - 3))
        stops = self._stops()
        same = [i for i in stops if self._subject is not None and rows[i].subject == self._subject]
        self._select(min(same or stops, key=lambda i: abs(i - self.cursor), default=0))
        self.banner.show((self.top_line(),))
        self.key_bar.show(self.keys())
        self.page.show(lambda canvas: self.paint_page(canvas))

    def paint_page(self, canvas: Canvas) -> None:
        self.paint_list(canvas, canvas.region.shrink((canvas.height > 20, 0, 0, 0)))

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        """The rows, their note, and water in any room left over."""
        rows, width = self.current_rows, self.column_width
        notes = _NOTE_LINES if self.complaint or self.notice or any(r.note for r in rows) else 0
        spare = area.height - len(rows) - notes
        if spare >= 4:
            depth = min(spare - 2, max(2, canvas.height // 6))
            water(canvas, Region(0, area.bottom - depth, canvas.width, depth))
        height = min(len(rows) + (spare > 0), area.height - notes)
        space = Region((canvas.width - width) // 2, area.y, width, height)
        self.paint_scrolling(canvas, space, range(len(rows)))
        self.paint_note(canvas, Region(space.x + 2, space.bottom, width - 2, notes))

    def paint_scrolling(self, canvas: Canvas, space: Region, part: range) -> None:
        height = self._page_height = max(1, space.height)
        if self.selected and self.cursor in part:
            at = self.cursor - part.start
            # With the rows before the first stop, so that its heading can be reached.
            above = 0 if self.cursor == self._stops()[0] else at - 1
            self._top = max(min(self._top, above), at - height + 1 + (height > 4))
        self._top = max(0, min(self._top, len(part) - height))
        paint_rows(canvas, space, self.current_rows, part[self._top :], self.cursor)
        if self._top:
            canvas.button(space.right, space.y, plain("▲", "gold"), "page(-1)")
        if self._top + height < len(part):
            canvas.button(space.right, space.bottom - 1, plain("▼", "gold"), "page(1)")

    def paint_note(self, canvas: Canvas, space: Region) -> None:
        for row, line in zip(space.line_range, wrap([self.note()], space.width), strict=False):
            canvas.spans(space.x, row, line, space.width)

    def note(self) -> tuple[str, str]:
        if self.complaint or self.notice:
            return (self.complaint, "bad bold") if self.complaint else (self.notice, "good")
        return self.selected.note if self.selected else "", "soft"

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        field = self.selected.field if self.selected else None
        if field and (text := edited(field.text, event, field.limit)) is not None:
            field.retype(text)
            return True
        for index, row in enumerate(self.current_rows):
            if isinstance(event, events.Key) and row.key == event.character and row.key:
                await self.action_press(index)
                return True
        return False

    def action_scroll(self, lines: int) -> None:
        if not (stops := self._stops()):
            self._top = max(0, self._top + lines)
            return
        order = stops.index(self.cursor) + lines
        wraps = self.WRAPS and abs(lines) == 1
        self._select(stops[order % len(stops) if wraps else max(0, min(order, len(stops) - 1))])

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(2, self._page_height - 2))

    def action_sideways(self, step: int) -> None:
        if self.selected and (choice := self.selected.choice):
            choice.choose((choice.chosen + step) % len(choice.options))

    def action_choose(self, index: int, option: int) -> None:
        choice = self.current_rows[index].choice if index < len(self.current_rows) else None
        if choice and option < len(choice.options):
            self._select(index)
            choice.choose(option)

    async def action_enter(self) -> None:
        await self.action_press(self.cursor)

    async def action_press(self, index: int) -> None:
        if index in self._stops():
            was = self.cursor
            self._select(index)
            if self.CLICK_SELECTS and was != index:
                return
            if (run := self.current_rows[index].run) and isawaitable(result := run()):
                await result

    def to_top(self) -> None:
        self.cursor, self._top, self._subject = 0, 0, None

    def _stops(self) -> list[int]:
        return [index for index, row in enumerate(self.current_rows) if row.selectable]

    def _select(self, index: int) -> None:
        self.cursor = index
        self._subject = self.selected.subject if self.selected else None

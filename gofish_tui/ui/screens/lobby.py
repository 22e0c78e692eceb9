"""A server's first screen: the menu, beside who is here and what is being played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.geometry import Region

from gofish_tui.tables.lobby import MAX_CODE
from gofish_tui.tables.remote import RemoteSession
from gofish_tui.tables.setup import Seat
from gofish_tui.tables.visitors import ListedTable
from gofish_tui.words.phrases import listed
from gofish_tui.words.rulebook import summary

from ..art import lettering
from ..art.canvas import Canvas
from ..art.spans import wrap
from ..rows import Field, Row, heading, paint_rows, plain
from ..widgets.bars import BACK, QUIT, Key
from .home import HomeScreen
from .listing import ListScreen
from .setup import SetupScreen

_MENU_WIDTH = 26


class LobbyScreen(HomeScreen):
    MAX_WIDTH = 110

    def __init__(self, session: RemoteSession) -> None:
        super().__init__()
        self._remote = session
        self._menu_length = 0

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        while True:
            if self.is_active:
                self.redraw()
            await self._remote.lobby.hall.changed()

    def more_ways_to_play(self) -> list[Row]:
        return [
            Row(
                plain("Open a table"), self._open_table, "t", "For friends, with bots if you like."
            ),
            Row(plain("Join by code"), self._by_code, "j", "A private table, or your held seat."),
        ]

    def rows(self, width: int) -> Sequence[Row]:
        menu, tables = self.menu(), self._remote.lobby.hall.view.tables
        self._menu_length = len(menu)
        open_tables = [self._table_row(table) for table in tables if not table.playing]
        games = [self._table_row(table) for table in tables if table.playing]
        return [
            *menu,
            heading("Open tables"),
            *(open_tables or [Row(plain("None yet: press t to open one.", "soft"))]),
            heading("Games to watch"),
            *(games or [Row(plain("None just now.", "soft"))]),
        ]

    def _table_row(self, table: ListedTable) -> Row:
        setup = table.setup
        names = [seat.name for seat in setup.seats if not seat.is_open]
        free = len(setup.seats) - len(names)
        rules = summary(setup.rules, setup.target) + " · coach on" * (
            setup.coach and len(setup.humans) > 1
        )
        label = [
            (table.code.ljust(7) + " ", "gold"),
            (f"{free} free  " * bool(free), "good"),
            (rules, "text bold"),
            (f"  {', '.join(names)}", "soft"),
        ]
        act = self._remote.watch if table.playing else self._remote.join

        async def go() -> None:
            await self.gofish.sit(await act(table.code))

        verb = "Watch" if table.playing else "Join"
        return Row(label, go, note=f"{verb} {listed(names)}: {rules}", subject=(table.code,))

    def action_sideways(self, step: int) -> None:
        """Between the menu and the tables."""
        self.to_top()
        if step > 0:
            self.action_scroll(self._menu_length)

    def paint_page(self, canvas: Canvas) -> None:
        rows, menu, width = self.current_rows, self._menu_length, self.column_width
        left, y = (canvas.width - width) // 2, 0
        if canvas.height >= 22:
            y = 1
            lettering.headline(canvas, y, "GO FISH", ("aqua", "gold"))
            y += lettering.HEIGHT + (canvas.height > 22)
        people = [person.name for person in self._remote.lobby.hall.view.people]
        here = [(f"Here now ({len(people)}): ", "aqua bold"), (", ".join(people[:60]), "text")]
        lines = wrap(here, width - 3)[: 1 + (canvas.height >= 22)]
        bottom = canvas.height - 2 - len(lines)
        if width < 70:
            self.paint_scrolling(canvas, Region(left, y, width, bottom - y), range(len(rows)))
        else:
            paint_rows(
                canvas, Region(left, y + 1, _MENU_WIDTH, menu), rows, range(menu), self.cursor
            )
            frame = Region(left + _MENU_WIDTH + 1, y, width - _MENU_WIDTH - 1, bottom - y)
            inside = canvas.box(frame)
            canvas.titles(frame, plain("Lobby", "text bold"))
            self.paint_scrolling(canvas, inside, range(menu, len(rows)))
        for row, line in enumerate(lines, bottom):
            canvas.spans(left + 2, row, line)
        self.paint_note(canvas, Region(left + 2, canvas.height - 2, width - 2, 2))

    def top_line(self) -> str:
        known = "a guest" if self._remote.rejoin_code else "known by your key"
        return f"You are {self.session.settings.name}, {known}"

    async def _open_table(self) -> None:
        setup = self.session.settings.setup
        if len(setup.humans) < 2:
            setup = replace(setup, seats=(Seat(), Seat()))
        await self.app.push_screen(SetupScreen(setup))

    async def _by_code(self) -> None:
        await self.app.push_screen(CodeScreen(self._remote))


class CodeScreen(ListScreen):
    HEADING = "Join by code"
    MAX_WIDTH = 60

    def __init__(self, session: RemoteSession) -> None:
        super().__init__()
        self._remote = session
        self._code = ""

    def rows(self, width: int) -> Sequence[Row]:
        field = Field(self._code, "", MAX_CODE, partial(setattr, self, "_code"))
        note = "Type a table's code, or the rejoin code you were shown."
        return [
            Row(plain("Code"), note=note, field=field),
            Row(),
            Row(plain("Join"), self._join, note="Take a seat."),
            Row(plain("Watch"), self._watch, note="Look on, without seeing any hands."),
        ]

    def keys(self) -> tuple[Key, ...]:
        return Key("enter", "join", "enter"), BACK, QUIT

    async def action_enter(self) -> None:
        await (self._join() if self.cursor == 0 else super().action_enter())

    async def _join(self) -> None:
        await self.gofish.sit(await self._remote.join(self._code))

    async def _watch(self) -> None:
        await self.gofish.sit(await self._remote.watch(self._code))

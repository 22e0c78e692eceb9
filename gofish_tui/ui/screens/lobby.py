"""A server's first screen, which shows the menu, the people online and the tables."""

import asyncio
from collections.abc import Sequence
from random import random

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.cardplay.phrases import listed
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.values.codes import MAX_INVITATION_LENGTH
from gofish_tui.tables.values.lobby_view import ListedTable, LobbyView
from gofish_tui.tables.values.setup import Seat
from gofish_tui.text import MAX_NAME_LENGTH
from gofish_tui.words.rulebook import game_summary

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..messages import JoinedTable
from ..widgets.canvas_widget import CanvasWidget
from ..widgets.field import Field
from ..widgets.form import Form, Row
from ..widgets.menu import Menu, MenuItem
from ..widgets.page import Group
from ..widgets.text import heading
from .devices import DevicesScreen
from .home import OTHER_MENU_ITEMS, PLAY_MENU_ITEMS, MainMenuScreen, menu_binding
from .server_setup import ServerSetup

#: The width, in cells, that all the players' names share in a table's listing. Each name gets at
#: least ``_MIN_NAME_CELLS``.
_TABLE_NAMES_WIDTH = 24
_MIN_NAME_CELLS = 6
#: Each lobby waits a random time before redrawing, so that they do not all redraw at once. The
#: longest wait is this many seconds for each person online.
_REDRAW_DELAY_SECONDS_PER_PERSON = 0.05
_MAX_LISTED_TABLES = 12


class LobbyScreen(MainMenuScreen):
    DEFAULT_CSS = """
    LobbyScreen #columns { layout: horizontal; max-height: 100%; }
    LobbyScreen #menu { width: 22; }
    LobbyScreen #tables { width: 1fr; margin-left: 1; }
    LobbyScreen #people { height: 1; }
    """
    MENU = [
        *PLAY_MENU_ITEMS[:3],
        menu_binding("t", "open_table", "Open a table", "For friends, with bots if you like."),
        menu_binding("j", "by_code", "Join by code", "A private table, or your held seat."),
        *PLAY_MENU_ITEMS[3:],
        *OTHER_MENU_ITEMS[:3],
        menu_binding("y", "devices", "Your devices", "Link another device, or delete yourself."),
        *OTHER_MENU_ITEMS[3:],
    ]
    BINDINGS = [
        *MENU,
        Binding("a", "accept", show=False),
        Binding("right,tab", "app.focus_next", "tables", key_display="←→"),
        Binding("left,shift+tab", "app.focus_previous", show=False),
    ]
    MAX_WIDTH = 76
    MENU_WIDTH = 22
    session: RemoteSession

    def __init__(self, session: RemoteSession, complaint: str = "") -> None:
        super().__init__(session, complaint)
        self._lobby_view: LobbyView = session.lobby_view
        self._tables_menu = Menu(
            self._table_items(), self.panel_width - self.MENU_WIDTH + 1, id="tables"
        )
        self._people_bar = CanvasWidget(self._paint_people, id="people")
        self._columns = Group(self.menu, self._tables_menu, id="columns")

    def compose_panel(self) -> ComposeResult:
        yield self._people_bar
        yield self._columns

    def fit_panel(self, height: int) -> None:
        super().fit_panel(height)
        rows = len(self.MENU) * (3 if self.app.look.touch else 1)
        self._columns.styles.height = min(rows, height - 4 - self.logo_rows)

    def on_mount(self) -> None:
        self.run_worker(self._follow_lobby())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._refresh_lobby()

    async def _follow_lobby(self) -> None:
        while True:
            if self.session.lobby_view == self._lobby_view or not self.is_active:
                await self.session.wait_for_lobby_change()
            await asyncio.sleep(
                random() * _REDRAW_DELAY_SECONDS_PER_PERSON * self.session.people_on_server
            )
            if self.is_active:
                self._refresh_lobby()

    def _refresh_lobby(self) -> None:
        self._lobby_view = self.session.lobby_view
        self._tables_menu.show(self._table_items())
        self._people_bar.refresh()
        self.show_note()

    def _paint_people(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar")
        session = self.session
        people = self._lobby_view.people
        you = f"You are {session.settings.name}" + (", a guest" if session.rejoin_code else "")
        end = canvas.width
        if canvas.width >= 70:
            end = canvas.draw_right_aligned(canvas.width - 1, 0, [(you, "soft")])
        x = canvas.draw_text(1, 0, f"Here now ({len(people)}): ", "aqua bold")
        names = _join_to_fit([person.name for person in people[:20]], end - x - 2)
        canvas.draw_spans(x, 0, [(names, "text")], end - x - 2)

    def _table_items(self) -> list[MenuItem]:
        items = [
            MenuItem(
                [(f"{name} invites you", "gold bold")],
                f"join({code!r})",
                f"Join {name} at table {code}.",
                "" if order else "a",
            )
            for order, (name, code) in enumerate(self.session.invitations[:3])
        ]
        to_join = [each for each in self._lobby_view.tables if not each.playing or each.free]
        to_watch = [each for each in self._lobby_view.tables if each.playing and not each.free]
        for title, tables, none in (
            ("Open tables", to_join, "None yet."),
            ("Games to watch", to_watch, "None just now."),
        ):
            more = (
                f" ({_MAX_LISTED_TABLES} of {len(tables)})"
                if len(tables) > _MAX_LISTED_TABLES
                else ""
            )
            items += [
                MenuItem(heading(title + more)),
                *map(_table_item, tables[:_MAX_LISTED_TABLES]),
            ]
            items += [] if tables else [MenuItem([(none, "soft")])]
        return items

    async def action_join(self, code: str) -> None:
        self.post_message(JoinedTable(await self.session.join(code)))

    async def action_accept(self) -> None:
        if invitations := self.session.invitations:
            await self.action_join(invitations[0][1])

    async def action_watch(self, code: str) -> None:
        self.post_message(JoinedTable(await self.session.watch(code)))

    def action_set_up(self) -> None:
        self.app.push_screen(ServerSetup(self.session, self.session.last_setup))

    def action_open_table(self) -> None:
        setup = self.session.settings.setup
        if len(setup.humans) < 2:
            setup = setup._replace(seats=(Seat(), Seat()))
        self.app.push_screen(ServerSetup(self.session, setup))

    def action_devices(self) -> None:
        self.app.push_screen(DevicesScreen(self.session))

    def action_by_code(self) -> None:
        self.app.push_screen(JoinByCodeScreen(self.session))


def _table_item(table: ListedTable) -> MenuItem:
    setup = table.setup
    names = [seat.name for seat in setup.seats if not seat.is_open]
    rules = game_summary(setup.rules, setup.target, setup.deck)
    rules += " · coach on" if setup.coach and len(setup.humans) > 1 else ""
    label = [(_join_to_fit(names, _TABLE_NAMES_WIDTH), "text bold")]
    detail = [
        (f"{table.free} free  " if table.free else "", "good"),
        (f"{table.code}  ", "gold"),
        (rules, "soft"),
    ]
    verb = "watch" if table.playing and not table.free else "join"
    note = f"{verb.capitalize()} {listed(names)} at table {table.code}: {rules}"
    return MenuItem(label, f"{verb}({table.code!r})", note, detail=detail)


def _join_to_fit(names: Sequence[str], width: int) -> str:
    """Join names with commas, shortening the longest first until they fit the width."""
    for cells in range(MAX_NAME_LENGTH, _MIN_NAME_CELLS - 1, -1):
        text = ", ".join(clip_names(names, cells))
        if cell_len(text) <= width:
            break
    return text


class JoinByCodeScreen(Form[None]):
    DEFAULT_CSS = "JoinByCodeScreen Row Field { width: 1fr; }"
    HEADING = "Join by code"

    def __init__(self, session: RemoteSession) -> None:
        super().__init__()
        self._session = session
        self._code_field = Field(
            "",
            MAX_INVITATION_LENGTH,
            note="A table's code or link, or the rejoin code you were shown.",
        )

    def compose_panel(self) -> ComposeResult:
        yield Row("Code", self._code_field)
        join = MenuItem([("Join", "text")], "join", "Take a seat.")
        watch = MenuItem([("Watch", "text")], "watch", "Look on, without seeing any hands.")
        yield Menu([join, watch], self.panel_width)

    @on(Field.Submitted)
    async def _submit_field(self) -> None:
        await self.run_action("join")

    async def action_join(self) -> None:
        self.post_message(JoinedTable(await self._session.join(self._code_field.value)))

    async def action_watch(self) -> None:
        self.post_message(JoinedTable(await self._session.watch(self._code_field.value)))

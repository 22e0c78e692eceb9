"""The home screen, and the base class that it shares with a server's lobby."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from gofish_tui.tables.progress import ladder
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import StorageError
from gofish_tui.tables.values.history import Standing, Tally
from gofish_tui.words.occasions import describe_daily, describe_rung, progress_line
from gofish_tui.words.reports import describe_saved, describe_setup, time_ago

from ..art.canvas import Canvas
from ..art.logo import logo
from ..art.portraits import largest_portrait, portrait
from ..art.sea import sea
from ..art.spans import Spans
from ..messages import (
    DailyResultsWanted,
    HelpWanted,
    JoinedTable,
    PuzzleWanted,
    ScoresWanted,
    SettingsWanted,
)
from ..widgets.menu import Menu, MenuItem
from ..widgets.page import Page

_NEW_DAY_POLL_SECONDS = 30


def menu_binding(key: str, action: str, label: str, note: str = "") -> Binding:
    return Binding(key, action, label, show=False, tooltip=note)


PLAY_MENU_ITEMS = [
    menu_binding("enter", "quick_game", "Quick game"),
    menu_binding("c", "continue", "Continue"),
    menu_binding("n", "set_up", "New game", "Choose the game and who plays."),
    menu_binding("d", "daily", "Daily deal"),
    menu_binding("l", "ladder", "Ladder"),
    menu_binding("p", "puzzle", "Puzzle", "No luck: find every ask that is sure to succeed."),
]
OTHER_MENU_ITEMS = [
    menu_binding("g", "saved", "Saved games", "Resume or discard unfinished games."),
    menu_binding("s", "scores", "Score log", "Your totals, rating, history and replays."),
    menu_binding("o", "settings", "Settings", "Your name, portrait, speed, theme and more."),
    menu_binding("question_mark", "help", "How to play", "The rules and the controls."),
    menu_binding("q", "app.quit", "Quit", "Games are saved after every move."),
]


class MainMenuScreen(Page[None]):
    """The logo and main menu, shared by the home screen and a server's lobby."""

    DEFAULT_CSS = """
    MainMenuScreen { align: center top; }
    MainMenuScreen #panel { padding: 0; }
    """
    MENU: list[Binding]
    MENU_WIDTH = 32

    def __init__(self, session: PlayerSession, complaint: str = "") -> None:
        super().__init__()
        self.session = session
        self.set_reactive(MainMenuScreen.complaint, complaint)
        #: Menu notes that depend on the player's saved progress, keyed by action.
        self._menu_notes: dict[str, str] = {}
        self.standing = Standing(session.player, "", Tally())
        self._progress_text = ""
        self._is_progress_current = False
        self._day = session.today()
        self.menu = Menu(self._menu_items(), self.MENU_WIDTH, id="menu")

    @property
    def logo_rows(self) -> int:
        """The height of the logo's area: the rows that the menu and the sea bed do not need."""
        height = self.app.size.height
        each = 3 if self.app.look.touch else 1
        spare = height - 3 - each * len(self.MENU)
        most = 12 + (height - 34) // 2 if height >= 34 and not self.app.look.touch else 8
        least = 4 if height >= 30 else int(bool(self._progress_text))
        return max(least, min(spare - (spare > 6), most))

    def fit_panel(self, height: int) -> None:
        styles = self.panel.styles
        styles.margin = self.logo_rows, 0, 0, 0
        styles.max_width = self.MAX_WIDTH
        styles.max_height = max(3, height - 1 - self.logo_rows)

    def on_mount(self) -> None:
        # Poll for a new day, since a timer set for midnight would pause while a laptop sleeps.
        self.set_interval(_NEW_DAY_POLL_SECONDS, self._refresh_if_new_day)

    async def _refresh_if_new_day(self) -> None:
        if self.is_active and self._day != self.session.today():
            self._is_progress_current = False
            await self._read_progress()

    def on_screen_suspend(self) -> None:
        self._is_progress_current = False

    # Load the player's progress before the first frame. Loading it later could shift the menu just
    # as the player taps an item.
    @on(events.Mount)
    @on(events.ScreenResume)
    async def _read_progress(self) -> None:
        if self._is_progress_current:
            return
        self._is_progress_current = True
        self._day = self.session.today()
        session = self.session
        notes = {}
        try:
            if saved := await session.latest_unfinished():
                notes["continue"] = f"{describe_saved(saved)} · {time_ago(saved.updated)}"
            daily = await session.daily_log().standing()
            self.standing = await session.score_log.standing(session.player, None)
            self._progress_text = progress_line(self.standing, daily.streak)
            notes["daily"] = describe_daily(daily)
            notes["ladder"] = describe_rung(self.standing.rung)
        except StorageError as error:
            self.complaint = str(error)
        self._menu_notes = notes
        self.menu.show(self._menu_items())
        self.fit_panel(self.app.size.height)
        self.show_note()
        self.backdrop.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" and (action != "continue" or action in self._menu_notes)

    def note_spans(self) -> Spans:
        if self.session.warning and not self.complaint:
            return [(f"{self.session.warning}. You can play, but nothing is saved.", "bad")]
        new = "A new game · " if "continue" in self._menu_notes else ""
        notes = {**self._menu_notes, "quick_game": new + describe_setup(self.session.quick_setup)}
        chosen = self.menu.item if self.menu.has_focus and not self.complaint else None
        if chosen and chosen.action in notes:
            return [(notes[chosen.action], "soft")]
        return super().note_spans()

    def paint(self, canvas: Canvas) -> None:
        rows = self.logo_rows
        width = min(canvas.width, self.MAX_WIDTH)
        margins = max((rows > 7) + (rows > 6), bool(self._progress_text))
        title = logo(canvas.width - 2, rows - margins, canvas.look)
        name = Region(
            (canvas.width - title.width) // 2,
            max((rows - title.height) // 2, rows - title.height - 2),
            title.width,
            title.height,
        )
        beside = Region(0, rows, (canvas.width - width) // 2, min(canvas.height - rows - 2, 18))
        clear = (name, Region(beside.width - 44, rows, width + 88, min(12, beside.height - 4)))
        canvas.put(sea(canvas.width, canvas.height, floor=1, look=canvas.look, clear=clear), 0, 0)
        canvas.put(title, *name.offset)
        self._paint_player_and_rival(canvas, beside)
        if self._progress_text:
            canvas.draw_centred(rows - 1, [(f" {self._progress_text} ", "gold on bar")])
        if self.notice:
            self.paint_banner(canvas, "")

    def _paint_player_and_rival(self, canvas: Canvas, left: Region) -> None:
        """Paint the player's portrait to the menu's left, and their rival's to its right.

        The rival is the next opponent on the ladder.
        """
        size = largest_portrait(canvas.look, left.width - 2, left.height - 2)
        if size is None:
            return
        settings = self.session.settings
        rival = ladder.RUNGS[min(self.standing.rung, len(ladder.RUNGS) - 1)]
        x = left.right - size[0] - min(6, (left.width - size[0]) // 2)
        y = left.y + 1
        canvas.put(portrait(settings.portrait, size, "glad"), x, y)
        canvas.put(
            portrait(rival.name.lower(), size, "glad", looks_left=True),
            canvas.width - x - size[0],
            y,
        )

    def _menu_items(self) -> list[MenuItem]:
        return [MenuItem.of(each) for each in self.MENU if self.check_action(each.action, ())]

    async def action_quick_game(self) -> None:
        self.post_message(JoinedTable(await self.session.open_quick(self.session.quick_setup)))

    async def action_continue(self) -> None:
        self.post_message(JoinedTable(await self.session.resume_latest()))

    async def action_daily(self) -> None:
        attempt = (await self.session.daily_log().standing()).attempt
        finished = attempt and attempt.points is not None
        self.post_message(
            DailyResultsWanted() if finished else JoinedTable(await self.session.daily())
        )

    def action_ladder(self) -> None:
        from .ladder import LadderScreen

        self.app.push_screen(LadderScreen(self.session, self.standing))

    def action_puzzle(self) -> None:
        self.post_message(PuzzleWanted())

    def action_saved(self) -> None:
        from .saved import SavedGamesScreen

        self.app.push_screen(SavedGamesScreen(self.session))

    def action_scores(self) -> None:
        self.post_message(ScoresWanted())

    def action_settings(self) -> None:
        self.post_message(SettingsWanted())

    def action_help(self) -> None:
        setup = self.session.quick_setup
        self.post_message(HelpWanted(setup.rules, setup.target))


class HomeScreen(MainMenuScreen):
    MENU = [
        *PLAY_MENU_ITEMS,
        menu_binding(
            "i", "host", "Invite friends", "Play from phones and laptops, here or far away."
        ),
        *OTHER_MENU_ITEMS,
    ]
    BINDINGS = [*MENU]
    MAX_WIDTH = MainMenuScreen.MENU_WIDTH

    def compose_panel(self) -> ComposeResult:
        yield self.menu

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "host":
            return self.app.surroundings.describe_who_can_connect is not None
        return super().check_action(action, parameters)

    def action_set_up(self) -> None:
        from .setup import LocalSetup

        self.app.push_screen(LocalSetup(self.session, self.session.settings.setup))

    def action_host(self) -> None:
        from .invite import InviteScreen

        assert self.app.surroundings.describe_who_can_connect
        self.app.push_screen(
            InviteScreen(self.session, self.app.surroundings.describe_who_can_connect())
        )

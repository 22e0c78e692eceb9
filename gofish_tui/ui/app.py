"""The app: the order of input, and the way from screen to screen."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from textual import events
from textual.driver import Driver
from textual.screen import Screen

from gofish_tui.engine import RecordError, Rules
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link
from gofish_tui.tables.local import LocalSession
from gofish_tui.tables.player_session import PlayerSession

from .art.look import Depth, Look
from .internals import SharedApp
from .motion import Load
from .screens.base import BaseScreen, bind, too_small
from .widgets.painted import Clicked

if TYPE_CHECKING:
    from .scene import Scene
    from .screens.live import LiveScreen
    from .screens.table import TableScreen

Record = Mapping[str, Any]


class GoFishApp(SharedApp):
    """Screens are imported when first shown, so that the first one comes sooner."""

    TITLE = "Go Fish"
    CSS_PATH = "app.tcss"
    BINDINGS = [bind("ctrl+c", "quit"), bind("ctrl+z", "suspend_process")]

    def __init__(
        self,
        session: PlayerSession,
        link: Link | None = None,
        *,
        records: Sequence[Record] = (),
        depth: Depth = Depth.TRUE,
        export: Callable[[Record], str] | None = None,
        load: Load | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Opens at the table of ``link``, or on a replay of ``records``, or else at home."""
        super().__init__(depth, driver_class)
        self.session = session
        #: Writes a record to a file and gives its name. None where the files are someone else's.
        self.export = export
        #: When the key or click now being handled arrived.
        self.input_time = 0.0
        self.look = self._look()
        self._opening = link, records
        self._load = load
        self._link: Link | None = None

    def allows_motion(self) -> bool:
        return self.session.settings.motion and (self._load is None or self._load.allows_motion())

    def change_settings(self, **changes: Any) -> None:
        self.session.remember(**changes)
        self.look = self._look()
        self.use_mouse(self.session.settings.mouse)

    def _look(self) -> Look:
        settings = self.session.settings
        return Look(settings.theme, self.depth, settings.four_colour, settings.ascii)

    # Input

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        if event.is_forwarded:  # no binding wanted it, and it has bubbled back
            return
        dispatch = super().on_event

        async def press(screen: BaseScreen) -> None:
            if isinstance(event, events.Key) and len(event.key) == 1:
                event.key = event.key.lower()
            if not await screen.take_input(event) and isinstance(event, events.Key):
                await dispatch(event)

        if isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+z"):
            await dispatch(event)
        else:
            await self._handle(event.time, press)

    async def on_clicked(self, click: Clicked) -> None:
        if click.screen is self.screen:
            await self._handle(click.time, lambda at: self.run_action(click.action or "skip", at))

    async def _handle(self, time: float, act: Callable[[BaseScreen], Awaitable[object]]) -> None:
        screen = self.screen
        if not isinstance(screen, BaseScreen) or too_small(self.size):
            return
        self.input_time = time
        screen.before_input()
        try:
            if self._link and self._link.latest.wants_key and not self._link.latest.closed:
                await self._link.mark_active()
            await act(screen)
        except (Refused, RecordError) as refusal:
            screen.complaint = str(refusal)
        if isinstance(self.screen, BaseScreen):
            await self.screen.load()
            self.screen.redraw()

    # Navigation

    def get_default_screen(self) -> Screen[None]:
        return BaseScreen()

    async def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.repaint_terminal())
        link, records = self._opening
        if link:
            await self.sit(link)
        elif records:
            await self.show_replay(records, 0)
        else:
            await self.go_home()

    async def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            await self.pop_screen()
        else:
            await self.go_home()

    async def go_home(self, complaint: str = "") -> None:
        from .screens.home import HomeScreen

        if isinstance(self.session, LocalSession):
            home = HomeScreen()
        else:
            from gofish_tui.tables.remote import RemoteSession

            from .screens.lobby import LobbyScreen

            assert isinstance(self.session, RemoteSession)
            home = LobbyScreen(self.session)
        home.complaint = complaint
        await self._start_over(home)

    async def sit(self, link: Link) -> None:
        from .screens.table import TableScreen

        self._link = link
        await self._start_over(TableScreen(link))

    async def leave_table(self, table: "LiveScreen", reason: str = "") -> None:
        if table in self.screen_stack:
            await table.link.close(leaving=True)
            await self.go_home(reason)

    async def return_to(self, table: "LiveScreen") -> None:
        while table in self.screen_stack[:-1]:
            await self.pop_screen()

    async def show_menu(self, table: "TableScreen") -> None:
        from .screens.menu import MenuScreen

        await self.push_screen(MenuScreen(table))

    async def show_help(self, rules: Rules, target: int | None) -> None:
        from .screens.help import HelpScreen

        await self.push_screen(HelpScreen(rules, target))

    async def show_scores(self, scene: "Scene | None" = None) -> None:
        from .screens.scores import ScoresScreen

        screen = ScoresScreen(scene)
        await screen.load()
        await self.push_screen(screen)

    async def show_replay(self, records: Sequence[Record], seat: int | None) -> None:
        from .screens.replay import ReplayScreen

        await self.push_screen(ReplayScreen(records, seat))

    async def show_review(self, record: Record, seats: Sequence[int]) -> None:
        from .screens.review import ReviewScreen

        await self.push_screen(ReviewScreen(record, seats))

    async def _start_over(self, screen: BaseScreen) -> None:
        await screen.load()
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            await self.push_screen(screen)
        self.call_later(self.paint_now)

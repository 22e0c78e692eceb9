"""The app, which moves between screens. It imports each on first use, so that it starts sooner."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from textual import actions, events, on
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.timer import Timer

from gofish_tui.cardplay.errors import RecordError
from gofish_tui.games import is_literature
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from . import messages
from .art.look import Look
from .games import replay_screen_for, table_screen_for
from .messages import Record
from .table_kit.table_screen import TableScreen
from .terminal.internals import DirectScreen
from .terminal.terminal_app import SymbolsTooWide, TerminalLagged
from .widgets.banner import is_too_small
from .widgets.base_app import BaseApp, CopyByHandWanted, Surroundings
from .widgets.base_screen import BaseScreen

NOTICE_SECONDS = 12
_CTRL_C_HELP = "Quit. Nothing is lost. In a browser, copy the selected text."


class StartScreen(NamedTuple):
    """Says which screen to open first: a table, a replay, a puzzle or the home screen."""

    link: Link | None = None
    records: Sequence[Record] = ()
    #: The level of the puzzle to open. 0 means the player's current level, and None means that no
    #: puzzle is opened.
    puzzle_level: int | None = None
    puzzle_seed: int | None = None
    #: Whether to open the first record's review on top of its replay.
    opens_review: bool = False


class GoFishApp(BaseApp):
    TITLE = "Go Fish"
    CSS_PATH = "app.tcss"
    BINDINGS = [
        Binding("ctrl+c", "interrupt", "quit", priority=True, tooltip=_CTRL_C_HELP),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self, session: PlayerSession, opening: StartScreen, surroundings: Surroundings
    ) -> None:
        self.session = session
        super().__init__(self._look_from_settings(surroundings), surroundings)
        #: The request to host a game, if the app exited in order to start hosting.
        self.hosting: messages.HostingWanted | None = None
        self.mouse_on = self._wants_mouse
        self._start_screen = opening
        self._table: TableScreen | None = None
        self._has_been_home = False
        self._notice_timer: Timer | None = None

    def home_screen(self, complaint: str) -> BaseScreen[None]:
        from .screens.home import HomeScreen

        return HomeScreen(self.session, complaint)

    def get_default_screen(self) -> Screen[None]:
        """Return a blank screen, which stays at the bottom of the stack and is never seen."""
        return DirectScreen()

    @property
    def screen_depth(self) -> int:
        """The number of screens above the home screen.

        A game table that has replaced the home screen counts as one.
        """
        return super().screen_depth + int(self._table is not None and self._has_been_home)

    async def on_mount(self) -> None:
        self.run_worker(self._show_session_notices())
        opening = self._start_screen
        if opening.link:
            await self._show_table(messages.JoinedTable(opening.link))
        elif opening.records:
            replay = replay_screen_for(opening.records[0])
            await self.push_screen(replay(self.session, opening.records, 0))
            if opening.opens_review:
                seats = list(range(len(opening.records[0]["players"])))
                await self._show_review(messages.ReviewWanted(opening.records[0], seats))
        elif opening.puzzle_level is not None:
            await self._show_puzzle(opening.puzzle_level, opening.puzzle_seed)
        else:
            await self._go_home()

    # Handling keys and clicks

    async def before_input(self, event: events.Event) -> bool:
        if is_too_small(self.size):
            return False
        # Skip ``before_input`` for the second click of a double click, since it would clear any
        # message that the first click showed.
        if self.input.double_press.is_repeat_of_action:
            return True
        if isinstance(self.screen, BaseScreen) and isinstance(event, events.Key | events.MouseDown):
            self.screen.before_input(event)
        return True

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action, unless it is the second half of a double click, and show any refusal.

        Every key, click and menu item goes through this method.
        """
        _, name, _ = actions.parse(action) if isinstance(action, str) else action
        if not self.input.double_press.allows(name):
            return True
        with self._showing_refusals(default_namespace):
            return await super().run_action(action, default_namespace, namespaces)
        return True

    @contextmanager
    def _showing_refusals(self, screen: DOMNode | None = None) -> Iterator[None]:
        try:
            yield
        except (Refused, RecordError) as refusal:
            screen = screen if isinstance(screen, BaseScreen) else self.screen
            if isinstance(screen, BaseScreen):
                screen.complaint = str(refusal)

    @on(TerminalLagged)
    def _explain_dropped_input(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.complaint = "Your terminal was behind. Try that again."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable quitting with Ctrl+C on a touch screen or in a browser.

        In a browser, that key copies text.
        """
        return action != "interrupt" or not (self.surroundings.browser or self.look.touch)

    async def action_interrupt(self) -> None:
        await self.action_quit()

    async def action_quit(self) -> None:
        if isinstance(self.screen, BaseScreen):
            await self.screen.before_quitting()
        self.exit()

    # Settings and notices

    def _look_from_settings(self, surroundings: Surroundings) -> Look:
        own = self.session.settings
        plain = own.ascii and not surroundings.browser
        return Look(
            theme=own.theme,
            depth=surroundings.depth,
            four_colour=own.four_colour,
            ascii=plain,
            touch=surroundings.touch,
        )

    @property
    def _wants_mouse(self) -> bool:
        return self.session.settings.mouse or self.surroundings.browser is not None

    @on(messages.SettingsChanged)
    def _apply_settings(self) -> None:
        self.use_mouse(self._wants_mouse)
        if (look := self._look_from_settings(self.surroundings)) != self.look:
            self.change_look(look)

    @on(SymbolsTooWide)
    def _fall_back_on_ascii(self) -> None:
        self.session.override(ascii=True)
        self._apply_settings()
        self._show_notice("This terminal draws some signs too wide, so the game is in plain ASCII.")

    async def _show_session_notices(self) -> None:
        while True:
            self._show_notice(await self.session.next_notice())

    @on(messages.TableNotice)
    def _show_table_notice(self, message: messages.TableNotice) -> None:
        self._show_notice(message.notice)

    @on(messages.ChatUnseen)
    def _show_chat(self, message: messages.ChatUnseen) -> None:
        from .table_kit.chat.toast import ChatToast

        screen = self.screen
        screen.query_children(ChatToast).remove()
        screen.mount(ChatToast(message.lines))

    def _show_notice(self, words: str = "") -> None:
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(NOTICE_SECONDS, self._show_notice) if words else None
        self.notice = words

    def watch_notice(self, words: str) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.notice = words

    # Moving between screens

    @on(messages.JoinedTable)
    async def _show_table(self, message: messages.JoinedTable) -> None:
        link = message.link
        self._table = table_screen_for(link.latest.match.rules)(self.session, link)
        await self._replace_all_screens(self._table)

    @on(messages.LeftTable)
    async def _leave_table(self, message: messages.LeftTable) -> None:
        if self._table and self._table.model is message.model:
            self._table = None
            await message.model.leave()
            await self._go_home(message.reason)

    @on(messages.TableNeedsPlayer)
    async def _return_to_table(self, message: messages.TableNeedsPlayer) -> None:
        if self._table and self._table.model is message.model:
            await self._close_screens_above(self.screen_stack.index(self._table))

    @on(messages.BackWanted)
    async def _go_back(self) -> None:
        if len(self.screen_stack) > 2:
            await self.pop_screen()
        else:
            await self._go_home()

    @on(messages.HelpWanted)
    async def _show_help(self, message: messages.HelpWanted) -> None:
        from .screens.help import HelpScreen

        await self.push_screen(HelpScreen(message.rules, message.target, message.deck))

    @on(messages.ScoresWanted)
    async def _show_scores(self, message: messages.ScoresWanted) -> None:
        from .screens.scores import ScoresScreen

        await self.push_screen(ScoresScreen(self.session, message.sheet))

    @on(CopyByHandWanted)
    async def _show_text_to_copy(self, message: CopyByHandWanted) -> None:
        from .screens.copy_sheet import CopySheet

        await self.push_screen(CopySheet(message.text))

    @on(messages.SettingsWanted)
    async def _show_settings(self) -> None:
        from .screens.settings import SettingsScreen

        await self.push_screen(SettingsScreen(self.session))

    @on(messages.ChangeOfGameWanted)
    async def _show_change_of_game(self, message: messages.ChangeOfGameWanted) -> None:
        from .screens.server_setup import ChangeGameScreen

        if message.model.update.next_setup:
            await self.push_screen(ChangeGameScreen(message.model))

    @on(messages.ReplayWanted)
    async def _show_replay(self, message: messages.ReplayWanted) -> None:
        with self._showing_refusals():
            kind = replay_screen_for(message.record)
            replay = kind(self.session, [message.record], message.seat, message.moment)
            # A replay and its review can open each other, so stop the stack from growing forever.
            stack = [type(screen) for screen in self.screen_stack]
            if stack.count(kind) > 1:
                await self._close_screens_above(stack.index(kind) + 1)
            await self.push_screen(replay)
            if message.plays:
                replay.action_autoplay()

    @on(messages.OtherReplayWanted)
    async def _switch_replay(self, message: messages.OtherReplayWanted) -> None:
        kind = replay_screen_for(message.records[message.number])
        await self.switch_screen(kind(self.session, message.records, 0, first=message.number))

    @on(messages.PracticeWanted)
    async def _start_practice(self, message: messages.PracticeWanted) -> None:
        with self._showing_refusals():
            link = await self.session.play_from_record(message.record, message.moves, message.seat)
            await self._show_table(messages.JoinedTable(link))

    @on(messages.DailyResultsWanted)
    async def _show_daily_results(self) -> None:
        from gofish_tui.model.today import read_daily_results

        from .screens.today import DailyResultsScreen

        with self._showing_refusals():
            await self.push_screen(
                DailyResultsScreen(self.session, await read_daily_results(self.session))
            )

    @on(messages.ReviewWanted)
    async def _show_review(self, message: messages.ReviewWanted) -> None:
        from gofish_tui.model.review import review_of

        from .literature.review import LiteratureReview
        from .screens.review import ReviewScreen

        with self._showing_refusals():
            if is_literature(message.record):
                await self.push_screen(
                    await LiteratureReview.from_record(message.record, message.seats)
                )
                return
            first = await review_of(message.record, message.seats[0])
            await self.push_screen(ReviewScreen(message.record, message.seats, first))

    @on(messages.PuzzleWanted)
    async def _show_new_puzzle(self) -> None:
        await self._show_puzzle(0, None)

    async def _show_puzzle(self, level: int, seed: int | None) -> None:
        from gofish_tui.model.puzzle import PuzzleModel

        from .go_fish.puzzle_screen import PuzzleScreen

        await self.push_screen(PuzzleScreen(await PuzzleModel.new(self.session, level, seed)))

    @on(messages.HostingWanted)
    def _exit_to_host(self, message: messages.HostingWanted) -> None:
        self.hosting = message
        self.exit()

    async def _go_home(self, complaint: str = "") -> None:
        self._has_been_home = True
        await self._replace_all_screens(self.home_screen(complaint))

    async def _replace_all_screens(self, screen: Screen[Any]) -> None:
        with self.batch_update():
            await self._close_screens_above(0)
            await self.push_screen(screen)

    async def _close_screens_above(self, depth: int) -> None:
        while len(self.screen_stack) > depth + 1:
            await self.pop_screen()

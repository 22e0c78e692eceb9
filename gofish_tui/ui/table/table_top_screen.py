"""What the screens for a game, a replay and a puzzle share: a table top, and its pacing."""

from collections.abc import Callable, Collection

from textual import events

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.setup import is_for_children

from ..art.canvas import Canvas
from ..messages import ScoresWanted
from ..widgets.base_screen import BaseScreen
from .motion.pacer import Pacer, Tempo
from .motion.playback import PACES, Playback
from .pieces.table_top import TableTop


class TableTopScreen(BaseScreen[None]):
    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self.session = session
        self.playback = Playback(lambda: session.settings.chatter)
        self.pacer = Pacer(
            screen=self,
            playback=self.playback,
            tempo=self.tempo,
            on_beat=self.beat_began,
            on_frame=self.show_frame,
        )
        self.table.paint_motion = self.pacer.paint_effect
        self._was_covered = False

    def make_backdrop(self, painter: Callable[[Canvas], None]) -> TableTop:
        self.table = TableTop(painter)
        return self.table

    def tempo(self) -> Tempo:
        settings = self.session.settings
        rate = self.app.surroundings.frame_rate()
        board = self.playback.board
        speed = settings.speed
        if speed == "normal" and board and is_for_children(board.view.rules, board.deck):
            speed = "slow"
        return Tempo(PACES[speed], rate if settings.motion else min(rate, 0))

    def beat_began(self) -> None:
        self.redraw()

    def came_back(self) -> None:
        """A screen that lay over this one has closed."""

    @property
    def is_direct(self) -> bool:
        # Any other widget, such as the chat's field, lies over the table.
        return self.is_active and list(self.children) == [self.table, self.key_bar]

    def send_rows(self, rows: Collection[int]) -> None:
        self.table.draw_rows(rows)
        self.key_bar.draw_rows(rows)
        self.app.flush()

    def show_frame(self, when_shown: Callable[[], None] | None = None) -> None:
        self.table.redraw(when_shown, direct=self.is_direct)

    def focus_hand(self) -> None:
        self.set_focus(self.table.hand, scroll_visible=False)

    def on_mount(self) -> None:
        self.run_worker(self.pacer.run())
        self.focus_hand()

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self._was_covered:
            self.came_back()
        self.pacer.play_on()

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll(1)

    def action_scroll(self, entries: int) -> None:
        self.table.scroll_log(entries)
        self.redraw()

    def action_scores(self) -> None:
        self.post_message(ScoresWanted(self.playback.scene if self.playback.board else None))

"""The base class of the screens for a game, a replay and a puzzle, which all animate a table."""

from collections.abc import Collection
from typing import Any, TypeVar

from textual import events
from textual.geometry import Size

from gofish_tui.tables.sessions.player_session import PlayerSession

from ..widgets.base_screen import BaseScreen
from .pacer import Pacer, Tempo
from .phase_widget import PhaseWidget
from .playback import DURATION_FACTOR_BY_SPEED, Playback
from .playing_table import PlayingTable
from .prompt_line import PromptLine
from .table_top import TableTop

WidgetT = TypeVar("WidgetT", bound=PhaseWidget)


class TableTopScreen(BaseScreen[None]):
    playback: Playback[Any]

    def __init__(self, session: PlayerSession) -> None:
        self.session = session
        super().__init__()
        self.playback = self.make_playback()
        self.pacer = Pacer(
            screen=self,
            playback=self.playback,
            tempo=self.tempo,
            on_beat=self.handle_new_beat,
            on_frame=self._show_motion,
        )
        self._was_covered = False

    def make_playback(self) -> Playback[Any]:
        raise NotImplementedError

    def make_prompt_line(self) -> PromptLine:
        return PromptLine()

    def make_backdrop(self) -> TableTop:
        self.table_top = TableTop(self.make_prompt_line())
        return self.table_top

    def update_widgets(self) -> None:
        """Set each widget's reactive attributes.

        A widget repaints itself if any of them has changed.
        """
        raise NotImplementedError

    def watch_complaint(self) -> None:
        self.update_widgets()

    def watch_notice(self) -> None:
        self.table_top.show_notice(self.notice)

    @property
    def table_size(self) -> Size:
        """The window's size minus the key bar, if there is one.

        Unlike the widget's own size, this is known before the first layout.
        """
        width, height = self.app.size
        return Size(width, height - (not self.app.look.touch))

    # Switching the main widget when the phase changes

    def show_phase_widget(self, kind: type[WidgetT]) -> WidgetT:
        """Make a widget of this class the main one, creating it if need be, and return it.

        If that replaces a game's table, the table is hidden and kept, since it is slow to build
        again.
        """
        top = self.table_top
        old = top.phase_widget
        if old is not None and type(old) is kind:
            return old
        kept = [each for each in top.children if type(each) is kind and not each.display]
        new = kept[0] if kept and issubclass(kind, PlayingTable) else top.add(kind())
        assert isinstance(new, kind)
        new.display = True
        top.phase_widget = new
        if old is None or self.focused in old.walk_children(with_self=True):
            self.focus_table()
        if isinstance(old, PlayingTable):
            old.display = False
        elif old is not None:
            old.remove()
        return new

    def focus_table(self) -> None:
        if phase_widget := self.table_top.phase_widget:
            if phase_widget.focus_target.is_attached:
                self.set_focus(phase_widget.focus_target, scroll_visible=False)
            else:  # the widget has not been composed yet
                self.set_focus(None)
                self.table_top.call_next(self._focus_table_if_free)

    def _focus_table_if_free(self) -> None:
        if self.focused is None and (phase_widget := self.table_top.phase_widget):
            self.set_focus(phase_widget.focus_target, scroll_visible=False)

    # Timing the animation of moves

    def tempo(self) -> Tempo:
        settings = self.session.settings
        rate = self.app.surroundings.frame_rate()
        board = self.playback.board
        speed = settings.speed
        if speed == "normal" and board and board.is_for_children:
            speed = "slow"
        return Tempo(DURATION_FACTOR_BY_SPEED[speed], rate if settings.motion else min(rate, 0))

    def handle_new_beat(self) -> None:
        self.update_widgets()
        self._show_motion()

    def _show_motion(self) -> None:
        self.table_top.show_motion(self.pacer.motion)

    # Sending frames without Textual's compositor

    @property
    def bypasses_compositor(self) -> bool:
        # Any other child, such as the chat's field, overlaps the table and so needs the compositor.
        return self.is_active and list(self.children) == [self.table_top, self.key_bar]

    def send_rows(self, rows: Collection[int]) -> None:
        self.table_top.draw_rows(rows)
        if self.key_bar.region.y in rows:
            self.key_bar.draw()
        self.app.flush()

    # Handlers for Textual's events

    def handle_return_to_screen(self) -> None:
        """Called when a screen that was open above this one closes."""

    def on_mount(self) -> None:
        self.run_worker(self.pacer.run(self.table_top.batch_into_one_frame))
        self._focus_table_if_free()

    def on_resize(self, event: events.Resize) -> None:
        self.update_widgets()

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self._was_covered:
            self.handle_return_to_screen()
        self.pacer.resume()

    def on_mouse_scroll_up(self) -> None:
        self._scroll_log(-1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_log(1)

    def _scroll_log(self, entries: int) -> None:
        if isinstance(table := self.table_top.phase_widget, PlayingTable):
            table.action_scroll(entries)

    async def on_prompt_line_pressed(self, event: PromptLine.Pressed) -> None:
        await self.app.run_action(event.action, self.table_top.phase_widget)

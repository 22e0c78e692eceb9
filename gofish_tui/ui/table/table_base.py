"""The table and its pacing, for a game in play, a replay and a puzzle alike."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.geometry import Region
from textual.worker import Worker

from gofish_tui.engine import Rank
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.words.phrases import book_name

from ..art.canvas import Canvas
from ..art.sea import pond, sea
from ..art.spans import CHIP, Spans, first_that_fits, width_of, wrap
from ..messages import HelpWanted, ScoresWanted
from ..scene import Scene
from ..terminal.keyboard import now
from ..widgets.base_screen import BaseScreen
from . import effects
from .hand import paint_hand
from .layout import Layout, arrange
from .log_panel import paint_chat, paint_log
from .playback import PACES, Playback
from .seats import paint_seats


class Aim(NamedTuple):
    """What the player has picked, and what else is theirs alone in the picture."""

    rank: Rank | None = None
    #: Whom Enter would ask. None when no ask can be made.
    target: int | None = None
    may_draw: bool = False
    draws: bool = False
    clocks: tuple[int | None, ...] = ()
    marked: Collection[Rank] = ()


class TableBase(BaseScreen[None]):
    #: Whether the log is what the player has come for: numbered, and in the pond's place.
    STUDY = False

    def __init__(self, session: PlayerSession, playback: Playback) -> None:
        super().__init__()
        self.session, self.playback = session, playback
        self.memory_open = False
        #: Frames a second during this beat, or 0 if nothing moves.
        self._frame_rate = 0.0
        self._beat_began = self._beat_ends = 0.0
        self._pacer: Worker[None] | None = None
        #: How many lines up the log is scrolled, and in which scene.
        self._scrolled: tuple[int, object] = 0, None
        #: The layers that a cursor key leaves alone, and those that an animation frame does.
        self._surround: tuple[object, Canvas] | None = None
        self._still: Canvas | None = None

    # Pacing

    @property
    def pace(self) -> float:
        return PACES[self.session.settings.speed]

    def frame_rate(self) -> int:
        rate = self.app.surroundings.frame_rate()
        return rate if self.session.settings.motion else min(rate, 0)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.play_on()

    def play_on(self) -> None:
        """Show what is due now, and go on until the screen has caught up. Then nothing ticks."""
        self.stop_pacing()
        if wait := self._advance():
            self._pacer = self.run_worker(partial(self._keep_pace, wait))

    def stop_pacing(self) -> None:
        if self._pacer:
            self._pacer.cancel()
            self._pacer = None

    async def _keep_pace(self, wait: float) -> None:
        while wait:
            await asyncio.sleep(wait)
            wait = self._advance()
        self._pacer = None

    def _advance(self) -> float:
        """Returns how long until the next frame or beat, or 0 if there is none to come."""
        playback, moment = self.playback, now()
        playback.chatter = self.session.settings.chatter
        due = playback.beat is None or moment >= self._beat_ends - 0.005
        if playback.update.views and playback.behind:
            rate = self.frame_rate() if due else 0
            if not self.pace or rate < 0:
                playback.skip()
            elif due and self.is_active and (beat := playback.step(rate > 0)):
                self._beat_began, self._beat_ends = moment, moment + beat.seconds * self.pace
                self._frame_rate = effects.frames_a_second(beat, beat.seconds * self.pace, rate)
        if due or not playback.beat:
            self.redraw()
        else:
            self.show_frame()
        if not (playback.beat and self.is_active):
            return 0
        left = self._beat_ends - moment
        return max(0.001, left / max(1, round(left * self._frame_rate)))

    # Drawing

    def redraw(self) -> None:
        self._still = None
        self.show_frame()

    def show_frame(self, when_shown: Callable[[], None] | None = None) -> None:
        # Only the chat's field takes the focus, and only it lies over the table.
        self.backdrop.redraw(when_shown, direct=self.is_active and self.focused is None)

    def paint(self, canvas: Canvas) -> None:
        still = self._still
        if not (
            still
            and (still.region, still.look, still.hovered)
            == (canvas.region, canvas.look, canvas.hovered)
        ):
            still = self._still = Canvas(canvas.width, canvas.height, canvas.look, canvas.hovered)
            self.paint_still(still)
        canvas.include(still)
        if (beat := self.playback.beat) and self._frame_rate:
            length = self._beat_ends - self._beat_began
            progress = min(1.0, (now() - self._beat_began + 0.5 / self._frame_rate) / length)
            effects.paint_effect(
                canvas, self.layout_of(canvas), self.playback.scene, beat, progress
            )

    def paint_still(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def layout_of(self, canvas: Canvas) -> Layout:
        update = self.playback.update
        talk = update.chat is not None and (update.people > 1 or bool(update.chat))
        return arrange(
            canvas.width, canvas.height, len(update.seats) - 1, canvas.look.pictures, talk
        )

    def progress(self, canvas: Canvas) -> list[str]:
        """How far the deal has got, for the top line."""
        view, layout = self.playback.scene.view, self.layout_of(canvas)
        books = f"{book_name(view.rules)}s"
        covered = layout.pond is None or (not layout.wide and (self.memory_open or self.STUDY))
        pond_count = [f"pond {view.stock}"] if covered and not view.over else []
        if view.rules.books_to_win:
            return [*pond_count, f"{view.rules.books_to_win} {books} win"]
        return [*pond_count, f"{len(view.books)} of {view.rules.total_books} {books}"]

    def paint_table(self, canvas: Canvas, aim: Aim) -> Layout:
        scene, layout = self.playback.scene, self.layout_of(canvas)
        hovered = "" if canvas.hovered.startswith("rank") else canvas.hovered
        key = scene, layout, canvas.look, hovered, aim[1:], self.memory_open, self._scrolled
        if self._surround is None or self._surround[0] != key:
            surround = Canvas(canvas.width, canvas.height, canvas.look, hovered)
            self._paint_surround(surround, layout, scene, aim)
            self._surround = key, surround
        canvas.include(self._surround[1])
        paint_hand(canvas, layout.hand, scene, aim.rank, aim.marked)
        return layout

    def _paint_surround(self, canvas: Canvas, layout: Layout, scene: Scene, aim: Aim) -> None:
        update = self.playback.update
        clear = [place.region.grow((0, 0, 1, 0)) for place in layout.places]
        clear += [layout.pond or layout.log] if layout.wide else [layout.middle]
        clear += [layout.hand.shrink((0, 11, 0, 11)), layout.log]
        canvas.put(
            sea(
                canvas.width,
                canvas.height,
                canvas.height - layout.own.y + 1,
                canvas.look,
                tuple(clear),
            ),
            0,
            0,
        )
        crowded = not layout.wide and (self.memory_open or self.STUDY)
        if layout.pond and not (crowded and layout.pond.overlaps(layout.middle)):
            _paint_pond(canvas, layout.pond, scene, aim)
        log = layout.middle if crowded else layout.log
        if layout.wide or self.memory_open:
            log = self._paint_above_log(canvas, log, scene, layout.wide)
        if log.height > 1:
            back = self._scrolled[0] if self._scrolled[1] == scene.view else 0
            back, _ = paint_log(canvas, log, scene, back, numbered=self.STUDY, grows=log.height > 7)
            self._scrolled = back, scene.view if back else None
        if layout.chat and update.chat is not None:
            paint_chat(canvas, layout.chat, update.chat, bool(update.mine) or update.waiting)
        paint_seats(canvas, layout, scene, aim.target, aim.clocks)

    def _paint_above_log(self, canvas: Canvas, column: Region, scene: Scene, wide: bool) -> Region:
        """The memory panel or else the score. Returns what is left, which is nothing if narrow."""
        if self.memory_open:
            from .memory_panel import paint_memory, rows_wanted  # with the coach, when first wanted

            rows = (
                min(rows_wanted(scene, column.width), column.height - 6) if wide else column.height
            )
            paint_memory(canvas, column.split_horizontal(rows)[0], scene)
        else:
            from .standings import paint_standings

            rows = paint_standings(canvas, column, scene)
        return column.shrink((rows + 1, 0, 0, 0))

    def paint_prompt(
        self, canvas: Canvas, space: Region, status: Sequence[Spans], note: Spans, action: str = ""
    ) -> None:
        """``status`` is what the table is waiting for, in the fullest way first."""
        if action:
            first_line = space.clip(space.right, space.y + 1)
            canvas.spot(space.grow((1, 0, 0, 0)) if canvas.look.touch else first_line, action)
        lines = [first_that_fits(space.width, *status), list(note)]
        if width_of(note) > space.width:  # a long note takes both lines, after the briefest status
            lines = wrap([*status[-1], (" ", "text"), *note], space.width)
            lines[1:] = [[span for line in lines[1:] for span in line]]
        for y, line in enumerate(lines, space.y):
            canvas.centre(y, line, space)

    # Keys and the wheel

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll(1)

    def action_scroll(self, lines: int) -> None:
        if self.playback.update.views:
            view = self.playback.scene.view
            back = self._scrolled[0] if self._scrolled[1] == view else 0
            self._scrolled = max(0, back - lines), view
            self.redraw()

    def action_scores(self) -> None:
        self.post_message(ScoresWanted(self.playback.scene if self.playback.update.views else None))

    def action_help(self) -> None:
        match = self.playback.update.match
        self.post_message(HelpWanted(match.rules, match.target))


def _paint_pond(canvas: Canvas, space: Region, scene: Scene, aim: Aim) -> None:
    view = scene.view
    full = len(view.rules.deck) - len(view.players) * view.rules.hand_size(len(view.players))
    canvas.put(
        pond(space.width, space.height, min(view.stock, full), full, canvas.look), *space.offset
    )
    hovered = aim.may_draw and canvas.spot(space, "draw")
    ink = CHIP if aim.draws or hovered else "text bold on panel"
    count = f" {view.stock} in the pond " if view.stock else " Empty pond "
    words = [(f"►{count[1:]}" if aim.draws else count, ink)]
    offer = [*words, ("· d ", "gold bold on panel"), ("draws ", "text on panel")]
    if canvas.look.touch:
        offer = [*words, ("· draw ", "text on panel")]
    canvas.centre(
        space.bottom - 1,
        first_that_fits(space.width, offer if aim.may_draw else words, words),
        space,
    )

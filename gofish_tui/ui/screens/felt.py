"""The table's widgets and their pacing, for a game in play and for a replay alike."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.timer import Timer

from gofish_tui.words.phrases import book_name

from .. import motion
from ..internals import now
from ..playback import PACES, Playback
from ..widgets.bars import Banner, KeyBar
from ..widgets.hand import Hand
from ..widgets.memory import Memory
from ..widgets.move_log import MoveLog
from ..widgets.page import Curtain
from ..widgets.painted import Sprite
from ..widgets.pond import Pond
from ..widgets.prompt import Prompt
from ..widgets.scoreboard import Scoreboard
from ..widgets.seats import Seats, seat_region
from .base import BaseScreen, bind


class FeltScreen(BaseScreen):
    DEFAULT_CLASSES = "felt"
    BINDINGS = [bind("s", "scores"), bind("question_mark,f1", "help")]

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.playback = playback
        self.banner, self.curtain = Banner(), Curtain()
        self.seats, self.hand = Seats("on-felt"), Hand("on-felt")
        self.pond, self.move_log = Pond("on-felt"), MoveLog("on-felt")
        self.scoreboard, self.memory = Scoreboard("on-felt"), Memory("on-felt")
        self.prompt, self.key_bar = Prompt(), KeyBar()
        self._pacer: Timer | None = None
        self._beat_began = self._beat_ends = 0.0
        self._moving = False

    @property
    def pace(self) -> float:
        return PACES[self.session.settings.speed]

    @property
    def progress(self) -> list[str]:
        """How far the deal has got, for the top line."""
        view = self.playback.scene.view
        books = f"{book_name(view.rules)}s"
        pond = [f"pond {view.stock}"] * (not self.pond.display and not view.over)
        if view.rules.books_to_win:
            return [*pond, f"{view.rules.books_to_win} {books} win"]
        return [*pond, f"{len(view.books)} of {view.rules.total_books} {books}"]

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.curtain, self.seats, self.scoreboard, self.pond)
        yield from (self.move_log, self.memory, self.hand, self.prompt, self.key_bar)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.play_on()

    def play_on(self) -> None:
        """Show what is due now, and come back when more is. Nothing ticks once caught up."""
        self.stop_pacing()
        playback, moment = self.playback, now()
        if playback.update.views and not self.pace:
            playback.skip()
        elif playback.update.views and self.is_active:
            due = playback.beat is None or moment >= self._beat_ends
            if due and (beat := playback.step(moves := self.gofish.allows_motion())):
                self._beat_began, self._beat_ends = moment, moment + beat.seconds * self.pace
                self._moving = moves and beat.kind in motion.MOVING
            if playback.beat:
                wait = self._beat_ends - moment
                wait = min(wait, motion.FRAME_SECONDS) if self._moving else wait
                self._pacer = self.set_timer(max(wait, 0.001), self.play_on)
        self.redraw()

    def stop_pacing(self) -> None:
        if self._pacer:
            self._pacer.stop()
            self._pacer = None

    def show_felt(self) -> None:
        """What looks the same whether or not anyone can move."""
        scene, sprite = self.playback.scene, self._sprite()
        self.move_log.show(scene)
        self.scoreboard.show(scene)
        if self.has_class("-memory"):
            self.memory.show(scene)
        for widget in (self.seats, self.pond, self.move_log, self.memory, self.hand):
            widget.show_sprite(sprite)

    def action_scroll(self, lines: int) -> None:
        if self.memory.display and not self.move_log.display:
            self.memory.scroll_seats(1 if lines > 0 else -1)
        else:
            self.move_log.scroll_lines(lines)

    async def action_scores(self) -> None:
        await self.gofish.show_scores(self.playback.scene if self.playback.update.views else None)

    async def action_help(self) -> None:
        match = self.playback.update.match
        await self.gofish.show_help(match.rules, match.target)

    def _sprite(self) -> Sprite | None:
        beat, scene = self.playback.beat, self.playback.scene
        if not (beat and self._moving and self.hand.region):
            return None

        def place(seat: int | None) -> Offset:
            if seat is None:
                region = next(
                    w.region for w in (self.pond, self.move_log, self.memory) if w.display
                )
            elif seat == scene.home:
                region = self.hand.region
            else:
                region = seat_region(self.seats.region, scene, seat)
            return Offset(*map(int, region.center))

        progress = min(1.0, (now() - self._beat_began) / (self._beat_ends - self._beat_began))
        within = self.seats.region.union(self.hand.region)
        return motion.sprite_for(beat, progress, self.gofish.look, place, len(scene.seats), within)

"""A record on the real table, a move at a time."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from gofish_tui.engine import Game, Match
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import SeatStatus, Update
from gofish_tui.words.rulebook import summary

from ..art.canvas import FINGER, Canvas
from ..art.spans import CHIP
from ..messages import Record, ReviewWanted, WentBack
from .keys import HELP, SCORES, key
from .playback import PACES, Playback
from .table_base import Aim, TableBase

_FAR = 10**6


def _playback(record: Record, seat: int) -> Playback:
    game = Game.from_record(record)
    seats = range(len(game.players))
    update = Update(
        position=(1, game.moves_made),
        seats=tuple(SeatStatus("", None, "here") for _ in seats),
        mine=(),
        views={seat: game.view(seat) for seat in (None, *seats)},
        match=Match(game.rules, len(seats)),
    )
    playback = Playback(update, playing=False)
    playback.viewer = seat
    return playback


class ReplayScreen(TableBase):
    BINDINGS = [
        key("left", "step(-1)", "prev", "One move back or on.", "←"),
        key("right", "step(1)", "next", "", "→"),
        key("pageup,up", "step(-10)", "", "Ten moves.", "PgUp PgDn"),
        key("pagedown,down", "step(10)"),
        key("home", "go(0)", "", "The deal, or the end.", "Home End"),
        key("end", f"go({_FAR})"),
        key("space", "autoplay", "play", "Play, or stop."),
        key("v", "next_seat", "next player", "See it as the next seat did."),
        key("a", "all_hands", "all hands", "Turn all hands face up."),
        key("right_square_bracket", "record(1)", "next record", "Another record in the file.", "]"),
        key("left_square_bracket", "record(-1)"),
        key("c", "review", "review", "The coach's review."),
        key("e", "export", "export", "Write it to a file, on your own machine."),
        key("m", "memory", "memory"),
        SCORES,
        HELP,
        key("escape", "back", "back"),
    ]

    def __init__(
        self,
        session: PlayerSession,
        records: Sequence[Record],
        seat: int | None,
        moment: tuple[int, str] | None = None,
    ) -> None:
        """``moment`` is where in the history to begin, and what to say there."""
        super().__init__(session, _playback(records[0], seat or 0))
        self._records, self._record = records, 0
        self._autoplay = False
        at, self._news = moment or (0, "")
        self.playback.skip(next((stop for stop in self._stops if stop >= at), None))

    @property
    def pace(self) -> float:
        return super().pace or PACES["fast"]

    def frame_rate(self) -> int:
        return max(0, super().frame_rate())

    @property
    def _stops(self) -> list[int]:
        """The history's length before each move, and after the last."""
        whole = self.playback.whole
        return [*whole.decisions, len(whole.history)]

    @property
    def _move(self) -> int:
        return sum(stop < self.playback.shown for stop in self._stops[:-1])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        may = {"export": bool(self.app.surroundings.export), "record": len(self._records) > 1}
        return may.get(action, True)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = self._news = ""
        self.redraw()

    def play_on(self) -> None:
        if self._autoplay:
            super().play_on()
        else:
            self.redraw()

    def paint_still(self, canvas: Canvas) -> None:
        scene, moves = self.playback.scene, len(self._stops) - 1
        view, count = scene.view, len(self._records)
        prompt = self.paint_table(canvas, Aim()).prompt
        which = f" {self._record + 1} of {count:,}" if count > 1 else ""
        self.paint_banner(canvas, f"Replay{which} · {summary(view.rules)}", self.progress(canvas))
        where = f" After move {self._move} of {moves} " if self._move else " The deal "
        where = f" Game over, after {moves} moves " if view.over else where
        sight = f"as {scene.voice.names[scene.home]} saw it"
        sight = "all hands face up" if scene.open_hands else sight
        note = (self.complaint, "bad bold") if self.complaint else (self._news, "aqua")
        self.paint_prompt(
            canvas, prompt, ([(where, CHIP), (f"  {sight}", "text")], [(where, CHIP)]), [note]
        )
        if not note[0]:
            _paint_timeline(canvas, prompt.shrink((1, 2, 0, 2)), self._move, moves)

    def action_go(self, move: int) -> None:
        self._autoplay = False
        self.stop_pacing()
        stops = self._stops
        self.playback.skip(stops[max(0, min(move, len(stops) - 1))])
        self.redraw()

    def action_step(self, moves: int) -> None:
        self.action_go(self._move + moves)

    def action_autoplay(self) -> None:
        if self._autoplay and self.playback.behind:
            self.action_step(0)
            return
        if not self.playback.behind:
            self.action_go(0)
        self._autoplay = True
        self.play_on()

    def action_next_seat(self) -> None:
        self.playback.viewer = ((self.playback.viewer or 0) + 1) % len(self.playback.update.seats)
        self.redraw()

    def action_all_hands(self) -> None:
        views = self.playback.update.views
        everyone = {seat: view for seat, view in views.items() if seat is not None}
        self.playback.open_views = {} if self.playback.open_views else everyone
        self.redraw()

    def action_memory(self) -> None:
        self.memory_open = not self.memory_open
        self.redraw()

    def action_record(self, step: int) -> None:
        self._record = (self._record + step) % len(self._records)
        self.playback = _playback(self._records[self._record], 0)
        self.action_go(0)

    async def action_export(self) -> None:
        self._news = await self.app.export(self._records[self._record])
        self.redraw()

    def action_review(self) -> None:
        self.post_message(ReviewWanted(self._records[self._record], [self.playback.viewer or 0]))

    def action_back(self) -> None:
        self.post_message(WentBack())


def _paint_timeline(canvas: Canvas, line: Region, move: int, moves: int) -> None:
    here = (line.width - 1) * move // max(1, moves)
    canvas.spans(
        line.x, line.y, [("━" * here + "●", "aqua"), ("─" * (line.width - here - 1), "soft")]
    )
    width, height = FINGER if canvas.look.touch else (1, 1)
    lefts = range(0, line.width - width + 1, width)
    for order, left in enumerate(lefts):
        spot = Region(line.x + left, line.bottom - height, width, height)
        canvas.spot(spot, f"go({round(order * moves / (len(lefts) - 1))})")

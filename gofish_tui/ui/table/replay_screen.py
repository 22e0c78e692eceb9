"""A record on the real table, a move at a time."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from gofish_tui.model.board import Replay
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.words.rulebook import summary

from ..art.canvas import FINGER, Canvas
from ..art.spans import CHIP
from ..messages import HelpWanted, PracticeWanted, Record, ReviewWanted, WentBack
from .keys import HELP, SCORES, key
from .motion.pacer import Tempo
from .motion.playback import PACES
from .pieces.table_top import Marks
from .prompts import Prompt, paint_prompt
from .table_top_screen import TableTopScreen

_FAR = 10**6


class ReplayScreen(TableTopScreen):
    BINDINGS = [
        key(keys="left", action="step(-1)", label="prev", use="One move back or on.", shown_as="←"),
        key(keys="right", action="step(1)", label="next", use="", shown_as="→"),
        key(keys="pageup,up", action="step(-10)", label="", use="Ten moves.", shown_as="PgUp PgDn"),
        key("pagedown,down", "step(10)"),
        key(
            keys="home", action="go(0)", label="", use="The deal, or the end.", shown_as="Home End"
        ),
        key("end", f"go({_FAR})"),
        key("space", "autoplay", "run", "Run on, or stop."),
        key("v", "next_seat", "next player", "See it as the next seat did."),
        key("a", "all_hands", "all hands", "Turn all hands face up."),
        key(
            keys="right_square_bracket",
            action="record(1)",
            label="next record",
            use="Another record in the file.",
            shown_as="]",
        ),
        key("left_square_bracket", "record(-1)"),
        key("c", "review", "review", "The coach's review."),
        key("p", "play_on", "play on", "Play on from here yourself, as practice."),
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
        super().__init__(session)
        self._records = records
        self._record = 0
        self._memory_open = False
        self.pacer.paused = True
        at, self._news = moment or (0, "")
        self._open(seat or 0, at)

    def _open(self, seat: int, at: int) -> None:
        own = self.session.settings
        self.replay = replay = Replay(self._records[self._record], seat, (own.name, own.portrait))
        self.playback.restart(replay.board, next((n for n in replay.stops if n >= at), None))

    def tempo(self) -> Tempo:
        pace, frame_rate = super().tempo()
        return Tempo(pace or PACES["fast"], max(0, frame_rate))

    @property
    def _move(self) -> int:
        return self.replay.moves_before(self.playback.shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        may = {"export": bool(self.app.surroundings.export), "record": len(self._records) > 1}
        return may.get(action, True)

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = self._news = ""
        self.redraw()

    def redraw(self) -> None:
        self.table.show(self.playback.scene, Marks(memory_open=self._memory_open))
        self.show_frame()

    def paint(self, canvas: Canvas) -> None:
        if (scene := self.table.scene) is None:
            return
        view = scene.view
        moves = len(self.replay.stops) - 1
        count = len(self._records)
        space = self.table.paint_table(canvas).prompt
        which = f" {self._record + 1} of {count:,}" if count > 1 else ""
        title = f"Replay{which} · {summary(view.rules, None, scene.voice.deck)}"
        self.paint_banner(canvas, title, self.table.progress(canvas))
        where = f" After move {self._move} of {moves} " if self._move else " The deal "
        where = f" Game over, after {moves} moves " if view.over else where
        sight = f"as {scene.voice.names[scene.home]} saw it"
        sight = "all hands face up" if scene.open_hands else sight
        note = (self.complaint, "bad bold") if self.complaint else (self._news, "aqua")
        status = [[(where, CHIP), (f"  {sight}", "text")], [(where, CHIP)]]
        paint_prompt(canvas, space, Prompt(status), [note])
        if not note[0]:
            _paint_timeline(canvas, space.shrink((1, 2, 0, 2)), self._move, moves)

    def action_go(self, move: int) -> None:
        stops = self.replay.stops
        self.pacer.paused = True
        self.playback.skip(stops[max(0, min(move, len(stops) - 1))])
        self.pacer.play_on()

    def action_step(self, moves: int) -> None:
        self.action_go(self._move + moves)

    def action_autoplay(self) -> None:
        if self.playback.behind and not self.pacer.paused:
            self.action_step(0)
            return
        if not self.playback.behind:
            self.action_go(0)
        self.pacer.paused = False
        self.pacer.play_on()

    def action_next_seat(self) -> None:
        self.replay.next_seat()
        self.playback.take(self.replay.board)
        self.redraw()

    def action_all_hands(self) -> None:
        self.replay.all_hands = not self.replay.all_hands
        self.playback.take(self.replay.board)
        self.redraw()

    def action_memory(self) -> None:
        self._memory_open = not self._memory_open
        self.redraw()

    def action_record(self, step: int) -> None:
        self._record = (self._record + step) % len(self._records)
        self._open(0, 0)
        self.action_go(0)

    def action_help(self) -> None:
        scene = self.playback.scene
        self.post_message(HelpWanted(scene.view.rules, None, scene.voice.deck))

    async def action_export(self) -> None:
        self._news = await self.app.export(self._records[self._record])
        self.redraw()

    def action_play_on(self) -> None:
        self.post_message(PracticeWanted(self.replay.record, self._move, self.replay.seat))

    def action_review(self) -> None:
        self.post_message(ReviewWanted(self._records[self._record], [self.replay.seat]))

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

"""A puzzle on the real table: follow a few moves, then mark every ask that is sure."""

from textual import events, on

from gofish_tui.model.puzzle import Judged, PuzzleModel, Verdict
from gofish_tui.model.selection import TouchSelection
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.phrases import listed

from ..art.canvas import Canvas
from ..art.spans import CHIP, Spans, wrap
from ..messages import WentBack
from . import keys
from .input_guard import InputGuard
from .keys import key
from .pieces.hand import Hand
from .pieces.layout import Layout
from .pieces.seat import Seat
from .pieces.table_top import Marks
from .prompts import Prompt, paint_prompt
from .table_top_screen import TableTopScreen

_WHILE_SOLVING = ("ask", "along_seats", "check", "mark", "again")


class PuzzleScreen(TableTopScreen):
    BINDINGS = [
        *keys.SEATS,
        key("enter", "check", "check", "Check the asks that you have marked."),
        key("space", "mark", "mark", "Mark the picked ask as sure, or unmark it."),
        key("r", "again", "watch again"),
        key("space,right", "explain(1)", "next answer"),
        key("left", "explain(-1)"),
        key("n", "next", "next puzzle"),
        key("enter", "play_on"),
        key("s", "scores", "all moves"),
        *keys.SCROLL,
        key("escape", "back", "back"),
    ]

    def __init__(self, model: PuzzleModel) -> None:
        super().__init__(model.session)
        self._guard = InputGuard(self.app)
        self._skipped = False
        self._set(model)

    def _set(self, model: PuzzleModel) -> None:
        self.model = model
        if self.app.look.touch:
            model.selection = TouchSelection()
        #: Which of the verdict's asks is being explained.
        self._explained = 0
        self.playback.restart(model.board, max(1, model.puzzle.start))

    @property
    def _judged(self) -> Judged | None:
        return self.model.verdict.asks[self._explained] if self.model.verdict else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if verdict := self.model.verdict:
            return action not in _WHILE_SOLVING and (action != "explain" or len(verdict.asks) > 1)
        if action == "ask":
            return parameters[0] in range(len(self.model.view.opponents))
        return action not in ("explain", "play_on")

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self._skipped = self.playback.behind
        self.pacer.skip()

    def redraw(self) -> None:
        model = self.model
        marks = Marks(study_from=self.model.puzzle.start)
        if judged := self._judged:
            ask = judged.ask
            marks = marks._replace(rank=ask.rank, target=ask.target, proof=judged.proof)
        elif not self.playback.behind:
            marks = marks._replace(
                rank=model.selection.rank(model.view),
                target=model.selection.target(model.view),
                may_ask=True,
                marked=[ask.rank for ask in model.marked],
            )
        self.table.show(self.playback.scene, marks)
        self.show_frame()

    def paint(self, canvas: Canvas) -> None:
        if self.table.scene is None:
            return
        layout = self.table.paint_table(canvas)
        self.paint_banner(canvas, f"Puzzle · {self.model.title}", self.table.progress(canvas))
        if self.model.verdict:
            self._paint_verdict(canvas, layout, self.model.verdict)
        elif self.playback.behind:
            paint_prompt(canvas, layout.prompt, Prompt([[("Watch who asks for what", "soft")]]), ())
        else:
            task = " Find every sure ask ", CHIP
            status = [[task, ("  Mark each one, then check", "text")], [task]]
            paint_prompt(canvas, layout.prompt, Prompt(status), self._note(canvas.look.touch))

    def _note(self, touch: bool) -> Spans:
        voice = self.model.voice
        if self.complaint:
            return [(self.complaint, "bad bold")]
        if marks := [
            f"{voice.names[a.target]} for {voice.plural(a.rank)}" for a in self.model.marked
        ]:
            return [(f"Marked: {listed(marks)}", "gold")]
        if touch:
            return [("Tap a card, then a player. Then tap Check.", "aqua")]
        return [("Pick a card, then a player. Enter checks.", "aqua")]

    def _paint_verdict(self, canvas: Canvas, layout: Layout, verdict: Verdict) -> None:
        """Upward from the prompt, over as much of the hand as it needs."""
        judged = verdict.asks[self._explained]
        width = min(layout.prompt.width - 2, 96)
        ink = "good bold" if judged.word == "Right" else "bad bold"
        count = f"  {self._explained + 1} of {len(verdict.asks)}" if len(verdict.asks) > 1 else ""
        title = [
            (" Solved! " if verdict.solved else " Not quite ", CHIP),
            (f"  {judged.word}: {self.model.voice.move(judged.ask)}", ink),
            (count, "soft"),
        ]
        lines = [*wrap(title, width), *wrap([(judged.why, "text")], width)]
        lines += wrap([(verdict.level_news, "gold")], width) if verdict.level_news else []
        space = layout.prompt.grow((max(0, len(lines) - layout.prompt.height), 0, 0, 0))
        canvas.fill(space, "sand")
        for y, line in enumerate(lines, space.y):
            canvas.spans(space.x + (space.width - width) // 2, y, line)

    @on(Hand.Chosen)
    def _choose_rank(self, event: Hand.Chosen) -> None:
        with self.complaining():
            self.model.selection.pick_rank(self.model.view, event.rank, self.model.voice)
        self.redraw()

    @on(Hand.Stepped)
    def _step_along_hand(self, event: Hand.Stepped) -> None:
        self.model.selection.step_rank(self.model.view, event.step)
        self.redraw()

    @on(Seat.Chosen)
    async def _choose_seat(self, event: Seat.Chosen) -> None:
        await self.run_action(f"ask({event.order})")

    def action_ask(self, order: int) -> None:
        view = self.model.view
        self.model.toggle(self.model.selection.ask_of(view, view.opponents[order]))
        self.redraw()

    def action_mark(self) -> None:
        view = self.model.view
        if self._skipped:
            return
        if (target := self.model.selection.target(view)) is None:
            raise Refused("Pick a card, and then a player")
        self.action_ask(view.opponents.index(target))

    def action_along_seats(self, step: int) -> None:
        self.model.selection.step_target(self.model.view, step)
        self.redraw()

    def action_again(self) -> None:
        self.playback.skip(max(1, self.model.puzzle.start))
        self.pacer.play_on()

    def action_check(self) -> None:
        self.model.check()
        self._guard.note_dismissal()
        self.redraw()
        self.show_frame(self._guard.note_change())
        self.refresh_bindings()

    def action_explain(self, step: int) -> None:
        assert self.model.verdict
        self._explained = (self._explained + step) % len(self.model.verdict.asks)
        self.redraw()

    async def action_play_on(self) -> None:
        await self.action_next()

    async def action_next(self) -> None:
        # An explanation cannot be had again.
        if self.model.verdict and not await self._guard.is_meant(paced=True):
            return
        self._set(await self.model.next())
        self.pacer.play_on()
        self.refresh_bindings()

    def action_back(self) -> None:
        self.post_message(WentBack())

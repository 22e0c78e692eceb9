"""The puzzle screen. The player watches a few moves, then marks every ask that is sure to work."""

from textual import events, on
from textual.reactive import var

from gofish_tui.cardplay.phrases import listed
from gofish_tui.model.puzzle import PuzzleModel, Verdict
from gofish_tui.tables.values.errors import Refused

from ..art.spans import HIGHLIGHT_STYLE, Spans
from ..messages import BackWanted, ScoresWanted
from ..table_kit.input_guard import InputGuard
from ..table_kit.keys import key
from ..table_kit.prompt_line import Prompt
from ..table_kit.table_top_screen import TableTopScreen
from .ending import score_sheet_of
from .game_table import GameTable, TurnState
from .motion.playback import GoFishPlayback
from .pieces.hand import Hand
from .pieces.seat import Seat
from .puzzle_table import PuzzleTable

_SOLVING_ACTIONS = ("check", "mark", "watch_again")


class PuzzleScreen(TableTopScreen):
    BINDINGS = [
        key("enter", "check", "check"),
        key("space", "mark", "mark"),
        key("r", "watch_again", "watch again"),
        key("space,right", "explain(1)", "next answer"),
        key("left", "explain(-1)"),
        key("n", "next", "next puzzle"),
        key("enter", "play_on"),
        key("s", "scores", "all moves"),
        key("escape", "back", "back"),
    ]

    #: Which ask's explanation is shown, as an index into ``Verdict.asks``.
    explained_index = var(0, init=False)

    playback: GoFishPlayback

    def __init__(self, model: PuzzleModel) -> None:
        super().__init__(model.session)
        self._guard = InputGuard(self.app)
        self._input_skipped_playback = False
        self._start_puzzle(model)

    def make_playback(self) -> GoFishPlayback:
        return GoFishPlayback(lambda: self.session.settings.chatter)

    def _start_puzzle(self, model: PuzzleModel) -> None:
        self.model = model
        if self.app.look.touch:
            model.use_touch_selection()
        self.set_reactive(PuzzleScreen.explained_index, 0)
        self.playback.restart(model.board, max(1, model.puzzle.start))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if verdict := self.model.verdict:
            return action not in _SOLVING_ACTIONS and (action != "explain" or len(verdict.asks) > 1)
        return action not in ("explain", "play_on")

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        self.complaint = ""
        self._input_skipped_playback = self.playback.is_behind
        self.pacer.skip()

    def watch_explained_index(self) -> None:
        self.update_widgets()

    def update_widgets(self) -> None:
        model = self.model
        verdict = model.verdict
        table = self.show_phase_widget(PuzzleTable)
        table.allowed_actions = frozenset({"scroll"} if verdict else {"scroll", "pick"})
        table.explanation.paragraphs = self._explanation_paragraphs(verdict) if verdict else ()
        table.numbered_log.first_move_index = model.puzzle.start
        table.numbered_log.proof_indexes = (
            verdict.asks[self.explained_index].proof if verdict else ()
        )
        table.scene_and_turn = (self.playback.scene, self._turn_state())
        self.table_top.top_line.heading = f"Puzzle · {model.title}"
        self.table_top.top_line.right_hand_phrases = tuple(table.progress_phrases(self.table_size))
        line = self.table_top.prompt_line
        line.prompt = self._prompt()
        line.note = () if verdict or self.playback.is_behind else self._note_spans()

    def _turn_state(self) -> TurnState:
        model = self.model
        if model.verdict:
            ask = model.verdict.asks[self.explained_index].ask
            return TurnState(rank=ask.rank, target=ask.target)
        if self.playback.is_behind:
            return TurnState()
        marked = [ask.rank for ask in model.marked]
        return TurnState(model.picked_rank, model.picked_target, may_ask=True, marked_ranks=marked)

    def _prompt(self) -> Prompt:
        if self.model.verdict:
            return Prompt()
        if self.playback.is_behind:
            return Prompt([[("Watch who asks for what", "soft")]])
        task = (" Find every sure ask ", HIGHLIGHT_STYLE)
        return Prompt([[task, ("  Mark each one, then check", "text")], [task]])

    def _note_spans(self) -> Spans:
        voice = self.model.voice
        marks = [f"{voice.names[a.target]} for {voice.plural(a.rank)}" for a in self.model.marked]
        if self.complaint:
            return [(self.complaint, "bad bold")]
        if marks:
            return [(f"Marked: {listed(marks)}", "gold")]
        if self.app.look.touch:
            return [("Tap a card, then a player. Then tap Check.", "aqua")]
        return [("Pick a card, then a player. Enter checks.", "aqua")]

    def _explanation_paragraphs(self, verdict: Verdict) -> tuple[Spans, ...]:
        judged = verdict.asks[self.explained_index]
        style = "good bold" if judged.label == "Right" else "bad bold"
        count = (
            f"  {self.explained_index + 1} of {len(verdict.asks)}" if len(verdict.asks) > 1 else ""
        )
        title = [
            (" Solved! " if verdict.solved else " Not quite ", HIGHLIGHT_STYLE),
            (f"  {judged.label}: {self.model.voice.move(judged.ask)}", style),
            (count, "soft"),
        ]
        level_news = [[(verdict.level_news, "gold")]] if verdict.level_news else []
        return (title, [(judged.explanation, "text")], *level_news)

    @on(Hand.Chosen)
    @on(Hand.Highlighted)
    @on(Hand.Missing)
    def _pick_rank(self, event: Hand.RankMessage) -> None:
        with self.showing_refusals():
            self.model.pick_rank(event.rank)
        self.update_widgets()

    @on(GameTable.TargetStepped)
    def _step_target(self, event: GameTable.TargetStepped) -> None:
        self.model.step_target(event.step)
        self.update_widgets()

    @on(Seat.Chosen)
    def _choose_seat(self, event: Seat.Chosen) -> None:
        with self.showing_refusals():
            self.model.toggle_mark_for(event.seat)
        self.update_widgets()

    def action_mark(self) -> None:
        if self._input_skipped_playback:
            return
        if (target := self.model.picked_target) is None:
            raise Refused("Pick a card, and then a player")
        self.model.toggle_mark_for(target)
        self.update_widgets()

    def action_watch_again(self) -> None:
        self.playback.skip(max(1, self.model.puzzle.start))
        self.pacer.resume()

    def action_check(self) -> None:
        self.model.check()
        self._guard.note_dismissal()
        self.update_widgets()
        self.table_top.call_when_shown(self._guard.note_new_decision())
        self.refresh_bindings()

    def action_explain(self, step: int) -> None:
        assert self.model.verdict
        self.explained_index = (self.explained_index + step) % len(self.model.verdict.asks)

    async def action_play_on(self) -> None:
        await self.action_next()

    async def action_next(self) -> None:
        # Ignore an accidental key press, since the player cannot return to this puzzle's
        # explanation after moving on.
        if self.model.verdict and not await self._guard.is_deliberate(paced=True):
            return
        self._start_puzzle(await self.model.next())
        self.pacer.resume()
        self.refresh_bindings()

    def action_scores(self) -> None:
        self.post_message(ScoresWanted(score_sheet_of(self.playback)))

    def action_back(self) -> None:
        self.post_message(BackWanted())

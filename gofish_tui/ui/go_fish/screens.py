"""The screen for a game of Go Fish. The children's widgets are imported only if they are used."""

from collections.abc import Callable

from textual import on

from gofish_tui.engine import DRAW, Ask, Move
from gofish_tui.model.board import NO_SEAT
from gofish_tui.model.events import TableEvent
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.tables.values.link import Link

from ..score_sheet import ScoreSheet
from ..table_kit.cover import HandoverCover
from ..table_kit.keys import rank_key
from ..table_kit.playback import Beat
from ..table_kit.prompt_line import Prompt
from ..table_kit.result import Result
from ..table_kit.table_screen import TableScreen
from ..table_kit.table_top_screen import TableTopScreen
from ..widgets.base_app import Sound
from .ending import result_view_of, score_sheet_of
from .game_table import GameTable, TurnState
from .lessons import next_lesson
from .motion.playback import GoFishPlayback
from .pieces.hand import Hand
from .pieces.pond import Pond
from .pieces.seat import Seat
from .prompts import prompt_for_keys, prompt_for_touch
from .sounds import sound_of


def _is_wordless(screen: TableTopScreen) -> bool:
    """Return whether the game uses the picture deck and the terminal can show pictures."""
    board = screen.playback.board
    return board is not None and board.deck == "pictures" and screen.app.look.can_show_pictures


def show_game_table(
    screen: TableTopScreen, playback: GoFishPlayback, turn_state: TurnState
) -> GameTable:
    table: GameTable
    if _is_wordless(screen):
        from .children.table import ChildrensTable

        table = screen.show_phase_widget(ChildrensTable)
        table.watcher.face = screen.session.settings.portrait
    else:
        table = screen.show_phase_widget(GameTable)
    table.scene_and_turn = (playback.scene, turn_state)
    return table


class GoFishScreen(TableScreen):
    MOVE_KEYS = [*Hand.BINDINGS, *GameTable.BINDINGS]
    MOUSE_HELP = "With a mouse, click a stack and then a seat. Click the pond to draw."
    TOUCH_HELP = (
        "Tap a card to pick it, then tap the player to ask. Against one opponent, the card is"
        " enough.",
        "In Split, tap the pond to draw.",
    )

    model: GoFishModel
    playback: GoFishPlayback

    def make_model(self, link: Link, listener: Callable[[TableEvent], None]) -> GoFishModel:
        return GoFishModel(self.session, link, listener, touch=self.app.look.touch)

    def make_playback(self) -> GoFishPlayback:
        return GoFishPlayback(lambda: self.session.settings.chatter)

    def show_table(self) -> GameTable:
        return show_game_table(self, self.playback, self._turn_state())

    def _turn_state(self) -> TurnState:
        model = self.model
        turn_state = TurnState(seconds_left_by_seat=self.timers.clocks)
        if model.phase == "pacing":
            return turn_state
        if model.phase != "turn":
            return turn_state._replace(rank=model.picked_rank)
        move = model.picked_move
        return turn_state._replace(
            rank=model.picked_rank,
            target=move.target if isinstance(move, Ask) else None,
            may_ask=model.can_ask,
            may_draw=model.view.fault(DRAW) is None,
            is_draw_picked=move == DRAW,
        )

    def handover_cover_class(self) -> type[HandoverCover]:
        from .children.cover import ChildrensCover

        return ChildrensCover if _is_wordless(self) else HandoverCover

    def show_result(self) -> Result:
        from .children.result import ChildrensResult

        result = self.show_phase_widget(ChildrensResult if _is_wordless(self) else Result)
        result.result_view = result_view_of(self.playback, self.model.outcome)
        if isinstance(result, ChildrensResult):
            scene = self.playback.scene
            result.watcher_face = self.session.settings.portrait if scene.home == NO_SEAT else ""
            result.is_ready = scene.viewer_is_playing and scene.seats[scene.home].ready
        return result

    def turn_prompt(self) -> Prompt:
        return (prompt_for_touch if self.app.look.touch else prompt_for_keys)(self.model)

    def tip(self) -> str:
        lesson = self.model.phase == "turn" and next_lesson(self.model, self.app.look.touch)
        return lesson.tip if lesson else ""

    def note_tip_used(self, move: Move) -> None:
        if lesson := next_lesson(self.model, self.app.look.touch):
            given = getattr(self.session.settings, lesson.counter_setting)
            self.session.remember(**{lesson.counter_setting: given + 1})

    def score_sheet(self) -> ScoreSheet | None:
        return score_sheet_of(self.playback)

    def sound_and_speech_for(self, beat: Beat) -> tuple[Sound | None, str]:
        return sound_of(beat, self.playback.scene)

    def unused_key_message(self, key: str) -> str:
        model = self.model
        if key == "d" and (fault := model.view.fault(DRAW)):
            return model.voice.refusal(fault, DRAW)
        held = " ".join(map(rank_key, model.view.held_ranks))
        return f"Press the key beneath a card: {held}. Or ← → and Enter." if held else ""

    @on(Hand.Chosen)
    async def _choose_rank(self, event: Hand.Chosen) -> None:
        model = self.model
        by_tap = self.app.input.point is not None
        with self.handling_message(event):
            if by_tap and model.phase != "turn" and _is_wordless(self):
                return  # in the children's game, ignore a tap on a card before the player's turn
            if by_tap and self.guard.is_repeat_of_dismissing_press():
                # Ignore this tap, since it repeats a tap that skipped an animation or closed
                # something. Also clear the picked card, so that a later tap on a portrait does not
                # ask for the wrong rank.
                model.unpick_card()
                return
            model.pick_rank(event.rank)
            if model.should_ask_on_card_pick(by_tap=by_tap):
                await self.play(Ask(model.view.opponents[0], event.rank))

    @on(Hand.Highlighted)
    @on(Hand.Missing)
    def _pick_rank(self, event: Hand.RankMessage) -> None:
        with self.handling_message(event):
            self.model.pick_rank(event.rank)

    @on(GameTable.TargetStepped)
    def _step_target(self, event: GameTable.TargetStepped) -> None:
        with self.handling_message(event):
            self.model.step_target(event.step)

    @on(Seat.Chosen)
    async def _choose_seat(self, event: Seat.Chosen) -> None:
        with self.handling_message(event):
            await self.play(self.model.pick_target(event.seat))

    @on(Pond.Chosen)
    async def _choose_pond(self, event: Pond.Chosen) -> None:
        with self.handling_message(event):
            await self.play(DRAW)

    @on(GameTable.Confirmed)
    async def _play_picked(self, event: GameTable.Confirmed) -> None:
        with self.handling_message(event):
            if self.model.phase == "turn" and (move := self.model.picked_move):
                await self.play(move)

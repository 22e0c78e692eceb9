"""The screens for a game of Literature and for its replay."""

from collections.abc import Callable

from textual import on
from textual.message import Message

from gofish_tui.literature.engine import Move
from gofish_tui.literature.words.tips import (
    OUT_OF_CARDS,
    TIPS,
    describe_claims_since_last_move,
    tip_for_position,
    watching_tip,
)
from gofish_tui.model.events import TableEvent
from gofish_tui.model.literature import LiteratureModel
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from ..score_sheet import ScoreSheet
from ..table_kit.playback import Beat
from ..table_kit.prompt_line import Prompt
from ..table_kit.replay_screen import ReplayScreen
from ..table_kit.result import Result
from ..table_kit.table_screen import TableScreen
from ..widgets.base_app import Sound
from .claim_sheet import ClaimSheet
from .ending import result_view_of, score_sheet_of
from .hand import HandOfSets
from .playback import LiteraturePlayback
from .prompts import turn_prompt
from .seats import TeamSeat
from .table import LiteratureTable, TurnState

#: Tips are shown until a player has made this many moves, which is about two games.
_MOVES_WITH_TIPS = 40
_SOUND_BY_BEAT_KIND: dict[str, Sound] = {"give": "catch", "no": "splash", "reveal": "book"}


class LiteratureScreen(TableScreen):
    MOVE_KEYS = [*HandOfSets.BINDINGS, *LiteratureTable.BINDINGS]
    MOUSE_HELP = "With a mouse, click a gap in one of your sets and then an opponent."
    TOUCH_HELP = (
        "To ask, tap a set, then a card that you lack, and then an opponent.",
        "To claim, tap Claim, then the set, then who has each card.",
    )

    model: LiteratureModel
    playback: LiteraturePlayback

    def make_model(self, link: Link, listener: Callable[[TableEvent], None]) -> LiteratureModel:
        return LiteratureModel(self.session, link, listener, touch=self.app.look.touch)

    def make_playback(self) -> LiteraturePlayback:
        return LiteraturePlayback()

    def show_table(self) -> LiteratureTable:
        table = self.show_phase_widget(LiteratureTable)
        table.scene_and_turn = (self.playback.scene, self._turn_state())
        return table

    def _turn_state(self) -> TurnState:
        model = self.model
        turn_state = TurnState(card=model.picked_card, clocks=self.timers.clocks)
        if model.phase != "turn":
            return turn_state
        return turn_state._replace(
            target=model.picked_target if model.picked_move and not model.draft else None,
            choosable_seats=() if model.draft else model.targets,
            must_pass=model.must_pass,
            draft=model.draft,
        )

    def show_result(self) -> Result:
        result = self.show_phase_widget(Result)
        result.result_view = result_view_of(self.playback.scene, self.model.outcome)
        return result

    def turn_prompt(self) -> Prompt:
        hand = self.show_phase_widget(LiteratureTable).hand
        return turn_prompt(self.model, hand, touch=self.app.look.touch)

    def tip(self) -> str:
        model = self.model
        moves = self.session.settings.literature_lessons
        if model.viewer is None:
            return ""
        if model.draft:
            return "If even one is wrong, they win the set."
        if model.phase != "turn":
            shown = self.playback.scene.view
            if not (0 <= moves < len(TIPS) and shown.seat is not None):
                return ""
            return watching_tip(shown) if shown.hand or not shown.history else OUT_OF_CARDS
        if moves >= _MOVES_WITH_TIPS:
            return describe_claims_since_last_move(model.view)
        timely = tip_for_position(model.view, may_coach=model.is_allowed("coach"))
        return timely or (
            TIPS[moves] if 0 <= moves < len(TIPS) else describe_claims_since_last_move(model.view)
        )

    def note_tip_used(self, move: Move) -> None:
        if (moves := self.session.settings.literature_lessons) < _MOVES_WITH_TIPS:
            self.session.remember(literature_lessons=moves + 1)

    def score_sheet(self) -> ScoreSheet | None:
        return score_sheet_of(self.playback)

    def sound_and_speech_for(self, beat: Beat) -> tuple[Sound | None, str]:
        return _SOUND_BY_BEAT_KIND.get(beat.kind), ""

    def unused_key_message(self, key: str) -> str:
        if self.model.draft:
            return "Esc cancels the claim."
        if self._awaits_suit:
            return "Now the suit, or Esc."
        return "To ask for the king of spades, press k and s, and then a player's key."

    @property
    def _awaits_suit(self) -> bool:
        table = self.table_top.phase_widget
        return isinstance(table, LiteratureTable) and table.awaits_suit

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable the score log's key, s, while a rank has been typed, since s then means
        spades."""
        is_suit = self._awaits_suit and parameters == ("scores",)
        return not is_suit and super().check_action(action, parameters)

    @on(HandOfSets.ChoiceRestarted)
    def _unpick_card(self, event: Message) -> None:
        with self.handling_message(event):
            self.model.unpick_card()

    @on(HandOfSets.Chosen)
    def _pick_card(self, event: HandOfSets.Chosen) -> None:
        with self.handling_message(event):
            self.model.pick_card(event.card)

    @on(LiteratureTable.TargetStepped)
    def _step_target(self, event: LiteratureTable.TargetStepped) -> None:
        with self.handling_message(event):
            self.model.step_target(event.step)

    @on(TeamSeat.Chosen)
    async def _choose_seat(self, event: TeamSeat.Chosen) -> None:
        with self.handling_message(event):
            await self.play(self.model.pick_target(event.seat))

    @on(LiteratureTable.Confirmed)
    @on(ClaimSheet.Confirmed)
    async def _play_picked(self, event: Message) -> None:
        model = self.model
        with self.handling_message(event):
            if model.phase == "turn" and (move := model.picked_move):
                await self.play(move)
            elif model.draft:
                raise Refused("First say who has each card")

    @on(LiteratureTable.ClaimWanted)
    def _begin_claim(self, event: Message) -> None:
        with self.handling_message(event):
            self.model.begin_claim()

    @on(ClaimSheet.SetChosen)
    def _choose_set(self, event: ClaimSheet.SetChosen) -> None:
        with self.handling_message(event):
            self.model.choose_set(event.card_set)
            # If choosing the set completed the claim, stop a repeated Enter from confirming it by
            # accident.
            if self.model.picked_move:
                self.guard.note_dismissal()

    @on(ClaimSheet.HolderNamed)
    def _name_holder(self, event: ClaimSheet.HolderNamed) -> None:
        with self.handling_message(event):
            self.model.assign_holder(event.card, event.seat)

    @on(ClaimSheet.Cancelled)
    def _cancel_claim(self, event: Message) -> None:
        with self.handling_message(event):
            self.model.cancel_claim()


class LiteratureReplay(ReplayScreen):
    playback: LiteraturePlayback

    def make_playback(self) -> LiteraturePlayback:
        return LiteraturePlayback()

    def show_table(self) -> LiteratureTable:
        table = self.show_phase_widget(LiteratureTable)
        table.scene_and_turn = (self.playback.scene, TurnState())
        return table

    def score_sheet(self) -> ScoreSheet | None:
        return score_sheet_of(self.playback)

"""The table model for Go Fish, which also tracks the rank and opponent picked so far."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.cardplay.log import LogLine
from gofish_tui.engine import Ask, Move, Rank, Rules, View
from gofish_tui.words.move_log import move_log
from gofish_tui.words.occasions import daily_share_lines
from gofish_tui.words.phrases import Voice

from . import events
from .board import Board
from .selection import Selection, TouchSelection
from .table import TableModel


def voice_of(board: Board[View], *, spoken: bool = False) -> Voice:
    return Voice(board.names, board.you, spoken, board.deck)


class PartialAsk(NamedTuple):
    """A half-entered ask: either the opponent or the rank is known, but never both."""

    target: int | None = None
    rank: Rank | None = None


class GoFishModel(TableModel[View]):
    _selection: Selection
    #: The half-entered ask in line mode. The next typed line completes or cancels it.
    partial_ask = PartialAsk()

    @staticmethod
    def supports_rules(rules: GameRules) -> bool:
        return isinstance(rules, Rules)

    @property
    def voice(self) -> Voice:
        return voice_of(self.board, spoken=self._spoken)

    def log_lines(self, view: View) -> Sequence[LogLine]:
        return move_log(view, self.voice, self.update.draw)

    @property
    def share_text(self) -> str:
        """The result of a finished daily deal, to paste to friends. Empty for other deals."""
        # The text includes the player's streak, which is unknown until the summary is loaded.
        if not (self.summary.standing and self.phase == "result"):
            return ""
        return "\n".join(daily_share_lines(self.public_view, self.update.occasion, self.summary))

    # Picking a move

    @property
    def picked_rank(self) -> Rank | None:
        return self._selection.rank(self.view)

    @property
    def picked_move(self) -> Move | None:
        """The move that Enter would play, or None if the pick is incomplete."""
        return self._selection.move(self.view)

    @property
    def can_ask(self) -> bool:
        """Whether the player holds a rank that can be asked for, and an opponent has cards."""
        return self._selection.can_ask(self.view)

    def should_ask_on_card_pick(self, *, by_tap: bool) -> bool:
        """Return whether picking a card plays the move at once, as it does with only one opponent.

        A child on a touch screen must still tap the opponent.
        """
        return len(self.update.seats) == 2 and not (by_tap and self._is_for_a_child)

    def pick_rank(self, rank: Rank) -> None:
        """Pick a rank to ask for. If it cannot be asked for, clear the pick and raise Refused."""
        self.check_allowed("pick")
        try:
            self._selection.pick_rank(self.view, rank, self.voice)
        finally:
            self._emit(events.PickChanged())

    def unpick_card(self) -> None:
        self._selection.unpick_card()
        self._emit(events.PickChanged())

    def step_target(self, step: int) -> None:
        self._selection.step_target(self.view, step)
        self._emit(events.PickChanged())

    def pick_target(self, target: int) -> Ask:
        """Target this seat, and return an Ask for the picked rank."""
        ask = self._selection.pick_target(self.view, target)
        self._emit(events.PickChanged())
        return ask

    async def ask(self, target: int | None, rank: Rank | None) -> bool:
        """Ask the target for the rank, and return whether the ask was made.

        If the target or the rank is missing, store what was given in ``partial_ask`` instead. With
        two players, the target may be left out.
        """
        self.check_allowed("move")
        self.drop_partial_ask()
        opponents = self.view.opponents
        if rank and len(opponents) == 1 and target is None:
            target = opponents[0]
        if rank and target is not None:
            await self.play(Ask(target, rank))
            return True
        if rank:
            self.pick_rank(rank)
        self.partial_ask = PartialAsk(target, rank)
        return False

    def drop_partial_ask(self) -> None:
        self.partial_ask = PartialAsk()

    @property
    def _is_for_a_child(self) -> bool:
        return self.update.deck == "pictures"

    def _clear_pick(self, *, may_suggest: bool) -> None:
        # Pick no default move for a small child, so that one stray tap cannot play it.
        if self._touch:
            self._selection = TouchSelection()
        elif may_suggest and not self._is_for_a_child:
            self._selection = Selection()
        else:
            self._selection = Selection(None)

    def _update_pick(self, *, after_own_move: bool) -> None:
        if after_own_move:
            self._selection.note_own_move()
            if self._is_for_a_child:
                self._clear_pick(may_suggest=False)
        self._selection.avoid_last_ask(self.view)

    def _why_illegal(self, move: Move) -> str:
        fault = self.view.fault(move)
        return self.voice.refusal(fault, move) if fault else ""

    def _pick_hinted_move(self) -> str:
        from gofish_tui.bots.coach import hint  # imported late, so that a game starts sooner
        from gofish_tui.words.coaching import explain_hint

        view = self.view
        voice = self.voice
        advice = hint(view)
        self._selection.pick(advice.move)
        why = explain_hint(advice, view, voice)
        move = voice.move(advice.move)
        # The explanation of an ask that is sure to succeed does not name the move, so add it.
        if self._spoken and advice.reason == "known":
            why = f"{move[0].upper()}{move[1:]}. {why}"
        return why

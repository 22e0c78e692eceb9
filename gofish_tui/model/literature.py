"""The table model for Literature. It also tracks a partly entered ask or claim."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.cardplay.interface import GameRules
from gofish_tui.cardplay.log import LogLine
from gofish_tui.literature.coach import hint
from gofish_tui.literature.engine import (
    Ask,
    Card,
    CardSet,
    Claim,
    Move,
    Pass,
    Rules,
    View,
    cards_of,
    opponents_of,
    teammates_of,
)
from gofish_tui.literature.words.coaching import explain_hint
from gofish_tui.literature.words.move_log import move_log
from gofish_tui.literature.words.phrases import Voice
from gofish_tui.tables.values.errors import Refused

from . import events
from .board import Board
from .table import TableModel


def voice_of(board: Board[View], *, spoken: bool = False) -> Voice:
    return Voice(board.names, board.you, spoken)


class ClaimDraft(NamedTuple):
    """A claim that is being filled in."""

    #: The set being claimed, or None until it has been chosen.
    card_set: CardSet | None = None
    #: For each card of the set, the seat named as its holder, or None if none is named yet.
    holders: tuple[int | None, ...] = ()

    @property
    def unplaced(self) -> list[Card]:
        cards = cards_of(self.card_set) if self.card_set else ()
        return [card for card, seat in zip(cards, self.holders, strict=True) if seat is None]

    @property
    def claim(self) -> Claim | None:
        """The finished claim, or None until all six cards have a holder."""
        if self.card_set is None or self.unplaced:
            return None
        return Claim(self.card_set, tuple(seat for seat in self.holders if seat is not None))


class LiteratureModel(TableModel[View]):
    """Literature's table model.

    It never preselects a move, since any ask could be a costly mistake.
    """

    picked_card: Card | None
    #: The claim that the player is filling in, if any.
    draft: ClaimDraft | None
    _target: int | None

    @staticmethod
    def supports_rules(rules: GameRules) -> bool:
        return isinstance(rules, Rules)

    @property
    def voice(self) -> Voice:
        return voice_of(self.board, spoken=self._spoken)

    def log_lines(self, view: View) -> Sequence[LogLine]:
        return move_log(view, self.voice, self.update.draw)

    # Picking an ask or a pass

    @property
    def must_pass(self) -> bool:
        return self.phase == "turn" and not self.view.hand

    @property
    def targets(self) -> tuple[int, ...]:
        """The seats that the player can choose: whom to ask, or whom to give the turn to."""
        return self.teammates_with_cards if self.must_pass else self.view.askable_seats

    @property
    def teammates_with_cards(self) -> tuple[int, ...]:
        view = self.view
        return tuple(seat for seat in teammates_of(view.seat or 0) if view.hand_sizes[seat])

    @property
    def picked_target(self) -> int | None:
        targets = self.targets
        if self._target in targets:
            return self._target
        return targets[0] if len(targets) == 1 else None

    @property
    def picked_move(self) -> Move | None:
        """The move that Enter would play, or None if the pick is incomplete."""
        target = self.picked_target
        if self.draft:
            return self.draft.claim
        if target is None:
            return None
        if self.must_pass:
            return Pass(target)
        return Ask(target, self.picked_card) if self.picked_card else None

    def pick_card(self, card: Card) -> None:
        """Pick a card to ask for. If it cannot be asked for, clear the pick and raise Refused."""
        self.check_allowed("pick")
        self.unpick_card()
        view = self.view
        if card in view.hand:
            raise Refused(f"You hold {self.voice.card(card)}. Ask for one that you lack")
        if card not in view.askable_cards:
            anyone = next(iter(view.askable_seats), opponents_of(view.seat or 0)[0])
            raise Refused(self._why_illegal(Ask(anyone, card)))
        self.picked_card = card

    def unpick_card(self) -> None:
        self.picked_card = None
        self._emit(events.PickChanged())

    def step_target(self, step: int) -> None:
        if targets := self.targets:
            start = targets.index(self._target) if self._target in targets else min(0, -step)
            self._target = targets[(start + step) % len(targets)]
            self._emit(events.PickChanged())

    def pick_target(self, seat: int) -> Move:
        """Target this seat.

        Return a Pass if the player must pass, and otherwise an Ask for the picked card.
        """
        self._target = seat
        self._emit(events.PickChanged())
        if self.must_pass:
            return Pass(seat)
        if self.picked_card is None:
            raise Refused("First pick a card that you lack")
        return Ask(seat, self.picked_card)

    # Making a claim

    def begin_claim(self) -> None:
        self.check_allowed("move")
        if self.must_pass:
            raise Refused("You have no cards, so pass the turn to a teammate")
        self._set_draft(ClaimDraft())

    def choose_set(self, card_set: CardSet) -> None:
        """Begin claiming this set.

        Each card that only one player on the team could hold is assigned to that player.
        """
        self.begin_claim()
        view = self.view
        own = view.seat or 0
        if card_set not in view.sets_in_play:
            raise Refused(self._why_illegal(Claim(card_set, (own,) * len(cards_of(card_set)))))
        others = self.teammates_with_cards
        only_choice = None if len(others) > 1 else next(iter(others), own)
        holders = tuple(own if card in view.hand else only_choice for card in cards_of(card_set))
        self._set_draft(ClaimDraft(card_set, holders))

    def assign_holder(self, card: Card, seat: int) -> None:
        draft = self.draft
        if draft is None or draft.card_set is None or card not in cards_of(draft.card_set):
            raise Refused("That card is not part of a claim that you are making")
        if card in self.view.hand:
            raise Refused(f"You hold {self.voice.card(card)} yourself")
        if seat not in self.teammates_with_cards:
            raise Refused(f"Name {self.voice.list_names(self.teammates_with_cards, 'or')}")
        places = zip(cards_of(draft.card_set), draft.holders, strict=True)
        holders = tuple(seat if each == card else named for each, named in places)
        self._set_draft(draft._replace(holders=holders))

    def cancel_claim(self) -> None:
        self._set_draft(None)

    def _set_draft(self, draft: ClaimDraft | None) -> None:
        self.draft = draft
        self._emit(events.PickChanged())

    # Implementations of ``TableModel``'s abstract methods

    def _clear_pick(self, *, may_suggest: bool) -> None:
        self.picked_card = None
        self.draft = None
        self._target = None

    def _update_pick(self, *, after_own_move: bool) -> None:
        self.draft = None
        if after_own_move or self.picked_card not in self.view.askable_cards:
            self._clear_pick(may_suggest=False)

    def _why_illegal(self, move: Move) -> str:
        return self.voice.refusal(self.view, move)

    def _pick_hinted_move(self) -> str:
        advice = hint(self.view)
        move = advice.move
        self._clear_pick(may_suggest=False)
        if isinstance(move, Claim):
            self.draft = ClaimDraft(move.card_set, move.holders)
        else:
            self._target = move.target
            self.picked_card = move.card if isinstance(move, Ask) else None
        return explain_hint(advice, self.view, self.voice)

"""The move that the player has picked: a rank and an opponent, or the draw."""

from collections.abc import Sequence
from typing import TypeVar

from gofish_tui.engine import DRAW, RANKS, Ask, Asked, Drew, Move, Rank, View
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.phrases import Voice

T = TypeVar("T")


def _step_through(choices: Sequence[T], current: T | None, step: int) -> T | None:
    if not choices:
        return None
    if current is None or current not in choices:
        return choices[0 if step > 0 else -1]
    return choices[(choices.index(current) + step) % len(choices)]


class Selection:
    """Remembers what the player picked, and gives the closest move to it that is legal now."""

    def __init__(self, rank: Rank | None = RANKS[0]) -> None:
        #: The rank that the player picked. It is None after a refused pick or a change of player,
        #: so that a stray key cannot make an ask.
        self.preferred_rank = rank
        self.preferred_target: int | None = None
        #: Whether the picked move is a draw, as after a hint to draw. The next pick or move resets
        #: it.
        self.prefers_draw = False
        #: Whether the player has picked anything since their last move.
        self._picked_since_last_move = False

    def pick(self, move: Move) -> None:
        self._picked_since_last_move = True
        self.prefers_draw = not isinstance(move, Ask)
        if isinstance(move, Ask):
            self.preferred_rank = move.rank
            self.preferred_target = move.target

    def pick_rank(self, view: View, rank: Rank, voice: Voice) -> None:
        self.unpick_card()
        if refusal := voice.rank_refusal(view, rank):
            raise Refused(refusal)
        self._picked_since_last_move = True
        self.preferred_rank = rank

    def unpick_card(self) -> None:
        self.preferred_rank = None
        self.prefers_draw = False

    def pick_target(self, view: View, target: int) -> Ask:
        """Make this seat the preferred target, and return an ask to it for the picked rank."""
        if (rank := self.rank(view)) is None:
            raise Refused("Pick a card that you hold first")
        self.preferred_target = target
        return Ask(target, rank)

    def move(self, view: View) -> Move | None:
        """Return the picked move, or None if the pick is incomplete."""
        if self.is_draw_picked(view):
            return DRAW
        rank = self.rank(view)
        target = self.target(view)
        return None if rank is None or target is None else Ask(target, rank)

    def note_own_move(self) -> None:
        self._picked_since_last_move = False
        self.prefers_draw = False

    def avoid_last_ask(self, view: View) -> None:
        """Change the selection if it would repeat the player's last ask.

        That ask is now likely to miss. The selection is kept if the player picked it again on
        purpose, or has no other move.
        """
        last = _last_own_ask(view)
        if self._picked_since_last_move or last is None or self.move(view) != last:
            return
        if len(targets := self._askable_seats(view)) > 1:
            self.preferred_target = _step_through(targets, last.target, 1)
        elif len(ranks := self._askable_ranks(view)) > 1:
            self.preferred_rank = _step_through(ranks, last.rank, 1)
        else:
            self.prefers_draw = view.fault(DRAW) is None

    def is_draw_picked(self, view: View) -> bool:
        if view.fault(DRAW):
            return False
        return self.prefers_draw or (self.preferred_rank is not None and not self.can_ask(view))

    def can_ask(self, view: View) -> bool:
        return bool(self._askable_ranks(view) and self._askable_seats(view))

    def rank(self, view: View) -> Rank | None:
        wish = self.preferred_rank
        if wish is None or self.is_draw_picked(view):
            return None
        if wish in (ranks := self._askable_ranks(view)):
            return wish
        return min(ranks, key=lambda r: abs(RANKS.index(r) - RANKS.index(wish)), default=None)

    def target(self, view: View) -> int | None:
        targets = self._askable_seats(view)
        return (
            self.preferred_target
            if self.preferred_target in targets
            else _step_through(targets, None, 1)
        )

    def step_target(self, view: View, step: int) -> None:
        self.prefers_draw = False
        self.preferred_target = _step_through(self._askable_seats(view), self.target(view), step)
        self._picked_since_last_move = True

    def _askable_ranks(self, view: View) -> list[Rank]:
        return list(view.live_ranks)

    def _askable_seats(self, view: View) -> list[int]:
        return [seat for seat in view.opponents if view.hand_sizes[seat]]


class TouchSelection(Selection):
    """A selection with no default move, since one tap on an opponent would play that move."""

    def __init__(self) -> None:
        super().__init__(None)

    def note_own_move(self) -> None:
        super().note_own_move()
        self.unpick_card()
        self.preferred_target = None

    def is_draw_picked(self, view: View) -> bool:
        return self.prefers_draw and super().is_draw_picked(view)

    def rank(self, view: View) -> Rank | None:
        rank = super().rank(view)
        return rank if rank == self.preferred_rank else None

    def target(self, view: View) -> int | None:
        target = super().target(view)
        return target if target == self.preferred_target or len(view.opponents) == 1 else None


def _last_own_ask(view: View) -> Ask | None:
    """Return the seat's latest move if that was an ask, and otherwise None."""
    for place in reversed(view.decisions):
        move = view.history[place]
        if isinstance(move, Asked | Drew) and move.seat == view.seat:
            return Ask(move.target, move.rank) if isinstance(move, Asked) else None
    return None

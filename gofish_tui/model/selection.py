"""The move that the player has picked: a rank and an opponent, or the draw."""

from collections.abc import Sequence
from typing import TypeVar

from gofish_tui.engine import DRAW, RANKS, Ask, Asked, Move, Rank, View
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.phrases import Voice

T = TypeVar("T")


def _step(choices: Sequence[T], current: T | None, step: int) -> T | None:
    if not choices:
        return None
    if current is None or current not in choices:
        return choices[0 if step > 0 else -1]
    return choices[(choices.index(current) + step) % len(choices)]


class Selection:
    """Remembers a wish, and gives the nearest thing to it that the position allows."""

    def __init__(self, rank: Rank | None = RANKS[0]) -> None:
        #: None after a refused pick or a cover, so that the next key cannot ask for anything.
        self.wished_rank = rank
        self.wished_target: int | None = None
        #: From a hint, until the next pick or move.
        self.wishes_draw = False

    def pick(self, move: Move) -> None:
        self.wishes_draw = not isinstance(move, Ask)
        if isinstance(move, Ask):
            self.wished_rank, self.wished_target = move.rank, move.target

    def pick_rank(self, view: View, rank: Rank, voice: Voice) -> None:
        refusal = voice.rank_refusal(view, rank)
        self.wished_rank, self.wishes_draw = None if refusal else rank, False
        if refusal:
            raise Refused(refusal)

    def ask_of(self, view: View, target: int) -> Ask:
        """Of that player, for the picked rank."""
        self.wished_target = target
        if (rank := self.rank(view)) is None:
            raise Refused("Pick a card that you hold first")
        return Ask(target, rank)

    def move(self, view: View) -> Move | None:
        """What is picked now, if that is a whole move."""
        if self.draws(view):
            return DRAW
        rank, target = self.rank(view), self.target(view)
        return None if rank is None or target is None else Ask(target, rank)

    def move_on(self, view: View) -> None:
        """After a move. The player who was just asked has none of that rank left."""
        self.wishes_draw = False
        last = view.history[view.decisions[-1]]
        if not (isinstance(last, Asked) and last.seat == view.seat):
            return
        if self.move(view) == Ask(last.target, last.rank):
            if len(self._targets(view)) > 1:
                self.step_target(view, 1)
            else:
                self.step_rank(view, 1)

    def draws(self, view: View) -> bool:
        if view.fault(DRAW):
            return False
        return self.wishes_draw or (self.wished_rank is not None and not self.can_ask(view))

    def can_ask(self, view: View) -> bool:
        return bool(self._ranks(view) and self._targets(view))

    def rank(self, view: View) -> Rank | None:
        wish = self.wished_rank
        if wish is None or self.draws(view):
            return None
        if wish in (ranks := self._ranks(view)):
            return wish
        return min(ranks, key=lambda r: abs(RANKS.index(r) - RANKS.index(wish)), default=None)

    def target(self, view: View) -> int | None:
        targets = self._targets(view)
        return self.wished_target if self.wished_target in targets else _step(targets, None, 1)

    def step_rank(self, view: View, step: int) -> None:
        self.wished_rank = _step(self._ranks(view), self.rank(view), step)
        self.wishes_draw = False

    def step_target(self, view: View, step: int) -> None:
        self.wishes_draw = False
        self.wished_target = _step(self._targets(view), self.target(view), step)

    def _ranks(self, view: View) -> list[Rank]:
        return [rank for rank in view.held_ranks if not view.is_dead(rank)]

    def _targets(self, view: View) -> list[int]:
        return [seat for seat in view.opponents if view.hand_sizes[seat]]

"""What one seat knows, and how likely the rest is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gofish_tui.engine import Rank, View

from ..bot import Bookmark
from ..deduction import PLACE, Deduction
from .chances import hidden_chances
from .counting import Counting
from .placings import Chances
from .tracing import Tracing

#: Only a proof may claim a chance nearer than this to 0 or 1.
_DOUBT = 0.01


@dataclass(frozen=True, slots=True)
class Belief:
    #: Copies surely held.
    at_least: int
    #: Whether there is surely none.
    lacks: bool
    #: The chance of at least one. It is exactly 0 or 1 only with a proof.
    chance: float


class Proofs:
    """What one seat can be sure of in one position."""

    def __init__(self, view: View, deduction: Deduction) -> None:
        self._hands = deduction.hands
        self._counting = Counting(view, deduction)

    def at_least(self, seat: int, rank: Rank) -> int:
        return self._hands[seat].shown[PLACE[rank]] + self._counting.fewest(seat, PLACE[rank])

    def belief(self, seat: int, rank: Rank) -> Belief | None:
        """None where the seat may or may not hold the rank."""
        if at_least := self.at_least(seat, rank):
            return Belief(at_least, False, 1.0)
        return None if self._counting.could_hide(seat, PLACE[rank]) else Belief(0, True, 0.0)


class Knowledge:
    """One seat's beliefs in one position, each worked out when first wanted."""

    def __init__(self, view: View, tracing: Tracing) -> None:
        self._view = view
        self._tracing = tracing
        self._proofs = Proofs(view, tracing)

    def belief(self, seat: int, rank: Rank) -> Belief:
        if proven := self._proofs.belief(seat, rank):
            return proven
        return Belief(0, False, in_doubt(self._chances.get((seat, PLACE[rank]), 0.0)))

    @cached_property
    def _chances(self) -> Chances:
        return hidden_chances(self._view, self._tracing)


def in_doubt(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)


def memory(view: View) -> Mapping[int, Mapping[Rank, Belief]]:
    """A belief about each rank in each other hand; for a watcher, in every hand."""
    knowledge = Knowledge(view, Bookmark(Tracing).read(view))
    return {
        seat: {rank: knowledge.belief(seat, rank) for rank in view.rules.ranks}
        for seat in range(len(view.players))
        if seat != view.seat
    }

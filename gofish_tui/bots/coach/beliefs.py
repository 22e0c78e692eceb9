"""What one seat can prove about the other hands, and the chances where it has no proof."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gofish_tui.engine import Rank, View

from ..bot import HistoryReader
from ..deduction import RANK_INDEX, Deduction
from .chances import compute_hidden_chances
from .counting import CardCounter
from .placings import Chances
from .tracing import TracedDeduction

#: An estimated chance is kept this far from 0 and from 1, since those values mean a proof.
_MIN_UNPROVED_CHANCE = 0.01


@dataclass(frozen=True, slots=True)
class Belief:
    #: How many copies of the rank the seat is sure to hold.
    at_least: int
    #: Whether the seat is sure to hold none.
    lacks: bool
    #: The chance that the seat holds at least one copy. Only a proof gives exactly 0 or 1.
    chance: float


class Proofs:
    """What one seat can be sure of in one position."""

    def __init__(self, view: View, deduction: Deduction) -> None:
        self._hands = deduction.hands
        self._counter = CardCounter(view, deduction)

    def at_least(self, seat: int, rank: Rank) -> int:
        return self._hands[seat].shown[RANK_INDEX[rank]] + self._counter.fewest_hidden(
            seat, RANK_INDEX[rank]
        )

    def belief(self, seat: int, rank: Rank) -> Belief | None:
        """Return a belief if it is proved that the seat has or lacks the rank, or else None."""
        if at_least := self.at_least(seat, rank):
            return Belief(at_least, False, 1.0)
        return (
            None
            if self._counter.could_have_hidden(seat, RANK_INDEX[rank])
            else Belief(0, True, 0.0)
        )


class Knowledge:
    """One seat's beliefs in one position, each worked out when first wanted."""

    def __init__(self, view: View, tracing: TracedDeduction) -> None:
        self._view = view
        self._tracing = tracing
        self._proofs = Proofs(view, tracing)

    def belief(self, seat: int, rank: Rank) -> Belief:
        if proven := self._proofs.belief(seat, rank):
            return proven
        return Belief(0, False, clamp_unproved(self._chances.get((seat, RANK_INDEX[rank]), 0.0)))

    @cached_property
    def _chances(self) -> Chances:
        return compute_hidden_chances(self._view, self._tracing)


def clamp_unproved(chance: float) -> float:
    return min(max(chance, _MIN_UNPROVED_CHANCE), 1 - _MIN_UNPROVED_CHANCE)


def beliefs_by_seat(view: View) -> Mapping[int, Mapping[Rank, Belief]]:
    """Return the viewer's belief about each rank in each hand but its own, by seat and rank."""
    knowledge = Knowledge(view, HistoryReader(TracedDeduction).read(view))
    return {
        seat: {rank: knowledge.belief(seat, rank) for rank in view.rules.ranks}
        for seat in range(len(view.players))
        if seat != view.seat
    }

"""What one seat knows, and how likely the rest is."""

from collections.abc import Mapping
from dataclasses import dataclass

from gofish_tui.engine import Rank, View

from ..bot import Bookmark
from ..deduction import PLACE, Deduction
from ..odds import Odds
from .counting import Counting

#: How far to trust that a player who has never been seen to pass up a sure card never has.
_TRUST = 0.6
#: Only a proof may claim a chance nearer than this to 0 or 1.
_DOUBT = 0.01
#: By book size, how much of a chance's excess over one half is real. The odds ignore that no hand
#: holds a whole book, and overshoot most where books are small. Set from the calibration table.
_EXCESS_KEPT = {2: 0.75, 3: 0.9, 4: 0.88}
_FITTING_PASSES = 12


@dataclass(frozen=True, slots=True)
class Belief:
    #: Copies surely held.
    at_least: int
    #: Whether there is surely none.
    lacks: bool
    #: The chance of at least one. It is exactly 0 or 1 only with a proof.
    chance: float


class Knowledge:
    """One seat's beliefs in one position, each worked out when first wanted."""

    def __init__(self, view: View, deduction: Deduction) -> None:
        self._rules = view.rules
        self._hands = deduction.hands
        self._counting = Counting(view, deduction)
        self._plain = Odds(view, deduction, passes=_FITTING_PASSES)
        self._trusting = Odds(view, deduction, presume=True, passes=_FITTING_PASSES)

    def belief(self, seat: int, rank: Rank) -> Belief:
        place = PLACE[rank]
        if at_least := self._hands[seat].shown[place] + self._counting.fewest(seat, place):
            return Belief(at_least, False, 1.0)
        if not self._counting.could_hide(seat, place):
            return Belief(0, True, 0.0)
        return Belief(0, False, min(max(self._chance(seat, place), _DOUBT), 1 - _DOUBT))

    def _chance(self, seat: int, rank: int) -> float:
        chance = _blend(self._plain.chance(seat, rank), self._trusting.chance(seat, rank))
        if self._rules.ask_or_draw and not self._hands[seat].lapses:
            # A careful player asks for a rank that they hold twice, so the cards that they keep
            # hidden are spread over more ranks than chance alone would have it.
            all_single = min(self._trusting.expected[seat][rank], 1.0)
            chance = (chance + all_single) / 2
        return min(chance, 0.5 + (chance - 0.5) * _EXCESS_KEPT[self._rules.book_size])

    def in_stock(self, rank: Rank) -> float:
        """The chance that the stock holds at least one card of the rank."""
        copies = self._plain.unseen[PLACE[rank]]
        if not copies:
            return 0.0
        return 1 - max(0.0, 1 - self.copies_in_stock(rank) / copies) ** copies

    def copies_in_stock(self, rank: Rank) -> float:
        """On average."""
        place = PLACE[rank]
        return _blend(self._plain.in_stock[place], self._trusting.in_stock[place])


def _blend(plain: float, trusting: float) -> float:
    return _TRUST * trusting + (1 - _TRUST) * plain


def memory(view: View) -> Mapping[int, Mapping[Rank, Belief]]:
    """A belief about each rank in each other hand; for a watcher, in every hand."""
    knowledge = Knowledge(view, Bookmark(Deduction).read(view))
    return {
        seat: {rank: knowledge.belief(seat, rank) for rank in view.rules.ranks}
        for seat in range(len(view.players))
        if seat != view.seat
    }

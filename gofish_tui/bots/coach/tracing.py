"""Tracks which of a hand's dealt and drawn cards could be each card that it has shown.

``Deduction`` keeps only what is certain, but computing chances needs more. When a player shows a
seven, any of several cards could have been that seven, and each is then less likely to be anything
else. A hand's cards are numbered in the order received, and a set of them is a bit mask.
"""

from gofish_tui.engine import Rules

from ..deduction import Deduction, Hand
from ..odds import ranks_in_mask


class TracedHand(Hand):
    def __init__(self, ranks: int) -> None:
        super().__init__(ranks)
        #: For each rank, a mask of the cards that could be a copy that has not been shown.
        self.could_be = [0] * ranks
        #: For each shown copy that could be several cards: its rank, and a mask of those cards.
        self.traces: list[tuple[int, int]] = []
        self._cards = 0

    def draw(self, count: int, ranks: int) -> None:
        super().draw(count, ranks)
        new_cards = (1 << count) - 1 << self._cards
        self._cards += count
        for rank in ranks_in_mask(ranks):
            self.could_be[rank] |= new_cards

    def rule_out(self, ranks: int) -> None:
        super().rule_out(ranks)
        for rank in ranks_in_mask(ranks):
            self.could_be[rank] = 0

    def reveal(self, rank: int, copies: int) -> None:
        if copies > self.shown[rank]:
            self.traces += [(rank, self.could_be[rank])] * (copies - self.shown[rank])
            while cards := self._cards_known_to_be_shown():
                self._drop_from_masks(cards)
        super().reveal(rank, copies)

    def reveal_newest(self, rank: int) -> None:
        super().reveal_newest(rank)
        self._drop_from_masks(1 << self._cards - 1)

    def rule_out_newest(self, rank: int) -> None:
        super().rule_out_newest(rank)
        self.could_be[rank] &= ~(1 << self._cards - 1)

    def _cards_known_to_be_shown(self) -> int:
        """Return a mask of cards that must all be shown copies, or 0 if none is found."""
        found = 0
        # Sort by each mask's oldest card (its lowest bit), the most recently received first.
        traces = sorted((each for _, each in self.traces), key=lambda each: (-(each & -each), each))
        for copies, cards in enumerate(traces, 1):
            found |= cards
            if found.bit_count() == copies:
                return found
        return 0

    def _drop_from_masks(self, cards: int) -> None:
        self.could_be = [each & ~cards for each in self.could_be]
        self.traces = [(rank, each & ~cards) for rank, each in self.traces if each & ~cards]


class TracedDeduction(Deduction):
    """A ``Deduction`` whose hands are ``TracedHand`` objects."""

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.traced = [TracedHand(len(rules.ranks)) for _ in range(players)]
        self.hands = list(self.traced)

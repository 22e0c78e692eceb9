"""Tracks which of a hand's cards could have been each card that its player revealed.

``Deduction`` keeps only what is certain, but computing chances needs more. When a player reveals a
seven, any of several dealt or drawn cards could have been that seven, and each is then less likely
to be anything else. A hand's cards are numbered in the order received, and a set of them is a bit
mask.
"""

from gofish_tui.engine import Rules

from ..deduction import Deduction, Hand
from ..odds import ranks_in_mask


class TracedHand(Hand):
    def __init__(self, ranks: int) -> None:
        super().__init__(ranks)
        #: For each rank, a mask of the cards in this hand that could be an unshown copy of it.
        self.could_be = [0] * ranks
        #: A (rank, mask) pair for each card that the hand is known to hold, but that could be any
        #: one of several drawn cards. The mask has a bit for each of those drawn cards.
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
        """Return a mask of cards that must each be a shown copy of some rank, or 0.

        If N shown copies can only be among N cards, then all N of those cards are shown copies.
        """
        found = 0
        # Sort the masks by their oldest card (the lowest bit). The mask whose oldest card arrived
        # last comes first.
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

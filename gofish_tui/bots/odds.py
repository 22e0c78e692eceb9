"""Estimates where the cards that a seat has not seen are likely to be."""

from collections.abc import Sequence
from functools import cache
from math import fsum

from gofish_tui.engine import View

from .deduction import RANK_INDEX, Deduction


class Odds:
    """Estimates how the unseen cards are spread among the other hands and the stock.

    With ``presume``, each player is assumed to ask for any card that they know an opponent holds,
    until they are seen not to. That sharpens the odds, but a chance of 0 or 1 is then no proof.
    """

    def __init__(
        self, view: View, deduction: Deduction, *, presume: bool = False, passes: int = 6
    ) -> None:
        self._hands = deduction.hands
        self._most = view.rules.book_size - 1
        self.held = held_by_rank(view)
        self.unseen = unseen_by_rank(view, deduction)
        unseen_ranks = sum(1 << rank for rank, copies in enumerate(self.unseen) if copies)
        others = {seat: hand for seat, hand in enumerate(self._hands) if seat != view.seat}
        cards = {seat: hand.presumed for seat, hand in others.items()}
        if not (presume and _is_placement_possible(list(cards.values()), unseen_ranks, view.stock)):
            cards = {seat: hand.hidden for seat, hand in others.items()}
        self._cards = cards
        #: The mean number of hidden copies of each rank: by seat, and in the stock.
        self.expected, self.in_stock = _fit_expected_copies(
            hands=cards,
            unseen=self.unseen,
            unseen_ranks=unseen_ranks,
            stock=view.stock,
            passes=passes,
        )

    def chance(self, seat: int, rank: int) -> float:
        """Return the chance that the seat holds at least one card of the rank."""
        return 1.0 if self._hands[seat].shown[rank] else self.hidden_chance(seat, rank)

    def hidden_chance(self, seat: int, rank: int) -> float:
        """Return the chance that the seat holds more of the rank than it has shown."""
        expected = self.expected[seat][rank]
        copies = self.unseen[rank]
        if not expected or copies == 1 or self._hands[seat].shown[rank] + 1 == self._most:
            return min(expected, 1.0)
        # As an approximation, suppose that the seat's cards that could be this rank were dealt from
        # one pile. The pile's size is chosen so that the expected number of copies equals
        # ``expected``.
        bit = 1 << rank
        places = len([card for card in self._cards[seat] if card & bit])
        pile = places * copies / expected
        none = 1.0
        for copy in range(copies):
            if pile - copy <= places:
                return 1.0
            none *= 1 - places / (pile - copy)
        return 1 - none


def held_by_rank(view: View) -> list[int]:
    held = [0] * len(view.rules.ranks)
    for card in view.hand:
        held[RANK_INDEX[card[0]]] += 1
    return held


def unseen_by_rank(view: View, deduction: Deduction) -> list[int]:
    """Return for each rank the number of copies whose location this seat does not know."""
    unseen = deduction.unlaid.copy()
    for card in view.hand:
        unseen[RANK_INDEX[card[0]]] -= 1
    for seat, hand in enumerate(deduction.hands):
        if seat != view.seat:
            for rank in ranks_in_mask(hand.shown_ranks):
                unseen[rank] -= hand.shown[rank]
    return unseen


@cache
def ranks_in_mask(ranks: int) -> tuple[int, ...]:
    """Return the indexes of the ranks in a bit mask."""
    return tuple(rank for rank in range(ranks.bit_length()) if ranks >> rank & 1)


def _is_placement_possible(hands: Sequence[list[int]], unseen_ranks: int, stock: int) -> bool:
    """Return whether each hidden card can be some unseen rank, and each unseen rank has a place."""
    placed = unseen_ranks if stock else 0
    for cards in hands:
        for card in cards:
            if not card & unseen_ranks:
                return False
            placed |= card
    return not unseen_ranks & ~placed


def _fit_expected_copies(
    hands: dict[int, list[int]], unseen: list[int], unseen_ranks: int, stock: int, passes: int
) -> tuple[dict[int, list[float]], list[float]]:
    """Return the expected copies of each rank in each hand and in the stock.

    They are estimated by iterative proportional fitting.
    """
    groups: list[tuple[int, tuple[int, ...], int]] = []
    for seat, cards in hands.items():
        alike = [card & unseen_ranks for card in cards]
        groups += [(seat, ranks_in_mask(card), alike.count(card)) for card in dict.fromkeys(alike)]
    weights = [float(copies) for copies in unseen]
    shares: list[float] = []
    stock_share = 0.0
    # Use ``fsum``, since ``sum`` rounds differently from Python 3.12 on. The expert must play alike
    # on every version, so that everyone gets the same par for a daily deal.
    for _ in range(passes):
        weight = weights.__getitem__
        stock_share = stock / fsum(weights) if stock else 0.0
        shares = [count / fsum(map(weight, ranks)) for _, ranks, count in groups]
        room = [stock_share] * len(unseen)
        for (_, ranks, _), share in zip(groups, shares, strict=True):
            for rank in ranks:
                room[rank] += share
        weights = [copies and copies / room[rank] for rank, copies in enumerate(unseen)]
    expected = {seat: [0.0] * len(unseen) for seat in hands}
    for (seat, ranks, _), share in zip(groups, shares, strict=True):
        row = expected[seat]
        for rank in ranks:
            row[rank] += share * weights[rank]
    return expected, [stock_share * each for each in weights]

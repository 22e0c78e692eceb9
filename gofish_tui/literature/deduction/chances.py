"""Estimates each seat's chance of holding each card.

Every deal that fits the evidence is taken to be equally likely. Counting those deals exactly is too
slow. Instead, each unknown card is shared among its possible seats in proportion to their weights,
and the weights are fitted so that the expected hand sizes match the real ones. The rule that an
asker holds a card of the set is applied exactly, by inclusion-exclusion. Nothing is inferred from
which ask a player chose.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import prod
from typing import TypeAlias

from gofish_tui.literature.engine import SEATS, Card, cards_of

from .knowledge import Knowledge
from .masks import SEATS_IN_MASK, SeatMask

#: For each card in play, the chance that each seat holds it.
Chances: TypeAlias = Mapping[Card, Sequence[float]]

_FITTING_ROUNDS = 5
#: Added to each seat's count of unknown cards, so that the seat's weight stays above zero even when
#: its asks account for all those cards.
_UNKNOWN_COUNT_PADDING = 0.1
_CERTAIN_CHANCES = {1 << holder: tuple(float(seat == holder) for seat in SEATS) for holder in SEATS}


def estimate_chances(knowledge: Knowledge) -> Chances:
    """Estimate each seat's chance of holding each card. Only a proof gives exactly 0 or 1."""
    free = dict(knowledge.holders_by_unknown_card)
    asked_sets = [
        _AskedSet({card: free.pop(card) for card in cards_of(card_set) if card in free}, askers)
        for card_set, askers in knowledge.implied_holders_by_set.items()
        if askers
    ]
    free_masks = Counter(free.values())
    weights = _fit_weights(knowledge.unknown_counts, free_masks, asked_sets)
    totals = _weight_sums_by_seat_mask(weights)

    rows = dict(_CERTAIN_CHANCES)
    for mask in free_masks:
        rows[mask] = tuple([weights[seat] * (mask >> seat & 1) / totals[mask] for seat in SEATS])
    chances: dict[Card, Sequence[float]] = {
        card: rows[mask] for card, mask in knowledge.possible_holder_masks.items() if mask in rows
    }
    for asked_set in asked_sets:
        chances.update(asked_set.chances(weights, totals))
    return chances


class _AskedSet:
    """The unlocated cards of one set. Each seat in ``askers`` holds at least one of them."""

    def __init__(self, cards: Mapping[Card, SeatMask], askers: SeatMask) -> None:
        self.askers = askers
        self._cards = cards
        # The inclusion-exclusion formula has one term for each subset of the askers. That term
        # covers the case in which nobody in the subset holds any of the cards.
        groups = [0]
        for seat in SEATS_IN_MASK[askers]:
            groups += [group | 1 << seat for group in groups]
        terms = [
            ((-1) ** group.bit_count(), [mask & ~group for mask in cards.values()])
            for group in groups
        ]
        self._terms = [(sign, masks) for sign, masks in terms if all(masks)]

    def term_shares(self, totals: Sequence[float]) -> list[tuple[float, list[SeatMask]]]:
        """Return a (share, masks) pair for each inclusion-exclusion term.

        The share is the term's signed fraction of the total. The masks give each card's allowed
        seats.
        """
        sizes = [sign * prod([totals[mask] for mask in masks]) for sign, masks in self._terms]
        whole = sum(sizes)
        return [(size / whole, masks) for size, (_, masks) in zip(sizes, self._terms, strict=True)]

    def chances(self, weights: Sequence[float], totals: Sequence[float]) -> Chances:
        rows = {card: [0.0] * len(SEATS) for card in self._cards}
        for share, masks in self.term_shares(totals):
            for row, mask in zip(rows.values(), masks, strict=True):
                for seat in SEATS_IN_MASK[mask]:
                    row[seat] += share * weights[seat] / totals[mask]
        return rows


def _fit_weights(
    unknown_counts: Sequence[int],
    free_masks: Mapping[SeatMask, int],
    asked_sets: Sequence[_AskedSet],
) -> list[float]:
    # A seat that has asked about a set holds at least one card of that set, regardless of the
    # weights. So subtract one card for each such set, and fit the weights to the seat's remaining
    # unknown cards.
    fixed = [
        sum(each.askers >> seat & 1 for each in asked_sets) - _UNKNOWN_COUNT_PADDING
        for seat in SEATS
    ]
    wanted = [unknown_counts[seat] - fixed[seat] for seat in SEATS]
    weights = list(wanted)
    for _ in range(_FITTING_ROUNDS):
        totals = _weight_sums_by_seat_mask(weights)
        cards_by_mask = defaultdict[SeatMask, float](float, free_masks)
        for asked_set in asked_sets:
            for share, masks in asked_set.term_shares(totals):
                for mask in masks:
                    cards_by_mask[mask] += share
        expected = [-cards for cards in fixed]
        for mask, cards in cards_by_mask.items():
            for seat in SEATS_IN_MASK[mask]:
                expected[seat] += cards * weights[seat] / totals[mask]
        weights = [weights[seat] * wanted[seat] / expected[seat] for seat in SEATS]
    return weights


def _weight_sums_by_seat_mask(weights: Sequence[float]) -> list[float]:
    """Return the sum of the seats' weights for every seat mask, indexed by mask."""
    totals = [0.0]
    for weight in weights:
        totals += [total + weight for total in totals]
    return totals

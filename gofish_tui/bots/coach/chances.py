"""Computes the chance that a hand holds a rank, over all deals that fit a seat's view.

Nothing is assumed about how players choose moves. For each rank, every placement of its copies is
counted exactly. The ranks depend on each other only because a card has a single rank. That rule is
met on average, by adjusting a weight for each card until every card is used once. When few cards
are unseen, ``endgame`` counts the deals exactly instead.
"""

from collections.abc import Sequence
from math import comb
from operator import mul
from typing import TypeAlias

from gofish_tui.engine import View

from .endgame import exact_chances
from .placings import Chances, CopiesAmongCards, RankArrangements, placings, split_into_groups
from .tracing import TracedDeduction

#: An exact count is too slow when the number of unseen cards plus the number of hands exceeds this.
_MAX_SIZE_FOR_EXACT_COUNT = 13
_MAX_FITTING_PASSES = 24
#: Fitting stops once each hidden card's chances, summed over all ranks, are this close to 1.
_FITTING_TOLERANCE = 0.01
#: Each round of fitting repeats this share of the last round's change, to converge sooner.
_FITTING_MOMENTUM = 0.4
#: The most that one round of fitting may multiply a weight by, before momentum is added.
_MAX_WEIGHT_GROWTH = 4.0
_COPIES_PER_RANK = 4

#: The total weight of the ways to place 0, 1, 2... copies, indexed by the number of copies.
_WeightsByCopies: TypeAlias = Sequence[float]


def compute_hidden_chances(view: View, tracing: TracedDeduction) -> Chances:
    """Return each seat's chance of holding an unshown copy of each rank. Zeros may be left out."""
    to_place = list(placings(view, tracing))
    seats = sorted({seat for placing in to_place for seat in placing.ways})
    is_small = sum(placing.unseen for placing in to_place) + len(seats) <= _MAX_SIZE_FOR_EXACT_COUNT
    if is_small and (exact := exact_chances(to_place, seats)) is not None:
        return exact
    count = _DealCounter(to_place, view.stock)
    for _ in range(_MAX_FITTING_PASSES):
        if count.run_fitting_pass() < _FITTING_TOLERANCE:
            break
    return count.chances


class _DealCounter:
    def __init__(self, to_place: Sequence[RankArrangements], stock: int) -> None:
        self.chances: Chances = {}
        self._stock = stock
        #: For each mask of cards, the most copies of one rank that those cards could include.
        most: dict[int, int] = {}
        for placing in to_place:
            for ways in placing.ways.values():
                for cards, copies in (part for way in ways for part in way.parts):
                    most[cards] = max(copies, most.get(cards, 0))
        # Refer to parts and groups of cards by index, since lists are much faster here than dicts.
        numbers: dict[CopiesAmongCards, int] = {}
        groups = split_into_groups(most)
        self._sizes = [group.bit_count() for group in groups]
        #: One entry for each card mask in ``most``: the indexes of the groups inside the mask, and
        #: the indexes of the mask's ``CopiesAmongCards`` values for 1 copy, 2 copies and so on.
        self._sets: list[tuple[list[int], range]] = []
        for cards, copies in most.items():
            inside = [number for number, group in enumerate(groups) if group & cards]
            self._sets.append((inside, range(len(numbers), len(numbers) + copies)))
            for each in range(1, copies + 1):
                numbers[cards, each] = len(numbers)
        self._to_place = [
            (
                placing,
                [
                    [(way.unshown_copies, [numbers[part] for part in way.parts]) for way in ways]
                    for ways in placing.ways.values()
                ],
            )
            for placing in to_place
        ]
        #: The weight of one card in each group, followed by the weight of one card in the stock.
        self._weights = [1.0] * (len(groups) + 1)
        self._changes = self._weights.copy()

    def run_fitting_pass(self) -> float:
        """Compute the chances, adjust the weights once, and return the largest error."""
        part_weights = self._weigh_parts()
        part_uses = [0.0] * len(part_weights)
        in_stock = [
            comb(self._stock, n) * self._weights[-1] ** n for n in range(_COPIES_PER_RANK + 1)
        ]
        for placing, hands in self._to_place:
            self._update_chances(placing, hands, in_stock, part_weights, part_uses)
        uses = self._expected_copies_per_card(part_weights, part_uses)
        self._changes = [
            change**_FITTING_MOMENTUM / max(use, 1 / _MAX_WEIGHT_GROWTH)
            for change, use in zip(self._changes, uses, strict=True)
        ]
        self._weights = list(map(mul, self._weights, self._changes))
        return max(abs(use - 1) for use in uses)

    def _weigh_parts(self) -> list[float]:
        """Return the weight of each ``CopiesAmongCards``.

        Each says that n of a given set of cards are copies of one rank. Its weight is the sum, over
        every choice of those n cards, of the product of their weights.
        """
        part_weights: list[float] = []
        for groups, parts in self._sets:
            one = two = three = four = 0.0
            for group in groups:
                weight = self._weights[group]
                for _ in range(self._sizes[group]):
                    four += three * weight
                    three += two * weight
                    two += one * weight
                    one += weight
            part_weights += (one, two, three, four)[: len(parts)]
        return part_weights

    def _update_chances(
        self,
        placing: RankArrangements,
        hands: Sequence[Sequence[tuple[int, Sequence[int]]]],
        in_stock: _WeightsByCopies,
        part_weights: Sequence[float],
        part_uses: list[float],
    ) -> None:
        """Store each seat's chance of holding a hidden copy of one rank.

        Also add to ``part_uses`` the chance that each part is in this rank's true arrangement.
        """
        weighed = []
        in_hands = []
        for ways in hands:
            in_hand = [0.0] * (_COPIES_PER_RANK + 1)
            way_weights = []
            for hidden, parts in ways:
                weight = 1.0
                for part in parts:
                    weight *= part_weights[part]
                in_hand[hidden] += weight
                way_weights.append((hidden, parts, weight))
            in_hands.append(in_hand)
            weighed.append(way_weights)
        for seat, way_weights, in_hand, elsewhere in zip(
            placing.ways,
            weighed,
            in_hands,
            _weights_outside_each_hand(in_hands, in_stock),
            strict=True,
        ):
            the_rest = elsewhere[placing.unseen :: -1]
            total = sum(map(mul, in_hand, the_rest))
            for hidden, parts, weight in way_weights:
                chance = weight * the_rest[hidden] / total
                for part in parts:
                    part_uses[part] += chance
            if placing.unseen:
                self.chances[seat, placing.rank] = 1 - in_hand[0] * the_rest[0] / total

    def _expected_copies_per_card(
        self, part_weights: Sequence[float], part_uses: Sequence[float]
    ) -> list[float]:
        """Return, for each group of cards, the expected number of copies placed on one card.

        The last item is for the stock. Each card is exactly one copy, so fitting brings these
        numbers toward 1.
        """
        uses = [0.0] * len(self._sizes)
        for groups, parts in self._sets:
            for group in groups:
                weight = self._weights[group]
                without_card = 1.0
                for part in parts:
                    with_card = weight * without_card
                    uses[group] += part_uses[part] * with_card / part_weights[part]
                    without_card = part_weights[part] - with_card
        # The total number of copies is fixed, so if the hands are assigned too many, the stock is
        # assigned that many too few.
        excess = sum(map(mul, self._sizes, uses)) - sum(self._sizes)
        return [*uses, 1 - excess / self._stock if self._stock else 1.0]


def _weights_outside_each_hand(
    in_hands: Sequence[_WeightsByCopies], in_stock: _WeightsByCopies
) -> list[_WeightsByCopies]:
    """For each hand, return the combined weights of the stock and all the other hands."""
    found = [in_stock]
    for in_hand in in_hands[:-1]:
        found.append(_convolve(found[-1], in_hand))
    later = in_hands[-1]
    for place in reversed(range(len(in_hands) - 1)):
        found[place] = _convolve(found[place], later)
        if place:
            later = _convolve(later, in_hands[place])
    return found


def _convolve(one: _WeightsByCopies, other: _WeightsByCopies) -> _WeightsByCopies:
    """Combine the weights of two places that hold cards, such as a hand and the stock.

    The loop is unrolled to make reviews faster.
    """
    a0, a1, a2, a3, a4 = one
    b0, b1, b2, b3, b4 = other
    return (
        a0 * b0,
        a0 * b1 + a1 * b0,
        a0 * b2 + a1 * b1 + a2 * b0,
        a0 * b3 + a1 * b2 + a2 * b1 + a3 * b0,
        a0 * b4 + a1 * b3 + a2 * b2 + a3 * b1 + a4 * b0,
    )

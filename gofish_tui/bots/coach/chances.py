"""The chance that a hand hides a rank, as a share of the deals that fit all that a seat has seen.

Nothing is assumed of how anyone chooses a move. Each rank's copies are counted exactly, over every
way in which they could lie. What ties the ranks together is that a card has only one rank. That is
met on average, by giving each card a weight and adjusting them until every card is used once.
The last few cards of a deal are counted exactly instead.
"""

from collections.abc import Sequence
from math import comb
from operator import mul
from typing import TypeAlias

from gofish_tui.engine import View

from .endgame import exact_chances
from .placings import Chances, Part, Placing, groups_alike, placings
from .tracing import Tracing

#: An exact count is too slow when the unseen cards and the hands together are more than this.
_MOST_FOR_EXACT = 13
_MOST_PASSES = 24
#: The weights are good enough when no card is used this much more or less than once.
_TOLERANCE = 0.01
#: Each pass repeats this share of the last one's change, which settles the weights sooner.
_MOMENTUM = 0.4
#: No weight grows by more than this factor in a pass, besides the momentum.
_MOST_GROWTH = 4.0
_COPIES = 4

#: The weight of all the ways to place no copies, one copy, and so on up to every copy.
_ByCopies: TypeAlias = Sequence[float]


def hidden_chances(view: View, tracing: Tracing) -> Chances:
    """Return each chance of a copy beyond those shown. A chance of nothing may be left out."""
    to_place = list(placings(view, tracing))
    seats = sorted({seat for placing in to_place for seat in placing.ways})
    is_small = sum(placing.unseen for placing in to_place) + len(seats) <= _MOST_FOR_EXACT
    if is_small and (exact := exact_chances(to_place, seats)) is not None:
        return exact
    count = _Count(to_place, view.stock)
    for _ in range(_MOST_PASSES):
        if count.improve() < _TOLERANCE:
            break
    return count.chances


class _Count:
    def __init__(self, to_place: Sequence[Placing], stock: int) -> None:
        self.chances: Chances = {}
        self._stock = stock
        #: The most copies of one rank that each set of cards could hold.
        most: dict[int, int] = {}
        for placing in to_place:
            for ways in placing.ways.values():
                for cards, copies in (part for way in ways for part in way.parts):
                    most[cards] = max(copies, most.get(cards, 0))
        # Parts and groups are numbered, since lists are much quicker here than dicts.
        numbers: dict[Part, int] = {}
        groups = groups_alike(most)
        self._sizes = [group.bit_count() for group in groups]
        #: For each set of cards: its groups, and the numbers of its parts from one copy up.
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
                    [(way.hidden, [numbers[part] for part in way.parts]) for way in ways]
                    for ways in placing.ways.values()
                ],
            )
            for placing in to_place
        ]
        #: Of one card in each group, and last of one in the stock.
        self._weights = [1.0] * (len(groups) + 1)
        self._changes = self._weights.copy()

    def improve(self) -> float:
        """Work out the chances and adjust the weights. Returns how far out the worst card was."""
        part_weights = self._weigh_parts()
        part_uses = [0.0] * len(part_weights)
        in_stock = [comb(self._stock, n) * self._weights[-1] ** n for n in range(_COPIES + 1)]
        for placing, hands in self._to_place:
            self._place(placing, hands, in_stock, part_weights, part_uses)
        uses = self._card_uses(part_weights, part_uses)
        self._changes = [
            change**_MOMENTUM / max(use, 1 / _MOST_GROWTH)
            for change, use in zip(self._changes, uses, strict=True)
        ]
        self._weights = list(map(mul, self._weights, self._changes))
        return max(abs(use - 1) for use in uses)

    def _weigh_parts(self) -> list[float]:
        """Return each part's weight: over every choice of cards, the sum of their products."""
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

    def _place(
        self,
        placing: Placing,
        hands: Sequence[Sequence[tuple[int, Sequence[int]]]],
        in_stock: _ByCopies,
        part_weights: Sequence[float],
        part_uses: list[float],
    ) -> None:
        """Note the placing's chances, and add the chance of each of its parts to ``part_uses``."""
        weighed = []
        in_hands = []
        for ways in hands:
            in_hand = [0.0] * (_COPIES + 1)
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
            placing.ways, weighed, in_hands, _elsewhere(in_hands, in_stock), strict=True
        ):
            the_rest = elsewhere[placing.unseen :: -1]
            total = sum(map(mul, in_hand, the_rest))
            for hidden, parts, weight in way_weights:
                chance = weight * the_rest[hidden] / total
                for part in parts:
                    part_uses[part] += chance
            if placing.unseen:
                self.chances[seat, placing.rank] = 1 - in_hand[0] * the_rest[0] / total

    def _card_uses(self, part_weights: Sequence[float], part_uses: Sequence[float]) -> list[float]:
        """Return how often each weight's card is used on average, by all the ranks together."""
        uses = [0.0] * len(self._sizes)
        for groups, parts in self._sets:
            for group in groups:
                weight = self._weights[group]
                without_card = 1.0
                for part in parts:
                    with_card = weight * without_card
                    uses[group] += part_uses[part] * with_card / part_weights[part]
                    without_card = part_weights[part] - with_card
        # Every copy is somewhere, so whatever the hands use too much of is missing from the stock.
        excess = sum(map(mul, self._sizes, uses)) - sum(self._sizes)
        return [*uses, 1 - excess / self._stock if self._stock else 1.0]


def _elsewhere(in_hands: Sequence[_ByCopies], in_stock: _ByCopies) -> list[_ByCopies]:
    """Return for each hand the weights of the stock and all the other hands together."""
    found = [in_stock]
    for in_hand in in_hands[:-1]:
        found.append(_together(found[-1], in_hand))
    later = in_hands[-1]
    for place in reversed(range(len(in_hands) - 1)):
        found[place] = _together(found[place], later)
        if place:
            later = _together(later, in_hands[place])
    return found


def _together(one: _ByCopies, other: _ByCopies) -> _ByCopies:
    """Written out, since a review spends much of its time here."""
    a0, a1, a2, a3, a4 = one
    b0, b1, b2, b3, b4 = other
    return (
        a0 * b0,
        a0 * b1 + a1 * b0,
        a0 * b2 + a1 * b1 + a2 * b0,
        a0 * b3 + a1 * b2 + a2 * b1 + a3 * b0,
        a0 * b4 + a1 * b3 + a2 * b2 + a3 * b1 + a4 * b0,
    )

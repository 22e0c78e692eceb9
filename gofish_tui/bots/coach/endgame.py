"""Computes exact chances late in a deal, when the estimate in ``chances`` is least accurate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import factorial, prod
from operator import sub
from typing import TypeAlias

from .placings import Arrangement, Chances, RankArrangements, split_into_groups

#: Give up counting deals exactly, as too slow, if there are more than this many ways to partly fill
#: one hand.
_MAX_STATES_PER_HAND = 150

#: A number of cards for each rank. Ranks with no unseen cards are left out.
_CopiesByRank: TypeAlias = tuple[int, ...]
#: The number of ways to reach each partial state of a hand. A state is a pair: a mask of the cards
#: that have no rank yet, and the hidden copies assigned so far.
_WaysByState: TypeAlias = dict[tuple[int, _CopiesByRank], float]


def exact_chances(to_place: Sequence[RankArrangements], seats: Sequence[int]) -> Chances | None:
    """Return the exact chances, or None if counting them would take too long."""
    ranks = [placing.rank for placing in to_place if placing.unseen]
    hands = []
    for seat in seats:
        if (hand := _hidden_hands(to_place, seat)) is None:
            return None
        hands.append(hand)

    @cache
    def count_deals(first: int, left: _CopiesByRank) -> float:
        """Count the ways to share the remaining copies between the stock and ``hands[first:]``."""
        if min(left, default=0) < 0:
            return 0.0
        if first == len(hands):
            return 1 / prod(map(factorial, left))
        return sum(
            ways * count_deals(first + 1, _subtract(left, hand))
            for hand, ways in hands[first].items()
        )

    unseen = tuple(placing.unseen for placing in to_place if placing.unseen)
    total = count_deals(0, unseen)
    chances: Chances = defaultdict(float)
    reached = {unseen: 1.0}
    for order, seat in enumerate(seats):
        onward: defaultdict[_CopiesByRank, float] = defaultdict(float)
        for left, ways_here in reached.items():
            for copies, ways in hands[order].items():
                after = _subtract(left, copies)
                if ways_on := count_deals(order + 1, after):
                    onward[after] += ways_here * ways
                    for rank, held in zip(ranks, copies, strict=True):
                        if held:
                            chances[seat, rank] += ways_here * ways * ways_on / total
        reached = onward
    return chances


def _subtract(left: _CopiesByRank, taken: _CopiesByRank) -> _CopiesByRank:
    return tuple(map(sub, left, taken))


def _hidden_hands(
    to_place: Sequence[RankArrangements], seat: int
) -> dict[_CopiesByRank, float] | None:
    """Map each possible set of hidden cards in the seat's hand to its number of arrangements.

    Return None if there are too many to count.
    """
    shown = [each.ways[seat] for each in to_place if not each.unseen and seat in each.ways]
    # Place the oldest shown cards first, which keeps the number of states small.
    shown.sort(key=lambda ways: max(_card_masks(ways)))
    steps = shown + [each.ways.get(seat, (Arrangement(0, ()),)) for each in to_place if each.unseen]
    sets = [_card_masks(ways) for ways in steps]
    groups = split_into_groups(set().union(*sets))
    states: _WaysByState = {(sum(groups), ()): 1.0}
    for step, ways in enumerate(steps):
        later_groups = split_into_groups(set().union(*sets[step + 1 :]))
        needed_now = ~sum(later_groups)
        after: _WaysByState = defaultdict(float)
        for way in ways:
            hidden = (way.unshown_copies,) if step >= len(shown) else ()
            placed = states
            for cards, copies in way.parts:
                placed = _assign_rank(placed, [group for group in groups if group & cards], copies)
            for (free, held), count in placed.items():
                if not free & needed_now:
                    after[_canonical_free_mask(free, later_groups), held + hidden] += count
        if len(after) > _MAX_STATES_PER_HAND:
            return None
        states = after
        groups = later_groups
    return {held: count for (_, held), count in states.items()}


def _card_masks(ways: Iterable[Arrangement]) -> set[int]:
    return {cards for way in ways for cards, _ in way.parts}


def _assign_rank(states: _WaysByState, groups: Sequence[int], copies: int) -> _WaysByState:
    """Return the states reached by assigning one rank to ``copies`` unassigned cards."""
    for taken in range(1, copies + 1):
        after: _WaysByState = defaultdict(float)
        for (free, held), count in states.items():
            for group in groups:
                if cards := free & group:
                    after[free ^ (cards & -cards), held] += count * cards.bit_count() / taken
        states = after
    return states


def _canonical_free_mask(free: int, groups: Iterable[int]) -> int:
    """Return a standard form of ``free``, the mask of cards not yet given a rank.

    Each group's free cards are moved to that group's highest bits. Cards in a group are
    interchangeable, so this makes equivalent states equal.
    """
    tidy = 0
    for group in groups:
        for _ in range((group & ~free).bit_count()):
            group &= group - 1
        tidy |= group
    return tidy

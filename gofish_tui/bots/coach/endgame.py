"""Exact chances for the end of a deal, where so few cards are unseen that an average is rough."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import factorial, prod
from operator import sub
from typing import TypeAlias

from .placings import Chances, Placing, Way, groups_alike

#: The count is given up when one hand's cards can stand in more states than this.
_MOST_STATES = 150

#: Copies of each rank that has any unseen.
_Copies: TypeAlias = tuple[int, ...]
#: A hand that is partly counted: the cards that have no rank yet, and the hidden copies so far.
_States: TypeAlias = dict[tuple[int, _Copies], float]


def exact_chances(to_place: Sequence[Placing], seats: Sequence[int]) -> Chances | None:
    """None where the count would take too long."""
    ranks = [placing.rank for placing in to_place if placing.unseen]
    hands = []
    for seat in seats:
        if (hand := _hidden_hands(to_place, seat)) is None:
            return None
        hands.append(hand)

    @cache
    def deals(first: int, left: _Copies) -> float:
        """Weigh the ways to share the copies left among the later hands and the stock."""
        if min(left, default=0) < 0:
            return 0.0
        if first == len(hands):
            return 1 / prod(map(factorial, left))
        return sum(
            ways * deals(first + 1, _less(left, hand)) for hand, ways in hands[first].items()
        )

    unseen = tuple(placing.unseen for placing in to_place if placing.unseen)
    total = deals(0, unseen)
    chances: Chances = defaultdict(float)
    reached = {unseen: 1.0}
    for order, seat in enumerate(seats):
        onward: defaultdict[_Copies, float] = defaultdict(float)
        for left, ways_here in reached.items():
            for copies, ways in hands[order].items():
                after = _less(left, copies)
                if ways_on := deals(order + 1, after):
                    onward[after] += ways_here * ways
                    for rank, held in zip(ranks, copies, strict=True):
                        if held:
                            chances[seat, rank] += ways_here * ways * ways_on / total
        reached = onward
    return chances


def _less(left: _Copies, taken: _Copies) -> _Copies:
    return tuple(map(sub, left, taken))


def _hidden_hands(to_place: Sequence[Placing], seat: int) -> dict[_Copies, float] | None:
    """Return each set of cards that the seat may hide, and the ways in which it can have got it."""
    shown = [each.ways[seat] for each in to_place if not each.unseen and seat in each.ways]
    # Oldest first, so that the cards in doubt at any one step are few.
    shown.sort(key=lambda ways: max(_sets(ways)))
    steps = shown + [each.ways.get(seat, (Way(0, ()),)) for each in to_place if each.unseen]
    sets = [_sets(ways) for ways in steps]
    groups = groups_alike(set().union(*sets))
    states: _States = {(sum(groups), ()): 1.0}
    for step, ways in enumerate(steps):
        later_groups = groups_alike(set().union(*sets[step + 1 :]))
        needed_now = ~sum(later_groups)
        after: _States = defaultdict(float)
        for way in ways:
            hidden = (way.hidden,) if step >= len(shown) else ()
            placed = states
            for cards, copies in way.parts:
                placed = _take(placed, [group for group in groups if group & cards], copies)
            for (free, held), count in placed.items():
                if not free & needed_now:
                    after[_tidied(free, later_groups), held + hidden] += count
        if len(after) > _MOST_STATES:
            return None
        states = after
        groups = later_groups
    return {held: count for (_, held), count in states.items()}


def _sets(ways: Iterable[Way]) -> set[int]:
    return {cards for way in ways for cards, _ in way.parts}


def _take(states: _States, groups: Sequence[int], copies: int) -> _States:
    """Give a rank to so many of the free cards in those groups, in every way."""
    for taken in range(1, copies + 1):
        after: _States = defaultdict(float)
        for (free, held), count in states.items():
            for group in groups:
                if cards := free & group:
                    after[free ^ (cards & -cards), held] += count * cards.bit_count() / taken
        states = after
    return states


def _tidied(free: int, groups: Iterable[int]) -> int:
    """Only the number free in a group matters from here on, so let it be the group's newest."""
    tidy = 0
    for group in groups:
        for _ in range((group & ~free).bit_count()):
            group &= group - 1
        tidy |= group
    return tidy

"""Uses the hand sizes to narrow down which seats can hold each card.

Each hand's unknown cards are divided into *slots*: one with room for a single card of each set that
the hand must hold, and one for the rest. A deal that fits is a matching of cards to slots. Given
one matching, a card can go to another slot exactly when a chain of displaced cards leads back to
the slot that it left. This is Régin's filter for all-different constraints, and it misses nothing.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from gofish_tui.literature.engine import SEATS, Card, CardSet, cards_of

from .masks import SEATS_IN_MASK, SeatMask


def narrow_by_hand_sizes(
    possible: Mapping[Card, SeatMask],
    implied: Mapping[CardSet, SeatMask],
    unknown_counts: Sequence[int],
) -> dict[Card, SeatMask] | None:
    """Return the seats that can hold each card, or None if no deal fits the facts.

    Each seat holds exactly ``unknown_counts[seat]`` of these cards, including at least one of each
    set for which ``implied`` lists the seat.
    """
    # Cards are matched to slots, each of which holds some of one seat's cards. Slots 0 to 5 belong
    # to seats 0 to 5 and take cards of any set, so a seat mask is also a slot mask.
    owners = list(SEATS)
    capacity = list(unknown_counts)
    allowed = dict(possible)
    for card_set, seats in implied.items():
        for seat in SEATS_IN_MASK[seats]:
            for card in cards_of(card_set):
                if possible.get(card, 0) >> seat & 1:
                    allowed[card] |= 1 << len(owners)
            owners.append(seat)
            capacity.append(1)
            capacity[seat] -= 1
    if min(capacity) < 0:
        return None
    matching = _Matching(allowed, capacity)
    if not all(matching.add(card) for card in allowed):
        return None
    narrowed = {}
    for cards, slots_leading_here in zip(matching.cards_in, matching.reachable_from(), strict=True):
        for card in cards:
            seats = 0
            for slot in _slots_in(allowed[card] & slots_leading_here):
                seats |= 1 << owners[slot]
            narrowed[card] = seats
    return narrowed


class _Matching:
    def __init__(self, allowed: Mapping[Card, int], capacity: Sequence[int]) -> None:
        self._allowed = allowed
        self._capacity = capacity
        self._tried = 0
        self.cards_in: list[list[Card]] = [[] for _ in capacity]

    def add(self, card: Card) -> bool:
        """Give the card a slot, moving other cards if need be. Return whether that was possible."""
        self._tried = 0
        return self._place(card)

    def reachable_from(self) -> list[int]:
        """For each slot, return a mask of the slots that can pass a card to it.

        The route may be a chain of moves, in which each card displaces the next.
        """
        count = len(self.cards_in)
        sources = [1 << slot for slot in range(count)]
        for slot, cards in enumerate(self.cards_in):
            next_slots = 0
            for card in cards:
                next_slots |= self._allowed[card]
            for next_slot in _slots_in(next_slots):
                sources[next_slot] |= 1 << slot
        for middle in range(count):
            via = sources[middle]
            sources = [mask | via if mask >> middle & 1 else mask for mask in sources]
        return sources

    def _place(self, card: Card) -> bool:
        untried = self._allowed[card] & ~self._tried
        self._tried |= untried
        slots = _slots_in(untried)
        for slot in slots:
            if len(self.cards_in[slot]) < self._capacity[slot]:
                self.cards_in[slot].append(card)
                return True
        for slot in slots:
            for index, other in enumerate(self.cards_in[slot]):
                if self._place(other):
                    self.cards_in[slot][index] = card
                    return True
        return False


@lru_cache(maxsize=4096)
def _slots_in(mask: int) -> tuple[int, ...]:
    """List the mask's slots, highest first.

    The slots reserved for one set have the highest numbers, so they are filled first.
    """
    return tuple([slot for slot in reversed(range(mask.bit_length())) if mask >> slot & 1])

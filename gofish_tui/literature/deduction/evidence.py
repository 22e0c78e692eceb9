"""Collects what the asks show directly, before hand sizes are taken into account.

Cards only move in public, so a card that nobody has seen is still where it was dealt. So two facts
stay true until a card is seen: that a player who missed lacks it, and that an asker holds a card of
the set.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from gofish_tui.literature.engine import Asked, Card, CardSet, cards_of, set_of

from .masks import EVERYONE, SeatMask


@dataclass(frozen=True, slots=True)
class Evidence:
    #: For each card in play, the seats that may hold it.
    possible: dict[Card, SeatMask]
    #: Who now holds each card that has been handed over.
    seen: dict[Card, int]
    #: For each set, the seats that must hold one of its unseen cards.
    implied: dict[CardSet, SeatMask]


def read_asks(asks: Iterable[Asked], sets_in_play: Iterable[CardSet]) -> Evidence:
    """Return what the asks show. ``asks`` must be in order, and must leave out claimed sets."""
    implied = dict.fromkeys(sets_in_play, 0)
    possible = {card: EVERYONE for card_set in implied for card in cards_of(card_set)}
    seen: dict[Card, int] = {}
    for ask in asks:
        card = ask.card
        card_set = set_of(card)
        asker = 1 << ask.seat
        target = 1 << ask.target
        if ask.seat not in map(seen.get, cards_of(card_set)):
            implied[card_set] |= asker
        if ask.hit:
            if card not in seen:
                # The target may now have no card of the set, so forget that it must hold one.
                implied[card_set] &= ~target
            seen[card] = ask.seat
            possible[card] = asker
        else:
            possible[card] &= ~(asker | target)
    return Evidence(possible, seen, implied)

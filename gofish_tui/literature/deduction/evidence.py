"""Collects what the asks show directly, before hand sizes are taken into account.

Cards move only in public, so an unseen card is still where it was dealt. Two facts therefore stay
true while the cards involved are unseen: a player who was asked for a card and did not have it
still lacks it, and an asker still holds a card of the set that they asked in.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from gofish_tui.literature.engine import Asked, Card, CardSet, cards_of, set_of

from .masks import EVERYONE, SeatMask


@dataclass(frozen=True, slots=True)
class Evidence:
    #: For each card in play, the seats that may hold it.
    possible_holders: dict[Card, SeatMask]
    #: Who now holds each card that has been handed over.
    known_holders: dict[Card, int]
    #: For each set, the seats that must hold one of its unseen cards.
    must_hold_by_set: dict[CardSet, SeatMask]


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
                # This may have been the target's only card of the set, so stop assuming that the
                # target holds one.
                implied[card_set] &= ~target
            seen[card] = ask.seat
            possible[card] = asker
        else:
            possible[card] &= ~(asker | target)
    return Evidence(possible, seen, implied)

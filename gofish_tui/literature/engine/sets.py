"""The nine sets of six cards."""

from typing import TypeAlias

from gofish_tui.cardplay.cards import JOKERS, SUITS, Card

#: A set is identified by its first card, as in a record: ``2S``, ``9S`` or ``8C``.
CardSet: TypeAlias = str

SET_SIZE = 6

_HALF_SUITS = [
    tuple(rank + suit for rank in ranks) for suit in SUITS for ranks in ("234567", "9TJQKA")
]
_EIGHTS = (*("8" + suit for suit in SUITS), *JOKERS)
_CARDS_OF_SET = {cards[0]: cards for cards in (*_HALF_SUITS, _EIGHTS)}
_SET_OF_CARD = {card: card_set for card_set, cards in _CARDS_OF_SET.items() for card in cards}

#: All nine sets: the low and then the high half of each suit, and last the eights and jokers.
SETS: tuple[CardSet, ...] = tuple(_CARDS_OF_SET)


def cards_of(card_set: CardSet) -> tuple[Card, ...]:
    """Return the set's six cards, in the order in which a claim names their holders."""
    return _CARDS_OF_SET[card_set]


def set_of(card: Card) -> CardSet:
    return _SET_OF_CARD[card]


def is_card(text: object) -> bool:
    return isinstance(text, str) and text in _SET_OF_CARD

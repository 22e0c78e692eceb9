"""Cards are two characters, rank then suit: ``KS``, ``TD``; the jokers are ``*R`` and ``*B``."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str
Rank: TypeAlias = str

JOKER: Rank = "*"
RANKS = "23456789TJQKA*"
SUITS = "CDHS"
STANDARD_DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS[:-1] for suit in SUITS)
JOKERS: tuple[Card, ...] = ("*R", "*B")

_SORT_ORDER = {card: place for place, card in enumerate(STANDARD_DECK + JOKERS)}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace joker"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))


def sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_SORT_ORDER.__getitem__))


def rank_name(rank: Rank) -> str:
    return _RANK_NAMES[rank]


def plural(rank: Rank) -> str:
    return "sixes" if rank == "6" else _RANK_NAMES[rank] + "s"


def rank_label(rank: Rank) -> str:
    """Return the rank as a card's corner prints it: "10" for "T"."""
    return "10" if rank == "T" else rank


def read_rank(text: str) -> Rank | None:
    """Parse a rank, such as ``K``, ``k``, ``T`` or ``10``. Return None if it is invalid."""
    rank = "T" if text == "10" else text.upper()
    return rank if rank in _RANK_NAMES else None


def read_card(text: str) -> Card | None:
    if text in _SORT_ORDER:
        return text
    card = f"{read_rank(text[:-1])}{text[-1:].upper()}"
    return card if card in _SORT_ORDER and text.isascii() else None

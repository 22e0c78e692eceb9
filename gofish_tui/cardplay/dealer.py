"""Chooses the dealer and cuts the deck. The caller does the shuffling."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from .cards import JOKER, RANKS, Card

#: One round of the draw for dealer: who drew which card.
DrawRound: TypeAlias = tuple[tuple[int, Card], ...]


def draw_for_dealer(players: int, cards: Iterator[Card]) -> tuple[int, tuple[DrawRound, ...]]:
    """Return the dealer's seat and each round of the draw.

    The lowest card deals. Players tied for lowest draw again, and jokers are skipped.
    """
    ranked = (card for card in cards if card[0] != JOKER)
    seats = list(range(players))
    rounds: list[DrawRound] = []
    while len(seats) > 1:
        rounds.append(tuple((seat, next(ranked)) for seat in seats))
        lowest = min((card[0] for _, card in rounds[-1]), key=RANKS.index)
        seats = [seat for seat, card in rounds[-1] if card[0] == lowest]
    return seats[0], tuple(rounds)


def cutter(dealer: int, players: int) -> int:
    """Return the seat that cuts the deck, which is on the dealer's right."""
    return (dealer - 1) % players


def cut(deck: Sequence[Card], at: int) -> tuple[Card, ...]:
    return (*deck[at:], *deck[:at])

"""Shuffles the deck and draws for dealer. No other module randomises the cards."""

from collections.abc import Iterator
from random import Random, SystemRandom

from gofish_tui.cardplay.cards import Card
from gofish_tui.cardplay.dealer import DrawRound, cut, draw_for_dealer
from gofish_tui.cardplay.interface import GameRules


def randomness(seed: int | None, *purpose: object) -> Random:
    """Return a random number generator.

    With no seed, it uses the system's randomness. With a seed, it is repeatable, and differs for
    each ``purpose``.
    """
    return SystemRandom() if seed is None else Random(repr((seed, *purpose)))


def choose_dealer(rules: GameRules, players: int, rng: Random) -> tuple[int, tuple[DrawRound, ...]]:
    def cards() -> Iterator[Card]:
        while True:  # shuffle again if a long run of ties uses up the deck
            yield from rng.sample(rules.deck, len(rules.deck))

    return draw_for_dealer(players, cards())


def shuffled_deck(rules: GameRules, rng: Random) -> tuple[Card, ...]:
    """Shuffle and cut."""
    deck = list(rules.deck)
    rng.shuffle(deck)
    return cut(deck, rng.randrange(1, len(deck)))

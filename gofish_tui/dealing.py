"""The shuffle: the one place where chance reaches the cards."""

from collections.abc import Iterator, Sequence
from random import Random, SystemRandom

from gofish_tui.engine import Card, DrawRound, Game, Rules, cut, draw_for_dealer


def randomness(seed: int | None, *purpose: object) -> Random:
    """Return the system's randomness, or with a seed, a repeatable stream for each purpose."""
    return SystemRandom() if seed is None else Random(repr((seed, *purpose)))


def choose_dealer(rules: Rules, players: int, rng: Random) -> tuple[int, tuple[DrawRound, ...]]:
    def cards() -> Iterator[Card]:
        while True:  # a long enough run of ties uses up a deck
            yield from rng.sample(rules.deck, len(rules.deck))

    return draw_for_dealer(players, cards())


def deal(rules: Rules, players: Sequence[str], dealer: int, rng: Random) -> Game:
    """Shuffle, cut and deal."""
    deck = list(rules.deck)
    rng.shuffle(deck)
    return Game(rules, players, dealer, cut(deck, rng.randrange(1, len(deck))))

"""Seeded deals between bots, played as a table plays them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import process_time
from typing import TypeAlias

from gofish_tui.literature.bots import Player
from gofish_tui.literature.engine import LITERATURE, SEATS, Game

#: Makes a bot from a seed.
Maker: TypeAlias = Callable[[int], Player]

#: A deal is given up after this many moves, and nobody wins it.
GIVE_UP = 2000
_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    #: The CPU seconds of each seat's moves, including making its view and its bot.
    seconds: Sequence[Sequence[float]]


def play(seats: Sequence[Maker], seed: str) -> Played:
    """The seed fixes the dealer, the deck and the bots' dice. Each move has a fresh bot."""
    rng = Random(seed)
    deck = rng.sample(LITERATURE.deck, len(LITERATURE.deck))
    game = Game(LITERATURE, [f"Seat {seat}" for seat in SEATS], rng.choice(SEATS), deck)
    seconds: list[list[float]] = [[] for _ in SEATS]
    while (seat := game.turn) is not None and game.moves_made < GIVE_UP:
        began = process_time()
        move = seats[seat](rng.getrandbits(64)).choose(game.view(seat))
        seconds[seat].append(process_time() - began)
        game.play(move)
    return Played(game, seconds)


def win_rate(wins: int, deals: int) -> str:
    """With Wilson's 95% interval."""
    rate = wins / deals
    spread = _Z_95**2 / deals
    middle = (rate + spread / 2) / (1 + spread)
    reach = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return f"{rate:.1%} ({100 * max(0, middle - reach):.1f}–{100 * (middle + reach):.1f})"

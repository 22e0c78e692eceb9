"""Deals games of Go Fish and creates bots by name, for puzzles and bot benchmarks."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from gofish_tui.dealing import shuffled_deck
from gofish_tui.engine import Game, Rules

from .bot import Bot
from .levels import make_bot
from .yardsticks import Bsd, Greedy, Steady

_YARDSTICKS: Mapping[str, Callable[[int | None], Bot]] = {
    "greedy": Greedy,
    "bsd": Bsd,
    "steady": Steady,
}
YARDSTICKS = tuple(_YARDSTICKS)


def deal(rules: Rules, players: Sequence[str], dealer: int, rng: Random) -> Game:
    return Game(rules, players, dealer, shuffled_deck(rules, rng))


def make_player(level: str, seed: int | None) -> Bot:
    """Return a bot of any level, or a yardstick (a reference bot), by name."""
    return _YARDSTICKS[level](seed) if level in _YARDSTICKS else make_bot(level, seed)

"""Lists the bot levels, weakest first, and the reference bots (yardsticks) used to measure them."""

from .expert import Expert
from .player import Player
from .simple import Easy, Hard, Medium
from .yardsticks import CardCounter, Careful, Forgetful

_LEVELS: dict[str, type[Player]] = {"easy": Easy, "medium": Medium, "hard": Hard, "expert": Expert}
_YARDSTICKS: dict[str, type[Player]] = {
    "forgetful": Forgetful,
    "careful": Careful,
    "counter": CardCounter,
}

LEVELS = tuple(_LEVELS)
YARDSTICKS = tuple(_YARDSTICKS)


def make_bot(level: str, seed: int | None = None) -> Player:
    """Return a bot of that level. With a seed it makes the same choices every time."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: Literature's levels are {', '.join(LEVELS)}")
    return _LEVELS[level](seed)


def make_player(level: str, seed: int | None = None) -> Player:
    """Return a bot of any level, or a yardstick (a reference bot), by name."""
    return _YARDSTICKS[level](seed) if level in YARDSTICKS else make_bot(level, seed)

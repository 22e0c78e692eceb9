"""The bots' difficulty levels by name, weakest first."""

from collections.abc import Callable, Mapping

from .bot import Bot
from .simple import Easy, Gentle, Hard, Medium


def _make_expert(seed: int | None) -> Bot:
    # Imported late, so that a game with no expert in it starts sooner.
    from .expert import Expert

    return Expert()


_BOT_FACTORIES: Mapping[str, Callable[[int | None], Bot]] = {
    "gentle": Gentle,
    "easy": Easy,
    "medium": Medium,
    "hard": Hard,
    "expert": _make_expert,
}

LEVELS = tuple(_BOT_FACTORIES)


def make_bot(level: str, seed: int | None = None) -> Bot:
    """Return a bot of that level. With a seed it makes the same choices every time."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: the levels are {', '.join(LEVELS)}")
    return _BOT_FACTORIES[level](seed)

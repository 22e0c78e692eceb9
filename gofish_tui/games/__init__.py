"""The registry of games.

Tables, the lobby, storage and the servers reach a game only through this package, and use it only
through ``cardplay.interface``.
"""

from .registry import (
    DEFAULT_RULES,
    GAME_NAMES,
    LITERATURE,
    are_teammates,
    deal,
    from_record,
    game_named,
    game_of,
    is_literature,
    read_rules,
    rules_named,
    title_of,
)

__all__ = [
    "DEFAULT_RULES",
    "GAME_NAMES",
    "LITERATURE",
    "are_teammates",
    "deal",
    "from_record",
    "game_named",
    "game_of",
    "is_literature",
    "read_rules",
    "rules_named",
    "title_of",
]

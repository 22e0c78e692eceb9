"""Go Fish and Literature. These names are the public Python API, and all else is private."""

from gofish_tui.cardplay.errors import IllegalMove, RecordError
from gofish_tui.games.api import Game, make_bot

__all__ = ["Game", "IllegalMove", "RecordError", "make_bot"]

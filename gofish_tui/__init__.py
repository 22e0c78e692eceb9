"""Go Fish. The names here are the public Python API; every other module is private."""

from gofish_tui.bots import make_bot
from gofish_tui.engine import Game, IllegalMove, RecordError

__all__ = ["Game", "IllegalMove", "RecordError", "make_bot"]

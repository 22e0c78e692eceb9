"""Computer players. Each decides from one seat's view, so none can see a hidden card."""

from .levels import LEVELS, YARDSTICKS, make_bot, make_player
from .player import Player

__all__ = ["LEVELS", "YARDSTICKS", "Player", "make_bot", "make_player"]

"""Computer players. Each decides from one seat's view, so none can see a hidden card."""

from .levels import LEVELS, PARTNER_LEVEL, YARDSTICKS, make_bot, make_player
from .player import Player

__all__ = ["LEVELS", "PARTNER_LEVEL", "YARDSTICKS", "Player", "make_bot", "make_player"]

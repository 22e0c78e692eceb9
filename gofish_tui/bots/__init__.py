"""Computer players. Each decides from one seat's view, so none can see a hidden card."""

from gofish_tui.cardplay.characters import BOT_NAMES

from .bot import Bot
from .levels import LEVELS, make_bot

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "make_bot"]

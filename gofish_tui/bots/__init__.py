"""Computer players. Each decides from one seat's view, so none can see a hidden card."""

from .bot import Bot
from .levels import BOT_NAMES, LEVELS, make_bot

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "make_bot"]

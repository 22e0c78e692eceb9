"""The bots' levels, and the characters who play at each."""

from collections.abc import Mapping

BOT_NAMES: Mapping[str, tuple[str, ...]] = {
    "gentle": ("Puddle", "Doodle", "Jelly", "Button", "Waddle"),
    "easy": ("Guppy", "Bubbles", "Minnow", "Pebble", "Sprat"),
    "medium": ("Marlin", "Coral", "Finn", "Pearl", "Sandy"),
    "hard": ("Moray", "Mako", "Ray", "Snapper", "Tarpon"),
    "expert": ("Orca", "Kraken", "Triton", "Siren", "Narwhal"),
}
#: The difficulty levels, weakest first. A game need not have them all.
LEVELS = tuple(BOT_NAMES)
#: The bot that sets the par, or target score, of a daily deal: the expert, but breaking ties at
#: random.
PAR_LEVEL = "par"

"""The games that set-up offers by name."""

from typing import NamedTuple

from gofish_tui.engine import CLASSIC, GAMES, Rules

from .setup import CHILDRENS_RULES, Deck, Setup


class Preset(NamedTuple):
    title: str
    rules: Rules
    deck: Deck = "standard"


SHORT = Preset("Short", Rules.from_options({"ranks": 9}))
CHILDREN = Preset("Young children", CHILDRENS_RULES, "pictures")
_GAMES = {name: Preset(rules.title, rules) for name, rules in GAMES.items()}
PRESETS = (_GAMES.pop(CLASSIC.game), SHORT, *_GAMES.values(), CHILDREN)
#: The presets that ``--preset`` takes, by name.
NAMED_PRESETS = {"short": SHORT, "children": CHILDREN}


def preset_of(setup: Setup) -> Preset:
    """Return the preset closest to a set-up, even if its house rules have been changed."""
    if setup.is_for_children:
        return CHILDREN
    game = next(each for each in PRESETS if each.rules.game == setup.rules.game)
    return SHORT if setup.rules == SHORT.rules else game


def with_preset(setup: Setup, preset: Preset) -> Setup:
    """Apply a preset, keeping the seats. Bots are gentle only in the children's preset."""
    children = preset is CHILDREN
    seats = tuple(
        seat._replace(level="gentle" if children else "medium")
        if seat.level and children != (seat.level == "gentle")
        else seat
        for seat in setup.seats
    )
    return setup._replace(rules=preset.rules, deck=preset.deck, seats=seats, target=None)

"""The presets: named sets of rules that the set-up screen offers."""

from typing import NamedTuple

from gofish_tui import games
from gofish_tui.cardplay.interface import GameRules

from . import teams
from .setup import CHILDRENS_RULES, Deck, Seat, Setup


class Preset(NamedTuple):
    title: str
    rules: GameRules
    deck: Deck = "standard"


SHORT = Preset("Short", games.read_rules({"ranks": 9}))
CHILDREN = Preset("Young children", CHILDRENS_RULES, "pictures")
#: The presets that ``--preset`` takes, by name.
NAMED_PRESETS = {"short": SHORT, "children": CHILDREN}


def standard_preset(name: str) -> Preset:
    rules = games.rules_named(name)
    return Preset(rules.title, rules)


def all_presets() -> list[Preset]:
    first, *others = map(standard_preset, games.GAME_NAMES)
    return [first, SHORT, *others, CHILDREN]


def preset_of(setup: Setup) -> Preset:
    """Return the preset closest to a set-up, even if its house rules have been changed."""
    if setup.is_for_children:
        return CHILDREN
    return SHORT if setup.rules == SHORT.rules else standard_preset(setup.rules.game)


def with_preset(setup: Setup, preset: Preset) -> Setup:
    """Apply a preset, keeping the seats. Bots are gentle only in the children's preset."""
    children = preset is CHILDREN
    seats = tuple(
        seat._replace(level="gentle" if children else "medium")
        if seat.level and children != (seat.level == "gentle")
        else seat
        for seat in _seats_for_rules(setup, preset.rules)
    )
    return setup._replace(rules=preset.rules, deck=preset.deck, seats=seats, target=None)


def _seats_for_rules(setup: Setup, rules: GameRules) -> tuple[Seat, ...]:
    if setup.has_teams == (rules.team_size > 1):
        return setup.seats
    return (teams.seats_without_teams if setup.has_teams else teams.seats_for)(rules, setup.seats)

"""Describes each bot's habit: as a clue at first, and in full once the player beats the bot."""

from collections.abc import Mapping
from typing import NamedTuple


class HabitText(NamedTuple):
    hint: str
    description: str


def _rank_habit(name: str, hint: str, habit: str) -> tuple[str, HabitText]:
    description = f"When several new ranks would do, {name} {habit}."
    return name, HabitText(f"{name} {hint}.", description)


def _target_habit(name: str, hint: str, whom: str) -> tuple[str, HabitText]:
    description = f"When several players would do, {name} tries a new rank on {whom}."
    return name, HabitText(f"{name} {hint}.", description)


HABITS_BY_BOT: Mapping[str, HabitText] = dict(
    [
        _rank_habit("Puddle", "likes to start small", "asks for the lowest"),
        _rank_habit("Doodle", "loves a picture", "asks for jacks, queens and kings first"),
        _rank_habit("Jelly", "drifts to the edges", "takes the one furthest from eight"),
        _rank_habit("Button", "counts in twos", "asks for even numbers first"),
        _target_habit("Waddle", "never walks far", "whoever plays next"),
        _rank_habit("Guppy", "cannot keep a new thing secret", "asks for its newest card"),
        _rank_habit("Bubbles", "is always rising", "takes the next one up from its last ask"),
        _rank_habit("Minnow", "keeps to the shallows", "asks for twos to fives first"),
        _rank_habit("Pebble", "is always sinking", "takes the next one down from its last ask"),
        _target_habit("Sprat", "bears a grudge", "whoever last asked it"),
        _rank_habit("Marlin", "makes great leaps", "takes the one furthest from its last ask"),
        _rank_habit("Coral", "grows towards the light", "asks for tens and above first"),
        _rank_habit("Finn", "leads from strength", "asks for the one it holds most of"),
        _rank_habit("Pearl", "likes to stay close", "takes the one nearest to a rival's last ask"),
        _target_habit("Sandy", "looks over its shoulder", "whoever plays before it"),
        _rank_habit(
            "Moray", "slips underneath you", "takes the next one down from a rival's last ask"
        ),
        _rank_habit(
            "Mako", "has to go one better", "takes the next one up from a rival's last ask"
        ),
        _rank_habit("Ray", "glides down the middle", "takes the one nearest to eight"),
        _rank_habit(
            "Snapper",
            "has moods that follow the score",
            "asks for the highest when ahead, and otherwise the lowest",
        ),
        _target_habit("Tarpon", "follows the crowd", "whoever a rival asked last"),
        _rank_habit("Orca", "hunts the biggest prey", "asks for the highest"),
        _rank_habit(
            "Kraken",
            "surfaces far from the ships",
            "takes the one furthest from a rival's last ask",
        ),
        _rank_habit("Triton", "carries three prongs, never two", "asks for odd numbers first"),
        _rank_habit(
            "Siren", "sings from A to Z", "takes them in the order of their names, aces first"
        ),
        _target_habit("Narwhal", "keeps pointing the same way", "whoever it asked last time"),
    ]
)

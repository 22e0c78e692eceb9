"""Describes each bot's habit: as a clue at first, and in full once the player beats the bot."""

from collections.abc import Mapping
from typing import NamedTuple


class HabitText(NamedTuple):
    hint: str
    description: str


def _rank_choice_habit_entry(name: str, hint: str, habit: str) -> tuple[str, HabitText]:
    description = f"When several new ranks would do, {name} {habit}."
    return name, HabitText(f"{name} {hint}.", description)


def _target_habit_entry(name: str, hint: str, whom: str) -> tuple[str, HabitText]:
    description = f"When several players would do, {name} tries a new rank on {whom}."
    return name, HabitText(f"{name} {hint}.", description)


HABITS_BY_BOT: Mapping[str, HabitText] = dict(
    [
        _rank_choice_habit_entry("Puddle", "likes to start small", "asks for the lowest"),
        _rank_choice_habit_entry(
            "Doodle", "loves a picture", "asks for jacks, queens and kings first"
        ),
        _rank_choice_habit_entry(
            "Jelly", "drifts to the edges", "takes the one furthest from eight"
        ),
        _rank_choice_habit_entry("Button", "counts in twos", "asks for even numbers first"),
        _target_habit_entry("Waddle", "never walks far", "whoever plays next"),
        _rank_choice_habit_entry(
            "Guppy", "cannot keep a new thing secret", "asks for its newest card"
        ),
        _rank_choice_habit_entry(
            "Bubbles", "is always rising", "takes the next one up from its last ask"
        ),
        _rank_choice_habit_entry("Minnow", "keeps to the shallows", "asks for twos to fives first"),
        _rank_choice_habit_entry(
            "Pebble", "is always sinking", "takes the next one down from its last ask"
        ),
        _target_habit_entry("Sprat", "bears a grudge", "whoever last asked it"),
        _rank_choice_habit_entry(
            "Marlin", "makes great leaps", "takes the one furthest from its last ask"
        ),
        _rank_choice_habit_entry(
            "Coral", "grows towards the light", "asks for tens and above first"
        ),
        _rank_choice_habit_entry(
            "Finn", "leads from strength", "asks for the one it holds most of"
        ),
        _rank_choice_habit_entry(
            "Pearl", "likes to stay close", "takes the one nearest to a rival's last ask"
        ),
        _target_habit_entry("Sandy", "looks over its shoulder", "whoever plays before it"),
        _rank_choice_habit_entry(
            "Moray", "slips underneath you", "takes the next one down from a rival's last ask"
        ),
        _rank_choice_habit_entry(
            "Mako", "has to go one better", "takes the next one up from a rival's last ask"
        ),
        _rank_choice_habit_entry("Ray", "glides down the middle", "takes the one nearest to eight"),
        _rank_choice_habit_entry(
            "Snapper",
            "has moods that follow the score",
            "asks for the highest when ahead, and otherwise the lowest",
        ),
        _target_habit_entry("Tarpon", "follows the crowd", "whoever a rival asked last"),
        _rank_choice_habit_entry("Orca", "hunts the biggest prey", "asks for the highest"),
        _rank_choice_habit_entry(
            "Kraken",
            "surfaces far from the ships",
            "takes the one furthest from a rival's last ask",
        ),
        _rank_choice_habit_entry(
            "Triton", "carries three prongs, never two", "asks for odd numbers first"
        ),
        _rank_choice_habit_entry(
            "Siren", "sings from A to Z", "takes them in the order of their names, aces first"
        ),
        _target_habit_entry("Narwhal", "keeps pointing the same way", "whoever it asked last time"),
    ]
)

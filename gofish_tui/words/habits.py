"""Describes each bot character's habit: a hint at first, and in full once it is beaten."""

from collections.abc import Mapping
from typing import NamedTuple


class HabitWords(NamedTuple):
    hint: str
    told: str


def _ranks(name: str, hint: str, habit: str) -> tuple[str, HabitWords]:
    told = f"When several new ranks would do, {name} {habit}."
    return name, HabitWords(f"{name} {hint}.", told)


def _players(name: str, hint: str, whom: str) -> tuple[str, HabitWords]:
    told = f"When several players would do, {name} tries a new rank on {whom}."
    return name, HabitWords(f"{name} {hint}.", told)


HABIT_WORDS: Mapping[str, HabitWords] = dict(
    [
        _ranks("Puddle", "likes to start small", "asks for the lowest"),
        _ranks("Doodle", "loves a picture", "asks for jacks, queens and kings first"),
        _ranks("Jelly", "drifts to the edges", "takes the one furthest from eight"),
        _ranks("Button", "counts in twos", "asks for even numbers first"),
        _players("Waddle", "never walks far", "whoever plays next"),
        _ranks("Guppy", "cannot keep a new thing secret", "asks for its newest card"),
        _ranks("Bubbles", "is always rising", "takes the next one up from its last ask"),
        _ranks("Minnow", "keeps to the shallows", "asks for twos to fives first"),
        _ranks("Pebble", "is always sinking", "takes the next one down from its last ask"),
        _players("Sprat", "bears a grudge", "whoever last asked it"),
        _ranks("Marlin", "makes great leaps", "takes the one furthest from its last ask"),
        _ranks("Coral", "grows towards the light", "asks for tens and above first"),
        _ranks("Finn", "leads from strength", "asks for the one it holds most of"),
        _ranks("Pearl", "likes to stay close", "takes the one nearest to a rival's last ask"),
        _players("Sandy", "looks over its shoulder", "whoever plays before it"),
        _ranks("Moray", "slips underneath you", "takes the next one down from a rival's last ask"),
        _ranks("Mako", "has to go one better", "takes the next one up from a rival's last ask"),
        _ranks("Ray", "glides down the middle", "takes the one nearest to eight"),
        _ranks(
            "Snapper",
            "has moods that follow the score",
            "asks for the highest when ahead, and otherwise the lowest",
        ),
        _players("Tarpon", "follows the crowd", "whoever a rival asked last"),
        _ranks("Orca", "hunts the biggest prey", "asks for the highest"),
        _ranks(
            "Kraken",
            "surfaces far from the ships",
            "takes the one furthest from a rival's last ask",
        ),
        _ranks("Triton", "carries three prongs, never two", "asks for odd numbers first"),
        _ranks("Siren", "sings from A to Z", "takes them in the order of their names, aces first"),
        _players("Narwhal", "keeps pointing the same way", "whoever it asked last time"),
    ]
)

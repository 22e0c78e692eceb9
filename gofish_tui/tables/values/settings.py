"""What is remembered about a player."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gofish_tui.text import clean_name

from .errors import Damaged
from .faces import PORTRAITS
from .setup import DEFAULT_NAME, Setup

SPEEDS = ("instant", "fast", "normal", "slow")
THEMES = ("dark", "light", "high-contrast")

_ALLOWED = {"speed": SPEEDS, "theme": THEMES, "portrait": PORTRAITS, "puzzle_level": (1, 2, 3)}


class Settings(NamedTuple):
    name: str = DEFAULT_NAME
    portrait: str = PORTRAITS[0]
    #: Whether the player chose it, or has been offered the choice.
    face_chosen: bool = False
    speed: str = "normal"
    theme: str = "dark"
    four_colour: bool = False
    ascii: bool = False
    mouse: bool = True
    motion: bool = True
    #: Until the player has chosen, a browser's wish for less motion is followed.
    motion_chosen: bool = False
    bell: bool = False
    #: Whether the window's title, and a notification, tell of a turn among other people.
    alerts: bool = True
    #: Whether bots speak in their own voices.
    chatter: bool = True
    #: How many lines of guidance have been shown: the basics, then what is special to a game.
    lessons: int = 0
    deluxe_lessons: int = 0
    split_lessons: int = 0
    #: Whether a result has offered to take the player's name.
    name_offered: bool = False
    puzzle_level: int = 1
    #: Puzzles solved in a row at that level, or below zero, missed.
    puzzle_run: int = 0
    puzzles_solved: int = 0
    #: Solved in a row at any level, now and at best.
    puzzle_streak: int = 0
    best_puzzle_streak: int = 0
    #: The latest of the player's own deals that has been searched for a puzzle.
    puzzle_deal: int = 0
    #: Whether the last table opened in a lobby was listed there.
    public: bool = True
    #: The last set-up, and the last that was for one person.
    setup: Setup = Setup()
    quick: Setup = Setup()


def read_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The stored values that make sense. One bad value does not cost the others."""
    values = {
        key: stored[key]
        for key, default in Settings()._asdict().items()
        if type(stored.get(key)) is type(default)
    }
    for key, allowed in _ALLOWED.items():
        if values.get(key) not in allowed:
            values.pop(key, None)
    if "portrait" in values:
        values["face_chosen"] = True
    if "motion" in values:
        values["motion_chosen"] = True
    if name := clean_name(values.pop("name", "")):
        values["name"] = name
    for key in ("setup", "quick"):
        with suppress(Damaged):
            values[key] = Setup.from_json(stored.get(key)).to_remember()
    if "setup" in values and len(values["setup"].humans) == 1:
        values.setdefault("quick", values["setup"])
    return values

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

_ALLOWED_VALUES = {
    "speed": SPEEDS,
    "theme": THEMES,
    "portrait": PORTRAITS,
    "puzzle_level": (1, 2, 3),
}


class Settings(NamedTuple):
    name: str = DEFAULT_NAME
    portrait: str = PORTRAITS[0]
    #: Whether the player has chosen a portrait, or has been offered the choice.
    face_chosen: bool = False
    speed: str = "normal"
    theme: str = "dark"
    #: Whether each suit has a colour of its own.
    four_colour: bool = False
    ascii: bool = False
    mouse: bool = True
    #: Whether the screens are animated.
    motion: bool = True
    #: Whether the player has set ``motion``. Until then, a browser's reduced-motion setting
    #: applies.
    motion_chosen: bool = False
    bell: bool = False
    #: Whether to announce the player's turn in the window's title and by a notification, in games
    #: with other people.
    alerts: bool = True
    #: Whether the bot characters make remarks during play.
    chatter: bool = True
    #: ``lessons`` counts the tutorial tips shown for the basic rules. Each ``*_lessons`` field
    #: counts the tips shown for that game.
    lessons: int = 0
    deluxe_lessons: int = 0
    split_lessons: int = 0
    literature_lessons: int = 0
    #: Whether the result screen has asked for the player's name yet.
    name_offered: bool = False
    puzzle_level: int = 1
    #: How many puzzles in a row have been solved at ``puzzle_level``. A negative number counts
    #: failed puzzles in a row.
    puzzle_run: int = 0
    puzzles_solved: int = 0
    #: How many puzzles in a row have been solved, at any level.
    puzzle_streak: int = 0
    best_puzzle_streak: int = 0
    #: The id of the player's most recent deal to have been searched for a puzzle.
    puzzle_deal: int = 0
    #: Whether the player last chose to list their table in the lobby.
    public: bool = True
    #: The last set-up played.
    setup: Setup = Setup()
    #: The last set-up with only one person in it, which Quick game repeats.
    quick: Setup = Setup()
    #: How many quick games have been started. The count decides which bot character plays in the
    #: next one.
    quick_games: int = 0


def read_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Return the stored settings that are valid. A bad value is skipped, and the rest are kept."""
    values = {
        key: stored[key]
        for key, default in Settings()._asdict().items()
        if type(stored.get(key)) is type(default)
    }
    for key, allowed in _ALLOWED_VALUES.items():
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
            values[key] = Setup.from_json(stored.get(key)).for_settings()
    if "setup" in values and len(values["setup"].humans) == 1:
        values.setdefault("quick", values["setup"])
    return values

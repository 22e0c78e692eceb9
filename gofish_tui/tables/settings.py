"""What is remembered about a player."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from gofish_tui.text import clean_name

from .errors import Refused
from .setup import DEFAULT_NAME, Setup

SPEEDS = ("instant", "fast", "normal", "slow")
THEMES = ("dark", "light", "high-contrast")

#: What reading stored JSON of the wrong shape can raise.
MALFORMED = (Refused, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = DEFAULT_NAME
    speed: str = "normal"
    theme: str = "dark"
    four_colour: bool = False
    ascii: bool = False
    mouse: bool = True
    motion: bool = True
    bell: bool = False
    #: How many of the first game's lines of guidance have been shown.
    lessons: int = 0
    setup: Setup = field(default_factory=Setup)


def read_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The stored values that make sense. One bad value does not cost the others."""
    defaults = Settings()
    values = {
        item.name: stored[item.name]
        for item in fields(Settings)
        if type(stored.get(item.name)) is type(getattr(defaults, item.name))
    }
    for key, allowed in (("speed", SPEEDS), ("theme", THEMES)):
        if values.get(key) not in allowed:
            values.pop(key, None)
    if name := clean_name(values.pop("name", "")):
        values["name"] = name
    with suppress(*MALFORMED):
        values["setup"] = Setup.from_json(stored["setup"])
    return values

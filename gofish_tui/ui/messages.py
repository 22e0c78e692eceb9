"""What screens tell the app, which alone knows the way from one to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from textual.message import Message

from gofish_tui.engine import Rules
from gofish_tui.tables.values.link import Link
from gofish_tui.tables.values.presets import Preset
from gofish_tui.tables.values.setup import Deck

from .scene import Scene

Record: TypeAlias = Mapping[str, Any]


@dataclass(eq=False, repr=False)
class Seated(Message):
    link: Link


@dataclass(eq=False, repr=False)
class LeftTable(Message):
    link: Link
    reason: str = ""


@dataclass(eq=False, repr=False)
class TableCalls(Message):
    """It needs the player, who is on another screen."""

    link: Link


@dataclass(eq=False, repr=False)
class TableSpoke(Message):
    notice: str


@dataclass(eq=False, repr=False)
class HelpWanted(Message):
    rules: Rules
    target: int | None = None
    deck: Deck = "standard"


@dataclass(eq=False, repr=False)
class ScoresWanted(Message):
    scene: Scene | None = None


@dataclass(eq=False, repr=False)
class ReplayWanted(Message):
    record: Record
    seat: int | None
    #: Where in the history to begin, and what to say there.
    moment: tuple[int, str] | None = None
    #: Whether it starts by itself.
    plays: bool = False


@dataclass(eq=False, repr=False)
class PracticeWanted(Message):
    """To play on from that seat, after so many of the record's moves."""

    record: Record
    moves: int
    seat: int


class TodayWanted(Message):
    pass


@dataclass(eq=False, repr=False)
class ReviewWanted(Message):
    record: Record
    seats: Sequence[int]


@dataclass(eq=False, repr=False)
class ChangeOfGameWanted(Message):
    link: Link


class SettingsWanted(Message):
    pass


class SettingsChanged(Message):
    pass


@dataclass(eq=False, repr=False)
class HostingWanted(Message):
    #: None is the game that was hosted last.
    preset: Preset | None


class WentBack(Message):
    """From a screen that may have been the first, with nothing beneath it."""


class PuzzleWanted(Message):
    pass

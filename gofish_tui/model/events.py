"""What a table model tells its front end. Freezing these would add 4 ms to each start."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.tables.values.link import Update

# As soon as the table has changed


@dataclass
class Updated:
    """Comes first for every change. ``last`` is None on arrival."""

    last: Update | None
    update: Update


@dataclass
class DealBegan:
    pass


@dataclass
class Hurried:
    """The player's own clock is about to run out."""


@dataclass
class Announced:
    """Word from the table, to everyone at it."""

    text: str


@dataclass
class Advised:
    """Word to this player alone."""

    text: str


@dataclass
class Charged:
    """What the help that has just been given costs."""

    text: str


@dataclass
class Closed:
    reason: str


# Once the front end has shown the moves that led to it


@dataclass
class TurnCame:
    #: Whether the player's own last move earned it.
    again: bool


@dataclass
class TurnWent:
    """To someone at another keyboard."""

    seat: int


@dataclass
class CoverLowered:
    """The keyboard must go to this seat's player, and no hand is shown until it has."""

    seat: int


@dataclass
class CoverLifted:
    pass


@dataclass
class DealEnded:
    #: Whether anyone at this keyboard is among the winners.
    won: bool


TableEvent: TypeAlias = (
    Updated | DealBegan | Hurried | Announced | Advised | Charged | Closed
    | TurnCame | TurnWent | CoverLowered | CoverLifted | DealEnded
)  # fmt: skip

"""What a table model tells its front end."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.tables.values.link import Update

# As soon as the table has changed


@dataclass(frozen=True)
class Updated:
    """Comes first for every change. ``last`` is None on arrival."""

    last: Update | None
    update: Update


@dataclass(frozen=True)
class DealBegan:
    pass


@dataclass(frozen=True)
class Hurried:
    """The player's own clock is about to run out."""


@dataclass(frozen=True)
class Announced:
    """Word from the table, to everyone at it."""

    text: str


@dataclass(frozen=True)
class Advised:
    """Word to this player alone."""

    text: str


@dataclass(frozen=True)
class Charged:
    """What the help that has just been given costs."""

    text: str


@dataclass(frozen=True)
class Closed:
    reason: str


@dataclass(frozen=True)
class GameChanged:
    """The table is now for a game that needs another model."""


# When something of the player's own has changed


@dataclass(frozen=True)
class PickChanged:
    pass


@dataclass(frozen=True)
class MemoryToggled:
    pass


@dataclass(frozen=True)
class SummaryRead:
    pass


# Once the front end has shown the moves that led to it


@dataclass(frozen=True)
class TurnCame:
    #: Whether the player's own last move earned it.
    again: bool


@dataclass(frozen=True)
class TurnWent:
    """To someone at another keyboard."""

    seat: int


@dataclass(frozen=True)
class CoverLowered:
    """The keyboard must go to this seat's player, and no hand is shown until it has."""

    seat: int


@dataclass(frozen=True)
class CoverLifted:
    pass


@dataclass(frozen=True)
class DealEnded:
    #: Whether anyone at this keyboard is among the winners.
    won: bool


TableEvent: TypeAlias = (
    Updated | DealBegan | Hurried | Announced | Advised | Charged | Closed | GameChanged
    | PickChanged | MemoryToggled | SummaryRead
    | TurnCame | TurnWent | CoverLowered | CoverLifted | DealEnded
)  # fmt: skip

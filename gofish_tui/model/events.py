"""The events that a table model sends to its front end."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.tables.values.link import Update

# Events sent as soon as the table has changed


@dataclass(frozen=True)
class Updated:
    """The table has changed. This precedes the change's other events. ``last`` is None at first."""

    last: Update | None
    update: Update


@dataclass(frozen=True)
class DealBegan:
    pass


@dataclass(frozen=True)
class ClockRanLow:
    """The player's own clock is about to run out."""


@dataclass(frozen=True)
class Announced:
    """The table has a message for everyone at it."""

    text: str


@dataclass(frozen=True)
class Advised:
    """There is a message for this player alone."""

    text: str


@dataclass(frozen=True)
class HelpTaken:
    """The player has taken help, and ``text`` says what that costs, such as the rating."""

    text: str


@dataclass(frozen=True)
class Closed:
    reason: str


@dataclass(frozen=True)
class GameChanged:
    """The table is now for a game that needs another model."""


# Events sent when the player's own state has changed


@dataclass(frozen=True)
class PickChanged:
    pass


@dataclass(frozen=True)
class MemoryToggled:
    pass


@dataclass(frozen=True)
class SummaryRead:
    pass


# Events sent once the front end has shown the moves that led to them


@dataclass(frozen=True)
class OwnTurnBegan:
    #: Whether the player is going again, after their own last move.
    again: bool


@dataclass(frozen=True)
class OtherTurnBegan:
    """The turn has passed to a seat that is not played from this keyboard."""

    seat: int


@dataclass(frozen=True)
class CoverLowered:
    """Every hand is now hidden, until the shared keyboard has been passed to this seat."""

    seat: int


@dataclass(frozen=True)
class CoverLifted:
    pass


@dataclass(frozen=True)
class DealEnded:
    #: Whether anyone at this keyboard is among the winners.
    won: bool


TableEvent: TypeAlias = (
    Updated | DealBegan | ClockRanLow | Announced | Advised | HelpTaken | Closed | GameChanged
    | PickChanged | MemoryToggled | SummaryRead
    | OwnTurnBegan | OtherTurnBegan | CoverLowered | CoverLifted | DealEnded
)  # fmt: skip

"""The events that a table model sends to its front end."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.tables.values.link import Update

# Events sent as soon as the table has changed


@dataclass
class TableUpdated:
    """The table has changed.

    This is sent before any other event about the same change. ``last`` is the previous update, or
    None if this is the first.
    """

    last: Update | None
    update: Update


@dataclass
class DealBegan:
    pass


@dataclass
class ClockRanLow:
    """The player's own clock is about to run out."""


@dataclass
class TableNoticeGiven:
    """The table has a message for everyone at it."""

    text: str


@dataclass
class PrivateNoticeGiven:
    """There is a message for this player alone."""

    text: str


@dataclass
class HelpTaken:
    """The player has used a hint, the memory panel or an undo.

    ``text`` explains the cost, such as the deal becoming unrated.
    """

    text: str


@dataclass
class TableClosed:
    reason: str


@dataclass
class GameChanged:
    """The table has switched between Go Fish and Literature, so it needs a new model."""


# Events sent when the player's own state has changed


@dataclass
class PickChanged:
    pass


@dataclass
class MemoryToggled:
    pass


@dataclass
class SummaryLoaded:
    pass


# Events sent once the front end has shown the moves that led to them


@dataclass
class OwnTurnBegan:
    #: Whether the player also made the previous move.
    again: bool


@dataclass
class OtherTurnBegan:
    """The turn has passed to a seat that is not played from this keyboard."""

    seat: int


@dataclass
class HandoverBegan:
    """Every hand is now hidden, until the shared keyboard has been passed to this seat."""

    seat: int


@dataclass
class HandoverEnded:
    pass


@dataclass
class DealEnded:
    #: Whether anyone at this keyboard is among the winners.
    won: bool


TableEvent: TypeAlias = (
    TableUpdated | DealBegan | ClockRanLow | TableNoticeGiven | PrivateNoticeGiven | HelpTaken
    | TableClosed | GameChanged
    | PickChanged | MemoryToggled | SummaryLoaded
    | OwnTurnBegan | OtherTurnBegan | HandoverBegan | HandoverEnded | DealEnded
)  # fmt: skip

"""What a table model tells its front end. As tuples, they are told apart by class, not ``==``."""

from typing import NamedTuple, TypeAlias

from gofish_tui.tables.values.link import Update

# As soon as the table has changed


class Updated(NamedTuple):
    """Comes first for every change. ``last`` is None on arrival."""

    last: Update | None
    update: Update


class DealBegan(NamedTuple):
    pass


class Hurried(NamedTuple):
    """The player's own clock is about to run out."""


class Announced(NamedTuple):
    """Word from the table, to everyone at it."""

    text: str


class Advised(NamedTuple):
    """Word to this player alone."""

    text: str


class Charged(NamedTuple):
    """What the help that has just been given costs."""

    text: str


class Closed(NamedTuple):
    reason: str


# Once the front end has shown the moves that led to it


class TurnCame(NamedTuple):
    #: Whether the player's own last move earned it.
    again: bool


class TurnWent(NamedTuple):
    """To someone at another keyboard."""

    seat: int


class CoverLowered(NamedTuple):
    """The keyboard must go to this seat's player, and no hand is shown until it has."""

    seat: int


class CoverLifted(NamedTuple):
    pass


class DealEnded(NamedTuple):
    #: Whether anyone at this keyboard is among the winners.
    won: bool


TableEvent: TypeAlias = (
    Updated | DealBegan | Hurried | Announced | Advised | Charged | Closed
    | TurnCame | TurnWent | CoverLowered | CoverLifted | DealEnded
)  # fmt: skip

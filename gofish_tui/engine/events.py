"""The public events of a deal of Go Fish. No event holds a card that is not face up."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gofish_tui.cardplay.cards import Card, Rank


@dataclass(frozen=True)
class Dealt:
    """The hands were dealt, with ``each`` cards for every player."""

    dealer: int
    each: int


@dataclass(frozen=True)
class TurnBegan:
    """It has become this seat's turn."""

    seat: int


@dataclass(frozen=True)
class Asked:
    """A seat asked the target for a rank."""

    seat: int
    target: int
    rank: Rank
    #: How many cards were handed over. 0 is a miss.
    got: int


@dataclass(frozen=True)
class Drew:
    """Cards were taken from the stock, face down."""

    seat: int
    count: int
    reason: Literal["miss", "choice", "refill"]


@dataclass(frozen=True)
class Showed:
    """The card just drawn was the rank asked for, and is shown to earn another ask."""

    seat: int
    card: Card


@dataclass(frozen=True)
class Booked:
    """A book was laid. Its ``points`` include any bonus."""

    seat: int
    rank: Rank
    cards: tuple[Card, ...]
    points: int
    bonus: Literal["joker", "repeat"] | None


@dataclass(frozen=True)
class EarnedAnotherAsk:
    """This seat has earned another ask."""

    seat: int


@dataclass(frozen=True)
class PassedOver:
    """This seat's turn was skipped, or ended without a move."""

    seat: int
    reason: Literal["no cards", "dead cards", "nobody to ask", "refilled"]


@dataclass(frozen=True)
class Ended:
    """The deal is over. A win may be shared."""

    winners: tuple[int, ...]


Event: TypeAlias = (
    Dealt | TurnBegan | Asked | Drew | Showed | Booked | EarnedAnotherAsk | PassedOver | Ended
)


def is_decision(event: Event) -> bool:
    """Return whether this event is the start of a move that a player chose."""
    return isinstance(event, Asked) or (isinstance(event, Drew) and event.reason == "choice")

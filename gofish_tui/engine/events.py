"""What the whole table sees happen. No event holds a card that is not face up."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .cards import Card, Rank


@dataclass(frozen=True, slots=True)
class Dealt:
    dealer: int
    each: int


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: int


@dataclass(frozen=True, slots=True)
class Asked:
    seat: int
    target: int
    rank: Rank
    got: int


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    count: int
    reason: Literal["miss", "choice", "refill"]


@dataclass(frozen=True, slots=True)
class Showed:
    """The card just drawn was the rank asked for, and is shown to earn another ask."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Booked:
    seat: int
    rank: Rank
    cards: tuple[Card, ...]
    points: int
    bonus: Literal["joker", "repeat"] | None


@dataclass(frozen=True, slots=True)
class WentOn:
    seat: int


@dataclass(frozen=True, slots=True)
class PassedOver:
    seat: int
    reason: Literal["no cards", "dead cards", "nobody to ask", "refilled"]


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[int, ...]


Event: TypeAlias = Dealt | TurnBegan | Asked | Drew | Showed | Booked | WentOn | PassedOver | Ended


def is_decision(event: Event) -> bool:
    """Whether a player's move begins with this event."""
    return isinstance(event, Asked) or (isinstance(event, Drew) and event.reason == "choice")

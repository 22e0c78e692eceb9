"""The public events of a deal of Literature. No event reveals where a hidden card is."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.cardplay.cards import Card

from .sets import CardSet
from .teams import left_of, team_of


@dataclass(frozen=True, slots=True)
class Dealt:
    """The hands were dealt, ``each`` cards to a player. The seat left of the dealer starts."""

    dealer: int
    each: int


@dataclass(frozen=True, slots=True)
class Asked:
    """A seat asked for a card. A hit takes the card, and a miss gives the target the turn."""

    seat: int
    target: int
    card: Card
    hit: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    """A set was claimed.

    For each card, ``named`` has the claimed seat and ``holders`` the true one.
    """

    seat: int
    card_set: CardSet
    named: tuple[int, ...]
    holders: tuple[int, ...]

    @property
    def right(self) -> bool:
        return self.named == self.holders

    @property
    def won_by(self) -> tuple[int, ...]:
        """The seats of the team that won the set."""
        return team_of(self.seat if self.right else left_of(self.seat))


@dataclass(frozen=True, slots=True)
class Passed:
    """A seat whose claim emptied its hand passed the turn, to a teammate if any has cards."""

    seat: int
    target: int
    forced: bool


@dataclass(frozen=True, slots=True)
class Ended:
    """The deal is over, and these three seats have won."""

    winners: tuple[int, ...]


Event: TypeAlias = Dealt | Asked | Claimed | Passed | Ended


def is_decision(event: Event) -> bool:
    """Return whether this event is the start of a move that a player chose."""
    return isinstance(event, (Asked, Claimed)) or (isinstance(event, Passed) and not event.forced)

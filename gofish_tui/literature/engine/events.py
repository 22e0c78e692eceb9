"""The public events of a deal of Literature. No event reveals where a hidden card is."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.cardplay.cards import Card

from .sets import CardSet
from .teams import left_of, team_of


@dataclass(frozen=True, slots=True)
class Dealt:
    """The hands were dealt.

    The seat left of the dealer starts. ``each`` is the number of cards in every hand.
    """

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
    """A player claimed a set.

    For each card, ``named`` has the seat that the player said held it, and ``holders`` has the seat
    that did.
    """

    seat: int
    card_set: CardSet
    named: tuple[int, ...]
    holders: tuple[int, ...]

    @property
    def is_correct(self) -> bool:
        return self.named == self.holders

    @property
    def won_by(self) -> tuple[int, ...]:
        """The seats of the team that won the set."""
        return team_of(self.seat if self.is_correct else left_of(self.seat))


@dataclass(frozen=True, slots=True)
class Passed:
    """A player gave away the turn after a claim emptied their hand.

    It goes to a teammate, if one has cards.
    """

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

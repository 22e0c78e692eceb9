"""What the whole table sees happen. No event tells where a hidden card is."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.cardplay.cards import Card

from .sets import CardSet
from .teams import left_of, team_of


@dataclass(frozen=True, slots=True)
class Dealt:
    """``each`` is how many cards each player was given. The seat left of the dealer starts."""

    dealer: int
    each: int


@dataclass(frozen=True, slots=True)
class Asked:
    """After a hit the card is the asker's. After a miss the turn is the target's."""

    seat: int
    target: int
    card: Card
    hit: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    """A set left play. For each of its cards: the seat ``named``, and the one that held it."""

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
    """A claimer with no cards gave up the turn: to an opponent only if the team has none."""

    seat: int
    target: int
    forced: bool


@dataclass(frozen=True, slots=True)
class Ended:
    """The deal is over, and these three seats have won."""

    winners: tuple[int, ...]


Event: TypeAlias = Dealt | Asked | Claimed | Passed | Ended


def is_decision(event: Event) -> bool:
    """Whether a player's move begins with this event."""
    return isinstance(event, (Asked, Claimed)) or (isinstance(event, Passed) and not event.forced)

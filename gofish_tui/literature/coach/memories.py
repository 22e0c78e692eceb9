"""What can be known of every card, for the memory panel."""

from dataclasses import dataclass

from gofish_tui.literature.deduction import deduce
from gofish_tui.literature.deduction.masks import SEATS_IN_MASK
from gofish_tui.literature.engine import Card, CardSet, View, cards_of


@dataclass(frozen=True, slots=True)
class CardMemory:
    card: Card
    #: The seats that could hold the card, lowest first.
    seats: tuple[int, ...]

    @property
    def holder(self) -> int | None:
        return self.seats[0] if len(self.seats) == 1 else None


@dataclass(frozen=True, slots=True)
class SetMemory:
    card_set: CardSet
    #: The set's cards, in the order of ``cards_of``.
    cards: tuple[CardMemory, ...]
    #: The seats whose asks show that they hold at least one of the cards with no known holder.
    askers: tuple[int, ...]


def memory(view: View) -> tuple[SetMemory, ...]:
    """Return what the seat can know of each set in play. A watcher gets what everyone knows."""
    if not view.history:
        return ()
    knowledge = deduce(view)
    return tuple(
        SetMemory(
            card_set=card_set,
            cards=tuple(
                CardMemory(card, knowledge.possible_holders(card)) for card in cards_of(card_set)
            ),
            askers=SEATS_IN_MASK[knowledge.implied[card_set]],
        )
        for card_set in view.sets_in_play
    )

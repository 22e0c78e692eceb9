"""Works out where each card could be, for the memory panel."""

from dataclasses import dataclass

from gofish_tui.literature.deduction import deduce
from gofish_tui.literature.deduction.masks import SEATS_IN_MASK
from gofish_tui.literature.engine import Card, CardSet, View, cards_of


@dataclass(frozen=True, slots=True)
class RememberedCard:
    card: Card
    #: The seats that could hold the card, lowest first.
    seats: tuple[int, ...]

    @property
    def holder(self) -> int | None:
        return self.seats[0] if len(self.seats) == 1 else None


@dataclass(frozen=True, slots=True)
class RememberedSet:
    card_set: CardSet
    #: The set's cards, in the order of ``cards_of``.
    cards: tuple[RememberedCard, ...]
    #: The seats whose asks show that they hold at least one of the cards with no known holder.
    askers: tuple[int, ...]


def memory(view: View) -> tuple[RememberedSet, ...]:
    """Return what the seat can know about each unclaimed set.

    A watcher gets what everyone knows.
    """
    if not view.history:
        return ()
    knowledge = deduce(view)
    return tuple(
        RememberedSet(
            card_set=card_set,
            cards=tuple(
                RememberedCard(card, knowledge.possible_holders(card))
                for card in cards_of(card_set)
            ),
            askers=SEATS_IN_MASK[knowledge.implied_holders_by_set[card_set]],
        )
        for card_set in view.sets_in_play
    )

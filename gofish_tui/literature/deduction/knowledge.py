"""Works out everything that one seat can prove about where the cards are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gofish_tui.literature.engine import (
    Ask,
    Asked,
    Card,
    CardSet,
    View,
    cards_of,
    opponents_of,
    set_of,
)

from .evidence import Evidence, read_asks
from .masks import EVERYONE, SEATS_IN_MASK, SeatMask, mask_of
from .matching import narrow_by_hand_sizes


@dataclass(frozen=True, slots=True, kw_only=True)
class Knowledge:
    """Where each card can be. A seat is listed for a card only if that fits all the evidence."""

    view: View
    #: The asks that were taken into account, and what they showed to everyone.
    asks: Sequence[Asked]
    evidence: Evidence
    #: For each card in play, the seats that may hold it.
    possible_holder_masks: Mapping[Card, SeatMask]
    #: The entries of ``possible_holder_masks`` for the cards whose holder is not known.
    holders_by_unknown_card: Mapping[Card, SeatMask]
    #: For each set, the seats that must hold one of its unknown cards.
    implied_holders_by_set: Mapping[CardSet, SeatMask]
    #: How many of the unknown cards each seat holds.
    unknown_counts: Sequence[int]

    def holder(self, card: Card) -> int | None:
        """Return the seat that must hold the card, or None if several could."""
        seats = SEATS_IN_MASK[self.possible_holder_masks[card]]
        return seats[0] if len(seats) == 1 else None

    def possible_holders(self, card: Card) -> tuple[int, ...]:
        return SEATS_IN_MASK[self.possible_holder_masks[card]]

    def must_hold_one(self, seat: int, card_set: CardSet) -> bool:
        """Return whether a known card or an ask shows that the seat has a card of this set."""
        mask = 1 << seat
        known = map(self.possible_holder_masks.get, cards_of(card_set))
        return bool(self.implied_holders_by_set[card_set] & mask) or mask in known

    def possible_asks(self) -> list[Ask]:
        """Return the legal asks that could hit, given what this seat knows."""
        targets = self.view.askable_seats
        return [
            Ask(target, card)
            for card in self.view.askable_cards
            for target in targets
            if self.possible_holder_masks[card] >> target & 1
        ]

    def sure_asks(self) -> list[Ask]:
        """Return the legal asks that must hit."""
        targets = {1 << target: target for target in self.view.askable_seats}
        return [
            Ask(targets[self.possible_holder_masks[card]], card)
            for card in self.view.askable_cards
            if self.possible_holder_masks[card] in targets
        ]

    def cards_takeable_by(self, seat: int) -> list[Card]:
        """Return the cards that the seat is sure to be able to take from its opponents."""
        opponents = [1 << opponent for opponent in opponents_of(seat)]
        return [
            card
            for card_set in self.implied_holders_by_set
            if self.must_hold_one(seat, card_set)
            for card in cards_of(card_set)
            if self.possible_holder_masks[card] in opponents
        ]

    def team_owns(self, card_set: CardSet) -> bool:
        """Return whether this seat's team is sure to hold all six cards of the set."""
        assert self.view.seat is not None
        opponents = mask_of(opponents_of(self.view.seat))
        return not any(self.possible_holder_masks[card] & opponents for card in cards_of(card_set))

    def supposing(self, card: Card, seat: int) -> "Knowledge":
        """Return what would be known if ``seat`` held ``card``.

        Raises ValueError if the seat cannot hold it.
        """
        if seat not in self.possible_holders(card):
            raise ValueError(f"seat {seat} cannot hold {card}")
        return _build_knowledge(
            self.view, self.asks, self.evidence, {**self.possible_holder_masks, card: 1 << seat}
        )


def deduce(view: View, remembered: Sequence[Asked] | None = None) -> Knowledge:
    """Deduce where the cards can be, from every ask or only from those in ``remembered``.

    For each unclaimed set, ``remembered`` must hold the latest asks with no gaps, so that
    forgetting never leaves a false fact. It may also begin with this seat's own earlier misses, for
    cards that have not moved since.
    """
    if not view.history:
        raise ValueError("the cards have not been dealt")
    asks = asks_in_play(view) if remembered is None else remembered
    evidence = read_asks(asks, view.sets_in_play)
    own = 0 if view.seat is None else 1 << view.seat
    possible = {card: seats & ~own for card, seats in evidence.possible_holders.items()}
    possible.update(dict.fromkeys(view.hand, own))
    return _build_knowledge(view, asks, evidence, possible)


def asks_in_play(view: View) -> list[Asked]:
    """Return the asks for sets that have not been claimed, since only those are informative."""
    cards = {card for card_set in view.sets_in_play for card in cards_of(card_set)}
    return [event for event in view.history if isinstance(event, Asked) and event.card in cards]


def _build_knowledge(
    view: View, asks: Sequence[Asked], evidence: Evidence, possible: dict[Card, SeatMask]
) -> Knowledge:
    unknown_counts = list(view.hand_sizes)
    others = EVERYONE if view.seat is None else EVERYONE & ~(1 << view.seat)
    implied = {card_set: seats & others for card_set, seats in evidence.must_hold_by_set.items()}

    def set_aside_known(cards: Mapping[Card, SeatMask]) -> dict[Card, SeatMask]:
        unknown = {}
        for card, mask in cards.items():
            seats = SEATS_IN_MASK[mask]
            if len(seats) == 1:
                unknown_counts[seats[0]] -= 1
                if card not in evidence.known_holders:
                    implied[set_of(card)] &= ~mask
            else:
                unknown[card] = mask
        return unknown

    narrowed = narrow_by_hand_sizes(set_aside_known(possible), implied, unknown_counts)
    if narrowed is None:
        raise ValueError("no deal fits this view")
    possible.update(narrowed)
    unknown = set_aside_known(narrowed)
    return Knowledge(
        view=view,
        asks=asks,
        evidence=evidence,
        possible_holder_masks=possible,
        holders_by_unknown_card=unknown,
        implied_holders_by_set=implied,
        unknown_counts=unknown_counts,
    )

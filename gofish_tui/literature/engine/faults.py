"""The reasons a move can be refused."""

from collections.abc import Container, Sequence
from enum import Enum

from gofish_tui.cardplay.cards import Card

from .moves import Ask, Claim, Move, Pass, seats_named
from .sets import CardSet, cards_of, set_of
from .teams import SEATS, team_of


class Fault(Enum):
    OVER = "the deal is over"
    NO_SUCH_SEAT = "there is no such seat"
    MUST_PASS = "seat {seat} has no cards, so it must pass"
    CANNOT_PASS = "seat {seat} has cards, so it cannot pass"
    SET_GONE = "that set has been claimed"
    SELF = "seat {seat} cannot ask itself"
    ASKED_TEAMMATE = "seat {seat} cannot ask a teammate"
    NAMED_OPPONENT = "seat {seat} can name only its own team"
    CARD_HELD = "seat {seat} holds that card"
    SET_NOT_HELD = "seat {seat} holds no card of that set"
    EMPTY_HAND = "{named} has no cards"

    def explain(self, seat: int | None, move: Move) -> str:
        named = "a seat that it names" if isinstance(move, Claim) else f"seat {move.target}"
        return self.value.format(seat=seat, named=named)


def find_fault(
    move: Move,
    *,
    seat: int | None,
    hand: Container[Card],
    hand_sizes: Sequence[int],
    sets_in_play: Container[CardSet],
) -> Fault | None:
    if seat is None:
        return Fault.OVER
    named = seats_named(move)
    if any(other not in SEATS for other in named):
        return Fault.NO_SUCH_SEAT
    if isinstance(move, Pass):
        if hand_sizes[seat]:
            return Fault.CANNOT_PASS
    elif not hand_sizes[seat]:
        return Fault.MUST_PASS
    if isinstance(move, Ask):
        if fault := _ask_fault(move, seat, hand, sets_in_play):
            return fault
    elif isinstance(move, Claim) and move.card_set not in sets_in_play:
        return Fault.SET_GONE
    elif any(other not in team_of(seat) for other in named):
        return Fault.NAMED_OPPONENT
    return None if all(hand_sizes[other] for other in named) else Fault.EMPTY_HAND


def _ask_fault(
    ask: Ask, seat: int, hand: Container[Card], sets_in_play: Container[CardSet]
) -> Fault | None:
    card_set = set_of(ask.card)
    if ask.target == seat:
        return Fault.SELF
    if ask.target in team_of(seat):
        return Fault.ASKED_TEAMMATE
    if card_set not in sets_in_play:
        return Fault.SET_GONE
    if ask.card in hand:
        return Fault.CARD_HELD
    return None if any(card in hand for card in cards_of(card_set)) else Fault.SET_NOT_HELD

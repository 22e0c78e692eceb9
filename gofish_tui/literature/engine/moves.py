"""The three kinds of move (Ask, Claim and Pass), and how each is written in a record."""

from dataclasses import dataclass
from typing import TypeAlias

from gofish_tui.cardplay.cards import Card, read_card
from gofish_tui.cardplay.errors import IllegalMove, quoted

from .sets import SET_SIZE, SETS, CardSet, is_card


@dataclass(frozen=True, slots=True)
class Ask:
    target: int
    card: Card

    def __str__(self) -> str:
        return f"{self.target}:{self.card}"


@dataclass(frozen=True, slots=True)
class Claim:
    """A claim of a set. ``holders`` names a seat for each card of ``cards_of(card_set)``."""

    card_set: CardSet
    holders: tuple[int, ...]

    def __str__(self) -> str:
        return f"claim:{self.card_set}:{''.join(map(str, self.holders))}"


@dataclass(frozen=True, slots=True)
class Pass:
    target: int

    def __str__(self) -> str:
        return f"pass:{self.target}"


Move: TypeAlias = Ask | Claim | Pass


def read_move(text: object) -> Move:
    """Read ``1:KS``, ``claim:2S:022400`` or ``pass:2``, in either letter case."""
    if isinstance(text, str) and text.isascii():
        match [part.strip() for part in text.lower().split(":")]:
            case ["claim", first_card, seats]:
                return _read_claim(first_card, seats)
            case ["pass", seat] if _is_seat_number(seat):
                return Pass(int(seat))
            case [seat, name] if _is_seat_number(seat) and (card := read_card(name)):
                return Ask(int(seat), card)
    raise IllegalMove(f"{quoted(text)} is not a move: write 1:KS, claim:2S:022400 or pass:2")


def check_well_formed(move: Move) -> None:
    """Raise IllegalMove for a move that could not be written in a record and read back."""
    if isinstance(move, Ask) and not is_card(move.card):
        raise IllegalMove(f"{quoted(move.card)} is not a card")
    if isinstance(move, Claim):
        if move.card_set not in SETS:
            raise _not_a_set_error(move.card_set)
        if not isinstance(move.holders, tuple) or len(move.holders) != SET_SIZE:
            raise _not_six_seats_error(move.holders)
    for seat in seats_named(move):
        if type(seat) is not int:
            raise IllegalMove(f"{quoted(seat)} is not a seat")


def seats_named(move: Move) -> tuple[int, ...]:
    return move.holders if isinstance(move, Claim) else (move.target,)


def _is_seat_number(text: str) -> bool:
    return text.isdigit() and len(text) < 4


def _read_claim(first_card: str, seats: str) -> Claim:
    card_set = read_card(first_card)
    if card_set is None or card_set not in SETS:
        raise _not_a_set_error(card_set or first_card)
    if len(seats) != SET_SIZE or not seats.isdigit():
        raise _not_six_seats_error(seats)
    return Claim(card_set, tuple(map(int, seats)))


def _not_a_set_error(name: object) -> IllegalMove:
    return IllegalMove(f"{quoted(name)} is not a set: write its first card, as in 2S, 9S or 8C")


def _not_six_seats_error(seats: object) -> IllegalMove:
    return IllegalMove(f"a claim names six seats, not {quoted(seats)}")

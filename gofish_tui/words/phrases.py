"""Names, numbers and cards, as a sentence needs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gofish_tui.engine import (
    JOKER,
    Ask,
    Card,
    Fault,
    Move,
    Rank,
    Rules,
    View,
    plural,
    rank_label,
    rank_name,
)
from gofish_tui.text import clean_name

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "R": "☼", "B": "☼"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BOOK_NAMES = {2: "pair", 3: "triple", 4: "book"}


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def with_commas(text: str) -> str:
    """For plain output, where the dots between a title's parts would be read aloud."""
    return text.replace(" ·", ",")


def book_name(rules: Rules) -> str:
    return _BOOK_NAMES[rules.book_size]


def card_label(card: Card) -> str:
    return "a joker" if card[0] == JOKER else rank_label(card[0]) + SUIT_SIGNS[card[1]]


def card_name(card: Card) -> str:
    return "a joker" if card[0] == JOKER else f"the {rank_name(card[0])} of {_SUIT_NAMES[card[1]]}"


@lru_cache(maxsize=512)
def shown_names(players: tuple[str, ...]) -> tuple[str, ...]:
    """A record from elsewhere can hold any names at all."""
    return tuple(clean_name(name) or f"Seat {seat}" for seat, name in enumerate(players))


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks of the seats to one of them, who is "you"."""

    names: tuple[str, ...]
    you: int | None
    #: Says "the king of hearts" where a screen would print its sign.
    spoken: bool = False

    def subject(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def object(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def does(self, seat: int, you_form: str, other_form: str = "") -> str:
        verb = you_form if seat == self.you else other_form or you_form + "s"
        return f"{self.subject(seat)} {verb}"

    def card(self, card: Card) -> str:
        return card_name(card) if self.spoken else card_label(card)

    def winners(self, seats: Sequence[int], prize: str = "") -> str:
        if len(seats) == 1:
            return f"{self.does(seats[0], 'win')} {prize}".strip() + "!"
        you_first = sorted(seats, key=lambda seat: seat != self.you)
        return f"{listed([self.subject(seat) for seat in you_first])} share the win!"

    def move(self, move: Move) -> str:
        if isinstance(move, Ask):
            return f"ask {self.object(move.target)} for {plural(move.rank)}"
        return "draw a card"

    def rank_refusal(self, view: View, rank: Rank) -> str:
        """Why nobody at all can be asked for this rank, if so."""
        trial = Ask(view.opponents[0], rank)
        fault = view.fault(trial)
        return self.refusal(fault, trial) if fault in (Fault.NOT_HELD, Fault.DEAD_RANK) else ""

    def refusal(self, fault: Fault, move: Move) -> str:
        if fault is Fault.NO_STOCK:
            return "The pond is empty, so you must ask"
        if fault is Fault.NO_CHOICE_OF_DRAW:
            return "In this game you draw only after a miss"
        if isinstance(move, Ask):
            match fault:
                case Fault.NOT_HELD:
                    return f"You hold no {plural(move.rank)}"
                case Fault.DEAD_RANK:
                    return f"The {plural(move.rank)} are laid, so yours is a dead card"
                case Fault.EMPTY_HAND:
                    return f"{self.subject(move.target)} has no cards"
                case Fault.SELF:
                    return "You cannot ask yourself"
        return fault.explain(self.you, move).capitalize()

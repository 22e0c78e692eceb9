"""Names, numbers and cards, as a sentence needs them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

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
from gofish_tui.tables.values.setup import Deck
from gofish_tui.text import clean_name

from .creatures import CREATURES

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "R": "", "B": ""}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BOOK_NAMES = {2: "pair", 3: "triple", 4: "book"}


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(share: float) -> str:
    """With its article: "a 70%", "an 87%"."""
    whole = round(share * 100)
    return f"{'an' if whole in (8, 11, 18) or 80 <= whole < 90 else 'a'} {whole}%"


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


class Voice(NamedTuple):
    """Speaks of the seats to one of them, who is "you"."""

    names: tuple[str, ...]
    you: int | None
    #: Says "the king of hearts" where a screen would print its sign.
    spoken: bool = False
    deck: Deck = "standard"

    def subject(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def object(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def does(self, seat: int, you_form: str, other_form: str = "") -> str:
        verb = you_form if seat == self.you else other_form or you_form + "s"
        return f"{self.subject(seat)} {verb}"

    def label(self, rank: Rank) -> str:
        """As short as can be."""
        return CREATURES[rank].name if self.deck == "pictures" else rank_label(rank)

    def singular(self, rank: Rank) -> str:
        return CREATURES[rank].name if self.deck == "pictures" else rank_name(rank)

    def plural(self, rank: Rank) -> str:
        return CREATURES[rank].plural if self.deck == "pictures" else plural(rank)

    def card(self, card: Card) -> str:
        if self.deck == "pictures":
            name = self.singular(card[0])
            return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
        return card_name(card) if self.spoken else card_label(card)

    def winners(self, seats: Sequence[int], prize: str = "") -> str:
        if len(seats) == 1:
            return f"{self.does(seats[0], 'win')} {prize}".strip() + "!"
        you_first = sorted(seats, key=lambda seat: seat != self.you)
        return f"{listed([self.subject(seat) for seat in you_first])} share {prize or 'the win'}!"

    def move(self, move: Move) -> str:
        if isinstance(move, Ask):
            return f"ask {self.object(move.target)} for {self.plural(move.rank)}"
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
                    return f"You hold no {self.plural(move.rank)}"
                case Fault.DEAD_RANK:
                    return f"The {self.plural(move.rank)} are laid, so yours is a dead card"
                case Fault.EMPTY_HAND:
                    return f"{self.subject(move.target)} has no cards"
                case Fault.SELF:
                    return "You cannot ask yourself"
        return fault.explain(self.you, move).capitalize()

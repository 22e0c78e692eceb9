"""Formats numbers, lists and players' names for use in sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gofish_tui.text import clean_name

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "R": "", "B": ""}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number_in_words(count: int) -> str:
    """Spell out a number below ten, with "none" for 0."""
    return _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun: "1 card", "3 cards"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """Join items as a sentence would: "Ann, Bo and Cy"."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


@lru_cache(maxsize=512)
def shown_names(players: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names made safe to show, since an imported record can hold any text."""
    return tuple(clean_name(name) or f"Seat {seat}" for seat, name in enumerate(players))


@dataclass(frozen=True)
class BaseVoice:
    """Phrases sentences for one reader, whose seat is called "you".

    Each game extends this class.
    """

    names: tuple[str, ...]
    you: int | None
    #: Whether to write "the king of hearts" in place of "K♥", as line mode does.
    spoken: bool = False

    def subject(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def object_name(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def subject_and_verb(self, seat: int, you_form: str, other_form: str = "") -> str:
        """Return a player's name, or "You", with a verb that agrees: "You win", "Ann wins"."""
        verb = you_form if seat == self.you else other_form or you_form + "s"
        return f"{self.subject(seat)} {verb}"

    def announce_winners(self, seats: Sequence[int], prize: str = "") -> str:
        if len(seats) == 1:
            return f"{self.subject_and_verb(seats[0], 'win')} {prize}".strip() + "!"
        you_first = sorted(seats, key=lambda seat: seat != self.you)
        return f"{listed([self.subject(seat) for seat in you_first])} share {prize or 'the win'}!"

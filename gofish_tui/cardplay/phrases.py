"""Numbers, lists and players, as a sentence needs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gofish_tui.text import clean_name

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "R": "", "B": ""}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


@lru_cache(maxsize=512)
def shown_names(players: tuple[str, ...]) -> tuple[str, ...]:
    """A record from elsewhere can hold any names at all."""
    return tuple(clean_name(name) or f"Seat {seat}" for seat, name in enumerate(players))


@dataclass(frozen=True)
class BaseVoice:
    """Speaks of the seats to one of them, who is "you". Each game adds its cards and moves."""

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

    def winners(self, seats: Sequence[int], prize: str = "") -> str:
        if len(seats) == 1:
            return f"{self.does(seats[0], 'win')} {prize}".strip() + "!"
        you_first = sorted(seats, key=lambda seat: seat != self.you)
        return f"{listed([self.subject(seat) for seat in you_first])} share {prize or 'the win'}!"

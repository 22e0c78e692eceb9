"""The entries of the move log, which describes a deal move by move."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

#: How a piece of an entry is styled. An ``aside`` is left out when room is short. ``spoken`` text
#: is for line mode, and the table screen leaves it out.
Tone: TypeAlias = Literal["plain", "miss", "score", "aside", "spoken"]
#: A piece of an entry's text, and its tone. Every piece but the first begins with a space.
EntryPart: TypeAlias = tuple[str, Tone]


class ShortAsk(NamedTuple):
    """A short form of an ask, for a screen that has no room for the whole sentence."""

    target: int
    #: The rank or the card that was asked for.
    label: str
    hit: bool


class LogLine(NamedTuple):
    #: The history index of the entry's first event, or -1 for the draw for dealer.
    start: int
    #: The seat that made the move, or None for something that the rules forced.
    mover: int | None
    parts: tuple[EntryPart, ...]
    #: The short form of the entry if it is an ask, and otherwise None.
    brief: ShortAsk | None = None

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


def last_move_index(lines: Sequence[LogLine], seat: int | None) -> int:
    """Return the index of the log line for the seat's last move, or 0 if it has made none."""
    moves = [index for index, line in enumerate(lines) if line.mover == seat]
    return moves[-1] if moves and seat is not None else 0

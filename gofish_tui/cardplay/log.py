"""One entry in the running account of a deal."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

#: A screen leaves out an ``aside`` when it is short of room, and at the table, all that is
#: ``spoken``, since that says only what the seats show.
Tone: TypeAlias = Literal["plain", "miss", "score", "aside", "spoken"]
#: Some words and their tone. Each part of an entry but the first begins with a space.
Part: TypeAlias = tuple[str, Tone]


class Brief(NamedTuple):
    """An ask in a few cells, for a screen that has no room for its sentence."""

    target: int
    #: The rank or the card that was asked for.
    label: str
    hit: bool


class LogLine(NamedTuple):
    #: Where in the history it begins. The draw for dealer comes before that, at -1.
    start: int
    #: Who decided on it; None for what the rules forced.
    mover: int | None
    parts: tuple[Part, ...]
    #: None unless it is an ask.
    brief: Brief | None = None

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


def since_last_move(lines: Sequence[LogLine], seat: int | None) -> int:
    """Where the news begins for a seat: at its own last move, since what came of that is news."""
    moves = [index for index, line in enumerate(lines) if line.mover == seat]
    return moves[-1] if moves and seat is not None else 0

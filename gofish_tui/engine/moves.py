"""The two decisions a player can make, and the reasons one can be refused."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from gofish_tui.cardplay.cards import Rank, plural, read_rank
from gofish_tui.cardplay.errors import IllegalMove, quoted


@dataclass(frozen=True)
class Ask:
    target: int
    rank: Rank

    def __str__(self) -> str:
        return f"{self.target}:{self.rank}"


@dataclass(frozen=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


Move: TypeAlias = Ask | Draw
DRAW = Draw()


def read_move(text: object) -> Move:
    """Read ``1:K`` or ``draw``, in either letter case."""
    if isinstance(text, str) and text.isascii():
        if text.strip().lower() == "draw":
            return DRAW
        seat, _, rest = (part.strip() for part in text.partition(":"))
        if seat.isdigit() and len(seat) < 4 and (rank := read_rank(rest)):
            return Ask(int(seat), rank)
    raise IllegalMove(f"{quoted(text)} is not a move: write SEAT:RANK, as in 1:K, or draw")


class Fault(Enum):
    OVER = "the deal is over"
    NO_CHOICE_OF_DRAW = "this game has no drawing by choice"
    NO_STOCK = "the stock is empty"
    NO_SUCH_SEAT = "there is no seat {target}"
    SELF = "seat {seat} cannot ask itself"
    NOT_HELD = "seat {seat} holds no {ranks}"
    DEAD_RANK = "the {ranks} are laid, so the last one is dead"
    EMPTY_HAND = "seat {target} has no cards"

    def explain(self, seat: int | None, move: Move) -> str:
        if isinstance(move, Ask):
            return self.value.format(seat=seat, target=move.target, ranks=plural(move.rank))
        return self.value

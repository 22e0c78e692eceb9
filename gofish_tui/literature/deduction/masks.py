"""Groups of seats as bit masks, since a bot combines thousands of them for each move."""

from collections.abc import Iterable
from typing import TypeAlias

from gofish_tui.literature.engine import SEATS

#: Bit ``n`` is set if seat ``n`` is in the group.
SeatMask: TypeAlias = int

EVERYONE: SeatMask = (1 << len(SEATS)) - 1
#: The seats in each mask, lowest first.
SEATS_IN_MASK = tuple(
    tuple(seat for seat in SEATS if mask >> seat & 1) for mask in range(EVERYONE + 1)
)


def mask_of(seats: Iterable[int]) -> SeatMask:
    return sum(1 << seat for seat in seats)

"""How one person stands at a table: a small state machine, and what counting needs to know of them.

| From | Transition | To |
|---|---|---|
| any but the last two | ``come_back`` | HERE |
| HERE | ``run_out_of_time`` | TIMED_OUT |
| HERE | ``drop`` | AWAY |
| AWAY | ``run_out_of_time`` | GONE |
| TIMED_OUT | ``drop`` | GONE |
| HERE, TIMED_OUT | ``leave`` | LEFT |
| any but the last two | ``forfeit`` | FORFEITED |
| any but the last two | ``remove`` | REMOVED |
"""

from dataclasses import dataclass
from enum import StrEnum

from ..values.setup import Seat


class SeatState(StrEnum):
    HERE = "here"
    #: Connected, but a bot covers because their turn clock ran out.
    TIMED_OUT = "timed out"
    #: Their link has dropped, and the seat is held for them.
    AWAY = "away"
    #: The hold ran out, and a bot covers.
    GONE = "gone"
    #: They left on purpose, and a bot covers. They may come back.
    LEFT = "left"
    #: In these two a bot has the seat for good.
    FORFEITED = "forfeited"
    REMOVED = "removed"


class Departure(StrEnum):
    """How someone who is not here came to go."""

    #: They are here, or it was the server that went.
    NONE = ""
    #: Another person was still at the table.
    WALKED_OUT = "walked out"
    LAST_TO_GO = "last to go"


class Help(StrEnum):
    """When they first took a hint, the memory panel or an undo in this deal."""

    NONE = ""
    #: Before their third move, in a game against bots.
    EARLY = "early"
    LATE = "late"


_PRESENT = (SeatState.HERE, SeatState.TIMED_OUT)
_COVERED = (SeatState.TIMED_OUT, SeatState.GONE, SeatState.LEFT)
_ENDED = (SeatState.FORFEITED, SeatState.REMOVED)


@dataclass(slots=True)
class Attendance:
    state: SeatState = SeatState.AWAY
    departure: Departure = Departure.NONE
    #: While AWAY, when a bot will cover. None until somebody is waiting for them.
    hold_until: float | None = None
    #: Once FORFEITED or REMOVED, the seat that they had.
    former_seat: tuple[int, Seat] | None = None

    # The rest is about this deal.
    attended: bool = True
    help: Help = Help.NONE
    coached: bool = False
    undid: bool = False
    removed_someone: bool = False

    @property
    def is_present(self) -> bool:
        return self.state in _PRESENT

    @property
    def is_covered(self) -> bool:
        return self.state in _COVERED

    @property
    def has_gone(self) -> bool:
        """Whether they are neither here nor being waited for."""
        return self.is_covered and not self.is_present

    def come_back(self) -> None:
        assert self.state not in _ENDED
        self.state, self.departure, self.hold_until = SeatState.HERE, Departure.NONE, None
        self.attended = True

    def drop(self, departure: Departure) -> None:
        assert self.is_present
        self.state = SeatState.AWAY if self.state is SeatState.HERE else SeatState.GONE
        self.departure = departure

    def leave(self, departure: Departure) -> None:
        assert self.is_present
        self.state, self.departure = SeatState.LEFT, departure

    def run_out_of_time(self) -> None:
        """Only while somebody else is at the table."""
        if self.state is SeatState.HERE:
            self.state = SeatState.TIMED_OUT
        elif self.state is SeatState.AWAY:
            self.state, self.hold_until = SeatState.GONE, None
            self.departure = self.departure or Departure.WALKED_OUT

    def forfeit(self, number: int, seat: Seat) -> None:
        assert self.state not in _ENDED
        self.state, self.former_seat = SeatState.FORFEITED, (number, seat)

    def remove(self, number: int, seat: Seat) -> None:
        assert self.state not in _ENDED
        self.state, self.former_seat = SeatState.REMOVED, (number, seat)

    def in_next_deal(self) -> "Attendance":
        attended = self.state is SeatState.HERE
        return Attendance(self.state, self.departure, self.hold_until, attended=attended)

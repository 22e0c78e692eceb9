"""How one person stands at a table: whether they are there, and what they did in this deal.

| From | Transition | To |
|---|---|---|
| any | ``come_back`` | HERE |
| HERE | ``run_out_of_time`` | TIMED_OUT |
| HERE | ``note_disconnected`` | AWAY |
| AWAY | ``run_out_of_time`` | GONE |
| TIMED_OUT | ``note_disconnected`` | GONE |
| HERE, TIMED_OUT | ``leave`` | LEFT |
| TIMED_OUT, GONE | ``undo_timeout`` | HERE, AWAY |
"""

from dataclasses import dataclass
from enum import StrEnum

from ..values.history import Unrated


class SeatState(StrEnum):
    HERE = "here"
    #: The player is connected, but ran out of time, so a bot plays for them.
    TIMED_OUT = "timed out"
    #: The player is disconnected, and their seat is held for them.
    AWAY = "away"
    #: The player has been disconnected for too long, so a bot plays for them.
    GONE = "gone"
    #: The player left on purpose, and a bot plays for them. They may come back.
    LEFT = "left"


_CONNECTED_STATES = (SeatState.HERE, SeatState.TIMED_OUT)
_STATES_PLAYED_BY_BOT = (SeatState.TIMED_OUT, SeatState.GONE, SeatState.LEFT)


@dataclass
class Attendance:
    state: SeatState = SeatState.AWAY
    #: The time at which a bot will take over from an AWAY player. None until another person is
    #: waiting for this player.
    hold_until: float | None = None
    #: Whether this player has removed someone from the table during the match. A player who has
    #: done so cannot win the match.
    removed_in_match: bool = False

    # The remaining fields are reset at each deal.
    unrated: Unrated | None = None
    #: Whether the player has used a hint or the memory panel.
    coached: bool = False
    #: Whether the player has taken back a move.
    undid: bool = False
    #: Whether the player has removed someone from the table during this deal.
    removed_in_deal: bool = False
    #: Whether the player has asked for the next deal.
    ready: bool = False
    #: How many of their moves a bot has made.
    bot_moves: int = 0

    @property
    def is_present(self) -> bool:
        return self.state in _CONNECTED_STATES

    @property
    def is_played_by_bot(self) -> bool:
        return self.state in _STATES_PLAYED_BY_BOT

    @property
    def has_gone(self) -> bool:
        """Whether the player is disconnected, and their seat is no longer held."""
        return self.is_played_by_bot and not self.is_present

    @property
    def missed_deal(self) -> bool:
        return self.unrated is Unrated.ABSENT_AT_DEAL

    @property
    def took_help(self) -> bool:
        return self.coached or self.undid

    def come_back(self) -> None:
        self.state = SeatState.HERE
        self.hold_until = None

    def note_disconnected(self) -> None:
        """Record that the player's connection was lost."""
        assert self.is_present
        self.state = SeatState.AWAY if self.state is SeatState.HERE else SeatState.GONE

    def leave(self) -> None:
        """Record that the player left on purpose."""
        assert self.is_present
        self.state = SeatState.LEFT
        self.ready = False

    def undo_timeout(self) -> None:
        """Reverse ``run_out_of_time``."""
        if self.state is SeatState.TIMED_OUT:
            self.state = SeatState.HERE
        elif self.state is SeatState.GONE:
            self.state = SeatState.AWAY

    def run_out_of_time(self) -> None:
        """Let a bot play for this player. Call this only while somebody else is at the table."""
        if self.state is SeatState.HERE:
            self.state = SeatState.TIMED_OUT
        elif self.state is SeatState.AWAY:
            self.state = SeatState.GONE
            self.hold_until = None

    def in_new_deal(self, *, same_match: bool) -> "Attendance":
        """Return the attendance to start a new deal with. Anyone who is absent misses it."""
        return Attendance(
            self.state,
            self.hold_until,
            removed_in_match=self.removed_in_match and same_match,
            unrated=None if self.state is SeatState.HERE else Unrated.ABSENT_AT_DEAL,
        )

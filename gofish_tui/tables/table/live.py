"""A table's temporary state: connections, clocks and chat. It is lost when its servers stop."""

from dataclasses import dataclass, field

from ..values.identity import public_id
from ..values.link import ChatLine

_DISMISSALS_KEPT = 20


@dataclass(slots=True)
class Participant:
    """One connection to a table."""

    id: str
    #: The player's id. None at a shared keyboard, where one connection plays all the human seats.
    player: str | None = None
    name: str = ""
    portrait: str = ""
    #: The id of the server that the connection came through, and the client's network address.
    server: str = ""
    address: str = ""
    #: The name that this person connected with, or "" if they have an SSH key. If they are removed
    #: from the table, this name and their address identify them when they return with a new id.
    removal_key: str = ""
    watching: bool = False
    #: The id of the player whose seat this connection has asked to take over, by claiming to be
    #: that player on another device. Empty if it has not asked.
    own_seat: str = ""


@dataclass(slots=True)
class TurnClock:
    """One player's time limit for a move.

    The clock restarts only when the game's ``position`` changes.
    """

    position: tuple[int, int]
    #: The time at which the player starts to see a countdown.
    warning: float
    deadline: float


@dataclass(slots=True)
class LiveState:
    """A table's temporary state.

    Times come from ``Store.steady_now``, and dicts are keyed by player id unless noted.
    """

    #: The table's connections by participant id, in order of arrival.
    participants: dict[str, Participant] = field(default_factory=dict)
    #: The reason for each recent dismissal, by participant id.
    dismissed: dict[str, str] = field(default_factory=dict)
    #: The players who are waiting for a seat, in order. Each value is the time at which that
    #: player, if disconnected, is dropped from the queue.
    queue: dict[str, float] = field(default_factory=dict)
    clocks: dict[str, TurnClock] = field(default_factory=dict)
    #: How many times each player has run out of time during a deal. Each time-out halves their turn
    #: clock, down to a minimum.
    timeouts: dict[str, int] = field(default_factory=dict)
    #: How many moves a bot has made for each player in this deal, since the player last moved.
    covered_moves: dict[str, int] = field(default_factory=dict)
    chat: tuple[ChatLine, ...] = ()
    lines_said: int = 0
    #: How many chat lines had been said when each player arrived. Those lines are hidden from them.
    said_before: dict[str, int] = field(default_factory=dict)
    #: The times of each player's recent chat messages, for the rate limit.
    spoke_at: dict[str, list[float]] = field(default_factory=dict)
    #: The public ids of the people whom each player has muted.
    muted: dict[str, list[str]] = field(default_factory=dict)
    #: The table's latest announcement, as (sequence number, text).
    notice: tuple[int, str] = (0, "")

    @property
    def servers(self) -> frozenset[str]:
        return frozenset(each.server for each in self.participants.values())

    def forget(self, player: str) -> None:
        """Drop everything that is kept about a player, and every line that they said."""
        for by_player in (
            self.queue,
            self.clocks,
            self.timeouts,
            self.covered_moves,
            self.said_before,
            self.spoke_at,
            self.muted,
        ):
            by_player.pop(player, None)
        self.chat = tuple(line for line in self.chat if line.speaker != public_id(player))

    def announce(self, text: str) -> None:
        self.notice = self.notice[0] + 1, text

    def dismiss(self, participant: Participant, reason: str) -> None:
        del self.participants[participant.id]
        latest = [*self.dismissed.items(), (participant.id, reason)][-_DISMISSALS_KEPT:]
        self.dismissed = dict(latest)

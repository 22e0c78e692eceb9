"""Who is connected to a table, and all else about it that need not outlive its servers."""

from dataclasses import dataclass, field

from ..values.identity import handle
from ..values.link import ChatLine

_DISMISSALS_KEPT = 20


@dataclass(slots=True)
class Participant:
    """One connection to a table."""

    id: str
    #: None at a shared keyboard, which plays for every person.
    player: str | None = None
    name: str = ""
    portrait: str = ""
    #: The server that it came through, and its network address.
    server: str = ""
    address: str = ""
    #: How to know this person again if they come back under a new id. Empty for a key.
    mark: str = ""
    watching: bool = False
    #: The player whose seat they have asked for, as their own from another device.
    own_seat: str = ""


@dataclass(slots=True)
class TurnClock:
    """Runs for one position, so that only a move resets it."""

    position: tuple[int, int]
    warning: float
    deadline: float


@dataclass(slots=True)
class LiveState:
    """Times are the store's steady ones, and mappings are by player unless they say otherwise."""

    #: By id, in order of arrival.
    participants: dict[str, Participant] = field(default_factory=dict)
    #: Why each of the latest participants was sent away, by id.
    dismissed: dict[str, str] = field(default_factory=dict)
    #: Those who wait for a seat, first come first, and until when each keeps their place if
    #: their link drops.
    queue: dict[str, float] = field(default_factory=dict)
    clocks: dict[str, TurnClock] = field(default_factory=dict)
    #: How many times each has run out of time in a deal.
    strikes: dict[str, int] = field(default_factory=dict)
    #: The moves that a bot has made for each in this deal, since they made one.
    covered_moves: dict[str, int] = field(default_factory=dict)
    chat: tuple[ChatLine, ...] = ()
    lines_said: int = 0
    #: How many lines had been said when each came. They are not shown those.
    said_before: dict[str, int] = field(default_factory=dict)
    spoke_at: dict[str, list[float]] = field(default_factory=dict)
    #: The ids of the people whom each has muted.
    muted: dict[str, list[str]] = field(default_factory=dict)
    notice: tuple[int, str] = (0, "")

    @property
    def servers(self) -> frozenset[str]:
        return frozenset(each.server for each in self.participants.values())

    def forget(self, player: str) -> None:
        """Drop everything that is kept about a player, and every line that they said."""
        for by_player in (
            self.queue,
            self.clocks,
            self.strikes,
            self.covered_moves,
            self.said_before,
            self.spoke_at,
            self.muted,
        ):
            by_player.pop(player, None)
        self.chat = tuple(line for line in self.chat if line.speaker != handle(player))

    def announce(self, text: str) -> None:
        self.notice = self.notice[0] + 1, text

    def dismiss(self, participant: Participant, reason: str) -> None:
        del self.participants[participant.id]
        latest = [*self.dismissed.items(), (participant.id, reason)][-_DISMISSALS_KEPT:]
        self.dismissed = dict(latest)

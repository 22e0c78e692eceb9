"""Who is connected to a table, and all else about it that need not outlive its servers."""

from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any

from ..values.json_fields import build, flat
from ..values.link import ChatLine

_DISMISSALS_KEPT = 20


@dataclass(slots=True)
class Participant:
    """One connection."""

    id: str
    #: None at a shared keyboard, which plays for every person.
    player: str | None = None
    name: str = ""
    portrait: str = ""
    #: The server that it came through, and its network address.
    server: str = ""
    address: str = ""
    #: What marks this person out if they come again under a new id. Empty for a key.
    mark: str = ""
    watching: bool = False
    ready: bool = False


@dataclass(slots=True)
class TurnClock:
    """Runs for one position, so that only a move resets it."""

    position: tuple[int, int]
    warning: float
    deadline: float


@dataclass(slots=True)
class LiveState:
    """Times are on the store's clock, and mappings are by player unless they say otherwise."""

    #: By id, in order of arrival.
    participants: dict[str, Participant] = field(default_factory=dict)
    #: Why each of the latest guests was sent away, by id.
    dismissed: dict[str, str] = field(default_factory=dict)
    #: When a bot will cover for each dropped player.
    away: dict[str, float] = field(default_factory=dict)
    clocks: dict[str, TurnClock] = field(default_factory=dict)
    #: Those whose time ran out, until they come back or press a key.
    timed_out: list[str] = field(default_factory=list)
    strikes: dict[str, int] = field(default_factory=dict)
    #: The moves that a bot has made for each in this deal, since they made one.
    covered_moves: dict[str, int] = field(default_factory=dict)
    chat: tuple[ChatLine, ...] = ()
    spoke_at: dict[str, list[float]] = field(default_factory=dict)
    #: The ids of the people whom each has muted.
    muted: dict[str, list[str]] = field(default_factory=dict)
    notice: tuple[int, str] = (0, "")

    @property
    def servers(self) -> frozenset[str]:
        return frozenset(participant.server for participant in self.participants.values())

    def copy(self) -> "LiveState":
        """Every move makes one, so what is never changed in place is shared."""
        twin = LiveState(*(copy(getattr(self, item.name)) for item in fields(self)))
        twin.participants = {
            key: copy(participant) for key, participant in self.participants.items()
        }
        twin.spoke_at = {player: list(times) for player, times in self.spoke_at.items()}
        twin.muted = {player: list(people) for player, people in self.muted.items()}
        return twin

    def announce(self, text: str) -> None:
        self.notice = self.notice[0] + 1, text

    def dismiss(self, participant: Participant, reason: str) -> None:
        del self.participants[participant.id]
        latest = [*self.dismissed.items(), (participant.id, reason)][-_DISMISSALS_KEPT:]
        self.dismissed = dict(latest)

    def to_json(self) -> dict[str, Any]:
        """It shares this company's lists, so encode it at once."""
        return flat(self) | {
            "participants": {key: flat(participant) for key, participant in self.participants.items()},
            "clocks": {player: flat(clock) for player, clock in self.clocks.items()},
            "chat": [flat(line) for line in self.chat],
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "LiveState":
        """What a newer server has added is left out, so that both can run during an upgrade."""
        live = LiveState(**{item.name: data[item.name] for item in fields(LiveState)})
        live.participants = {
            key: build(Participant, participant) for key, participant in data["participants"].items()
        }
        live.clocks = {
            player: TurnClock(tuple(clock["position"]), clock["warning"], clock["deadline"])
            for player, clock in data["clocks"].items()
        }
        live.chat = tuple(build(ChatLine, line) for line in data["chat"])
        live.notice = tuple(data["notice"])
        return live

"""Who is on a server and what they are playing, as the lobby and other servers see it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ..values.lobby_view import ListedTable
from ..values.setup import Setup


@dataclass(frozen=True, slots=True)
class OnlinePlayer:
    """One connected session, as the lobby and other servers see it."""

    player: str
    name: str
    portrait: str
    address: str
    #: ``ssh`` or ``browser``.
    door: str
    #: When they connected.
    since: float
    #: The table that they are at, if any.
    table_id: str = ""
    code: str = ""
    watching: bool = False
    #: Whether that table is listed in the lobby.
    public: bool = False
    #: The public ids of the people whom they have invited to that table.
    invited: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PeerReport:
    """What one server tells the others: who is connected to it, and its public tables."""

    online_players: tuple[OnlinePlayer, ...] = ()
    tables: tuple[ListedTable, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "players": [asdict(online_player) for online_player in self.online_players],
            "tables": [[t.code, t.setup.to_json(), t.playing, t.free] for t in self.tables],
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "PeerReport":
        players = (each | {"invited": tuple(each["invited"])} for each in data["players"])
        return PeerReport(
            tuple(OnlinePlayer(**each) for each in players),
            tuple(
                ListedTable(code, Setup.from_json(setup), playing, free)
                for code, setup, playing, free in data["tables"]
            ),
        )


class Peers:
    """The other servers on the same database. This base class is for a server that has none."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(6)

    @property
    def is_cut_off(self) -> bool:
        """Whether this server has lost its connection to the shared database."""
        return False

    @property
    def others(self) -> Mapping[str, PeerReport]:
        """The latest report of each other running server, by id."""
        return {}

    async def which_are_running(self, servers: set[str]) -> set[str]:
        """Return which of these servers are running, including any that have only just started."""
        return set()

    def publish(self, report: Callable[[], PeerReport]) -> None:
        """Send this server's report to the other servers, in the background."""

    async def broadcast(self, order: Mapping[str, Any], *, here: bool = False) -> None:
        """Send an order, such as an admin's kick, to the other servers.

        If ``here`` is true, only the other workers of this ``gofish serve`` get it.
        """

"""What a lobby shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .setup import Setup


@dataclass(frozen=True)
class ListedTable:
    code: str
    setup: Setup
    playing: bool
    #: How many seats a newcomer could take, now or at the next deal.
    free: int


@dataclass(frozen=True)
class LobbyPerson:
    id: str
    name: str
    portrait: str
    at_table: bool


@dataclass(frozen=True)
class LobbyView:
    """What the lobby lists. One instance is shared by everyone on the server."""

    people: tuple[LobbyPerson, ...] = ()
    #: The public tables. Those that have not been dealt come first.
    tables: tuple[ListedTable, ...] = ()
    #: For each invited person's public id, the (inviter's name, table code) of each invitation.
    invitations: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)

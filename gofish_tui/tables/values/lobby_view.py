"""What a lobby shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .setup import Setup


@dataclass(frozen=True, slots=True)
class ListedTable:
    code: str
    setup: Setup
    playing: bool
    #: Seats that a newcomer could have, now or at the next deal.
    free: int


@dataclass(frozen=True, slots=True)
class LobbyPerson:
    id: str
    name: str
    portrait: str
    at_table: bool


@dataclass(frozen=True, slots=True)
class LobbyView:
    """The same for everyone, and made once for them all."""

    people: tuple[LobbyPerson, ...] = ()
    #: The public tables, those still to be dealt first.
    tables: tuple[ListedTable, ...] = ()
    #: By the id of the person invited: who invites them, and to which code.
    invitations: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)

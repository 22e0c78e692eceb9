"""What passes from a door to a session."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Credentials:
    """What a door knows of someone whom it has let in."""

    #: Only a suggestion.
    name: str
    #: Their lasting id, or None for a guest.
    player: str | None
    #: Their network: an IPv4 address, or an IPv6 /64.
    address: str
    door: str = "ssh"
    #: What follows ``ssh`` to reach this server, and its web address, where it has those doors.
    ssh_target: str = ""
    web_url: str = ""
    #: The id of the one table that a closed server has let them in for, if they are no member.
    only_table: str = ""
    #: Told the path of their table's link, or "" as they get up, and whether they only watch.
    on_move: Callable[[str, bool], None] = lambda path, watching: None
    #: Whether a tunnel brought them to a host's table, so that ``address`` only stands in for one.
    is_tunnelled: bool = False

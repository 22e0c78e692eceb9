"""What the SSH or web server tells a session about its client."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Credentials:
    """Who a client is, and how they connected. ``door`` is "ssh" or "browser"."""

    #: The name that the client connected with. A stored name overrides it.
    name: str
    #: Their player id, or None for a guest.
    player: str | None
    #: Their network: an IPv4 address, or an IPv6 /64.
    address: str
    door: str = "ssh"
    #: How invitations tell people to reach this server: the arguments for ``ssh``, and the web URL.
    #: Each is empty if the server does not offer that way to connect.
    ssh_target: str = ""
    web_url: str = ""
    #: On a private server, a guest who came by invitation may use only the table with this id.
    invited_table_id: str = ""
    #: Called when the player changes table, with its URL path ("" for no table) and whether they
    #: are only watching.
    on_table_change: Callable[[str, bool], None] = lambda path, watching: None
    #: Whether they came through a tunnel, in which case ``address`` is not their real one.
    is_tunnelled: bool = False

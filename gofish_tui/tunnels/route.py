"""What every kind of tunnel has in common."""

from collections.abc import AsyncGenerator
from typing import NamedTuple, Protocol

#: How long a server has to open the tunnel, when nobody is being asked for a password.
OPEN_TIMEOUT_SECONDS = 30


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Entrance(NamedTuple):
    """The tunnel's far end, where friends come in."""

    web_url: str
    #: The address for ssh, or None if only browsers can connect.
    ssh: Endpoint | None = None
    #: The reason that SSH is unavailable although it was expected to work, or "".
    warning: str = ""


class Route(Protocol):
    def connect(self, *, may_ask: bool) -> AsyncGenerator[Entrance, None]:
        """Open the tunnel, and yield an ``Entrance`` once it is open and whenever that changes.

        The generator ends only by raising TunnelFailed. ``may_ask`` lets ssh prompt for a password.
        """

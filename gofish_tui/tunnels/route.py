"""What every kind of tunnel has in common."""

from collections.abc import AsyncGenerator
from typing import NamedTuple, Protocol

#: How long a server has to open the tunnel, when nobody is being asked for a password.
OPENING_SECONDS = 30


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Entrance(NamedTuple):
    """The tunnel's far end, where friends come in."""

    web_url: str
    #: None if only browsers can come.
    ssh: Endpoint | None = None
    #: Why only browsers can come, if that is a fault.
    warning: str = ""


class Route(Protocol):
    def connect(self, *, may_ask: bool) -> AsyncGenerator[Entrance, None]:
        """Yields once the tunnel is up, and again whenever its entrance changes. It ends only by
        raising TunnelFailed. With ``may_ask``, ssh may use the terminal for a password."""

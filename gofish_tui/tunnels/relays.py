"""The public relays, which give any ssh client an HTTPS address."""

from typing import NamedTuple

OPEN_TO_ANYWHERE = "Anyone with your link can come, from anywhere, until you quit."


class Relay(NamedTuple):
    """All that is particular to one relay."""

    server: str
    user: str
    #: The remote port that asks it for an HTTP tunnel.
    port: int
    #: Matches the whole line that gives the link, as the group ``url``. Its banner has others.
    announcement: str

    @property
    def notice(self) -> str:
        return f"{self.server} carries the traffic, and can read it."


PUBLIC_RELAY = Relay(
    server="localhost.run",
    user="nokey",
    port=80,
    announcement=(
        r"(?P<name>[a-z0-9][a-z0-9.-]{0,99}) tunneled with tls termination, "
        r"(?P<url>https://(?P=name)(?::[0-9]{1,5})?)/?"
    ),
)

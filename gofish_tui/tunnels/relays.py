"""The public relays, which give any ssh client an HTTPS address."""

from typing import NamedTuple

OPEN_TO_ANYONE_NOTE = "Anyone with your link can come, from anywhere, until you quit."


class Relay(NamedTuple):
    """How to use one public relay."""

    server: str
    user: str
    #: The remote port to forward, which tells the relay that the tunnel is for HTTP.
    port: int
    #: A pattern for the whole line in which the relay gives the link, with the link as the group
    #: ``url``. It must not match the other links in the relay's banner.
    link_line_pattern: str

    @property
    def notice(self) -> str:
        return f"{self.server} carries the traffic, and can read it."


PUBLIC_RELAY = Relay(
    server="localhost.run",
    user="nokey",
    port=80,
    link_line_pattern=(
        r"(?P<name>[a-z0-9][a-z0-9.-]{0,99}) tunneled with tls termination, "
        r"(?P<url>https://(?P=name)(?::[0-9]{1,5})?)/?"
    ),
)

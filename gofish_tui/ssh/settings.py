"""The host's options for SSH, and the limits that apply only to SSH."""

from dataclasses import dataclass

from .authorized_keys import KeyFile

#: A client that answers none of three keepalives has gone.
KEEPALIVE_SECONDS = 15
HEADER_SECONDS = 10
MAX_CHANNELS = 4
MAX_USER_NAMES = 3
MAX_VARIABLES = 500
MAX_ENVIRONMENT = 64 * 1024
#: AsyncSSH answers requests whether or not the client reads.
MAX_UNSENT_REPLIES = 1024 * 1024


@dataclass(frozen=True, slots=True)
class SshSettings:
    authorized_keys: KeyFile | None = None
    admin_keys: KeyFile | None = None
    #: For invitations. Without them, the address and port that the client reached.
    public_name: str | None = None
    public_port: int | None = None
    proxy_protocol: bool = False

    def target(self, host: str, port: int) -> str:
        """What follows ``ssh`` in an invitation from a client that reached this host and port."""
        host = self.public_name or host
        port = self.public_port or port
        return host if port == 22 else f"-p {port} {host}"

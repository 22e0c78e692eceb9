"""The host's options for SSH, and the limits that apply only to SSH."""

from dataclasses import dataclass

from .authorized_keys import KeyFile

#: The interval between keepalives. A client that misses three in a row is dropped.
KEEPALIVE_SECONDS = 15
PROXY_HEADER_TIMEOUT_SECONDS = 10
MAX_CHANNELS = 4
#: How many user names one connection may try while logging in.
MAX_USER_NAMES = 3
MAX_ENVIRONMENT_VARIABLES = 500
MAX_ENVIRONMENT_BYTES = 64 * 1024
#: A client is dropped once this many bytes wait to be sent to it. AsyncSSH would otherwise keep
#: queuing replies for a client that never reads.
MAX_UNSENT_REPLY_BYTES = 1024 * 1024


@dataclass(frozen=True, slots=True)
class SshSettings:
    authorized_keys: KeyFile | None = None
    admin_keys: KeyFile | None = None
    #: The host name and port to give in invitations. By default, those that the client connected
    #: to.
    public_name: str | None = None
    public_port: int | None = None
    proxy_protocol: bool = False

    def target(self, host: str, port: int) -> str:
        """Return the ``ssh`` arguments for inviting others to this host and port."""
        host = self.public_name or host
        port = self.public_port or port
        return host if port == 22 else f"-p {port} {host}"

"""Works out from what ``ssh`` printed why a tunnel failed, and says so in a few words."""

import re
from collections.abc import Sequence

from gofish_tui.tables.values.errors import Refused
from gofish_tui.text import clean

_MAX_QUOTED_LENGTH = 200
_LOGIN_REFUSED_PATTERN = r"Permission denied \(|Too many authentication failures"
#: Patterns in ssh's output, each with the message to show. The first that matches is used.
_MESSAGES_BY_PATTERN = (
    (
        r"REMOTE HOST IDENTIFICATION HAS CHANGED|Host key for \S+ has changed",
        "The host key of {server} has changed, so it may be an impostor. "
        "If its owner confirms the change, remove the old key with ssh-keygen -R",
    ),
    (
        r"Host key verification failed",
        "The host key of {server} has not been accepted: run ssh {server} once, and check it",
    ),
    (
        r"Could not resolve hostname",
        "Cannot find {server}: this machine has no network, or there is no such name",
    ),
    (
        r"Network is unreachable|Network is down|No route to host",
        "Cannot reach {server}: there is no network connection to it",
    ),
    (r"Connection refused", "{server} refused the connection: its SSH server may be down"),
    (
        r"timed out|Timeout, server \S+ not responding",
        "{server} does not answer: the network may be down, or may block ssh",
    ),
    (r"remote port forwarding failed", "{server} refused to forward a port"),
)


class TunnelFailed(Refused):
    """A tunnel could not be opened, or has dropped."""


class LoginRefused(TunnelFailed):
    """The server refused the login.

    Retrying soon would not help, and could get this machine banned.
    """


def diagnose(output: Sequence[str], server: str, *, was_up: bool) -> TunnelFailed:
    """Return the error that explains why ssh ended, given its last lines of output."""
    text = "\n".join(output)
    for pattern, cause in _MESSAGES_BY_PATTERN:
        if re.search(pattern, text):
            return TunnelFailed(cause.format(server=server))
    if re.search(_LOGIN_REFUSED_PATTERN, text):
        return LoginRefused(f"{server} refused the login: check your key, and ssh-add it")
    if was_up or not output:
        return TunnelFailed(f"The connection to {server} has closed")
    last_line = clean(output[-1], _MAX_QUOTED_LENGTH).rstrip(".")
    return TunnelFailed(f"No tunnel to {server} could be opened. ssh said: {last_line}")

"""All the code that uses AsyncSSH's private attributes. It is why AsyncSSH's version is pinned."""

import asyncio
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs


def transport_of(connection: asyncssh.SSHServerConnection) -> asyncio.Transport | None:
    """Return the connection's transport, or None once it is closed."""
    return connection._transport


def disable_filler_packets(connection: asyncssh.SSHServerConnection) -> None:
    """Stop AsyncSSH from sending an empty packet before each real one.

    Those protect only CBC ciphers, which this server does not offer.
    """
    send = connection.send_packet

    def send_packet(kind: int, *args: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *args, **options)

    connection.send_packet = send_packet  # type: ignore[method-assign, assignment]


def has_key_exchange(name: str) -> bool:
    """Return whether this build of the cryptography library supports a key exchange."""
    return name.encode() in get_kex_algs()


def allow_any_user_name() -> None:
    """Turn off AsyncSSH's SASLprep check, which refuses characters added to Unicode after 2002.

    It is not needed here, since user names are only displayed.
    """
    asyncssh.connection.saslprep = lambda s: s  # type: ignore[attr-defined]

"""Everything that touches AsyncSSH's private parts. The version is pinned for this module."""

import asyncio
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs


def transport_of(connection: asyncssh.SSHServerConnection) -> asyncio.Transport | None:
    """None once it is closed. AsyncSSH has no public way to its socket's transport."""
    return connection._transport


def send_no_filler(connection: asyncssh.SSHServerConnection) -> None:
    """AsyncSSH sends an empty packet before each real one, to guard CBC. None is offered here."""
    send = connection.send_packet

    def send_packet(kind: int, *args: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *args, **options)

    connection.send_packet = send_packet  # type: ignore[method-assign, assignment]


def has_key_exchange(name: str) -> bool:
    """Some depend on how the cryptography library was built."""
    return name.encode() in get_kex_algs()


def allow_any_user_name() -> None:
    """SASLprep refuses characters newer than 2002. It is not needed: names are only shown."""
    asyncssh.connection.saslprep = lambda s: s  # type: ignore[attr-defined]

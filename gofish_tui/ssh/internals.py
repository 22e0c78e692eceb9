"""Everything that touches AsyncSSH's private parts. The version is pinned for this module."""

import asyncio

import asyncssh
from asyncssh.kex import get_kex_algs


def transport_of(connection: asyncssh.SSHServerConnection) -> asyncio.Transport | None:
    """None once it is closed. AsyncSSH has no public way to its socket's transport."""
    return connection._transport


def has_key_exchange(name: str) -> bool:
    """Some depend on how the cryptography library was built."""
    return name.encode() in get_kex_algs()


def allow_any_user_name() -> None:
    """SASLprep refuses all that Unicode has gained since 2002. Here a name proves nothing."""
    asyncssh.connection.saslprep = lambda s: s  # type: ignore[attr-defined]

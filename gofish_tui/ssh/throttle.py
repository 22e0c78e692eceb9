"""Limits the rate at which one socket's bytes reach AsyncSSH.

AsyncSSH handles everything in one read before anything else can run, and many of its requests
bypass the limits on a session's input. So it is given small reads, at a limited rate.
"""

import asyncio
from collections.abc import Callable

import asyncssh

from gofish_tui.serving import limits
from gofish_tui.serving.token_bucket import TokenBucket

from .internals import transport_of
from .settings import MAX_UNSENT_REPLY_BYTES

_BYTES_PER_READ = 2048


class Throttle(asyncio.BufferedProtocol):
    def __init__(
        self, connection: asyncssh.SSHServerConnection, deliver: Callable[[bytes], None]
    ) -> None:
        """Take over the connection's socket.

        ``deliver`` is called with each read, to pass it on.
        """
        transport = transport_of(connection)
        assert transport
        self._connection = connection
        self._transport = transport
        self._deliver = deliver
        self._buffer = bytearray(_BYTES_PER_READ)
        self._bucket = TokenBucket()
        self._pauses = 0
        transport.set_protocol(self)

    def pause(self, seconds: float) -> None:
        """Stop reading for this long.

        If reading is already paused for longer, that pause stands.
        """
        if seconds:
            self._pauses += 1
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        self._pauses -= 1
        if not self._pauses:
            self._transport.resume_reading()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._deliver(bytes(self._buffer[:nbytes]))
        if self._transport.get_write_buffer_size() > MAX_UNSENT_REPLY_BYTES:
            self._connection.abort()
        else:
            self.pause(self._bucket.spend(nbytes / limits.BYTES_PER_SECOND))

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)

"""One channel's bytes, both ways, held to limits so that no client can disturb the rest."""

import asyncio
from collections import deque
from contextlib import suppress

import asyncssh

from gofish_tui.ui.internals import now

from . import limits
from .meter import transport_of
from .token_bucket import TokenBucket

_SLICE = 256


class ChannelIO:
    def __init__(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = channel
        self._unread: deque[tuple[float, bytes]] = deque()
        self._unread_bytes = 0
        self._arrival = asyncio.Event()
        self._ended = False
        self._bucket = TokenBucket()

    def receive(self, data: bytes) -> bool:
        """False if the client is now too far ahead."""
        self._unread_bytes += len(data)
        if self._unread_bytes > limits.MAX_UNREAD_INPUT:
            return False
        moment = now()
        self._unread += ((moment, data[at : at + _SLICE]) for at in range(0, len(data), _SLICE))
        self._arrival.set()
        return True

    def end_input(self) -> None:
        self._ended = True
        self._arrival.set()

    async def read(self) -> tuple[float, bytes]:
        """When a slice of input arrived, and the slice. It is empty at the end of input."""
        while not self._unread:
            if self._ended:
                return now(), b""
            self._arrival.clear()
            await self._arrival.wait()
        self._unread_bytes -= len(self._unread[0][1])
        return self._unread.popleft()

    async def pay(self, began: float) -> None:
        """Account for an event handled since ``began``, and wait if the client is over its rate."""
        cost = max(1 / limits.EVENTS_PER_SECOND, (now() - began) / limits.TIME_SHARE)
        await asyncio.sleep(self._bucket.spend(min(cost, 1.0)))

    @property
    def congested(self) -> bool:
        # The socket's buffer too: a client with a large window never fills the channel's.
        connection = self.channel.get_extra_info("connection")
        transport = transport_of(connection) if connection else None
        waiting = transport.get_write_buffer_size() if transport else 0
        return self.channel.get_write_buffer_size() + waiting > limits.MAX_UNSENT_OUTPUT

    def write(self, text: str, *, error: bool = False) -> None:
        with suppress(OSError):  # the client has gone, and the session is about to end
            send = self.channel.write_stderr if error else self.channel.write
            send(text.encode("utf-8", "replace"))

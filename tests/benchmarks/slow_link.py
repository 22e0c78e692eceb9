"""One player's slow link to a server on loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress

from .clients import new_address

ROUND_TRIP_SECONDS = 0.25
#: As TCP and TLS 1.3 take.
ROUND_TRIPS_TO_OPEN = 2
BYTES_PER_SECOND = 256_000 / 8
_PACKET_BYTES = 1400


class _Direction:
    """All of the link's connections share it, and their packets queue without limit."""

    def __init__(self):
        self.carried = 0
        self._free_at = 0.0

    async def carry(self, reader, writer):
        packets = asyncio.Queue()
        await asyncio.gather(self._send(reader, packets), _deliver(packets, writer))

    async def _send(self, reader, packets):
        clock = asyncio.get_running_loop().time
        with suppress(OSError):
            while packet := await reader.read(_PACKET_BYTES):
                self.carried += len(packet)
                self._free_at = max(self._free_at, clock()) + len(packet) / BYTES_PER_SECOND
                packets.put_nowait((self._free_at + ROUND_TRIP_SECONDS / 2, packet))
        packets.put_nowait((clock() + ROUND_TRIP_SECONDS / 2, b""))


async def _deliver(packets, writer):
    try:
        while True:
            due, packet = await packets.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            if not packet or writer.is_closing():
                return
            writer.write(packet)
    finally:
        writer.close()


class SlowLink:
    def __init__(self, server_port):
        self.port = 0
        self.up = _Direction()
        self.down = _Direction()
        #: A task for each connection that has been opened.
        self.connections = []
        self._server_port = server_port
        self._source = new_address(), 0

    async def accept(self, from_client, to_client):
        self.connections.append(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIPS_TO_OPEN * ROUND_TRIP_SECONDS)
            from_server, to_server = await asyncio.open_connection(
                "127.0.0.1", self._server_port, local_addr=self._source
            )
            await asyncio.gather(
                self.up.carry(from_client, to_server), self.down.carry(from_server, to_client)
            )
        to_client.close()


@asynccontextmanager
async def slow_link_to(server_port):
    link = SlowLink(server_port)
    listener = await asyncio.start_server(link.accept, "127.0.0.1", 0)
    link.port = listener.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        listener.close()
        for connection in link.connections:
            connection.cancel()
        await asyncio.gather(*link.connections)

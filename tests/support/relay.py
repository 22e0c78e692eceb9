"""A link on loopback that can stall, as weak Wi-Fi does: nothing is lost, and nothing moves."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target_port, idle_seconds):
        self._target_port, self._flowing = target_port, asyncio.Event()
        self._flowing.set()
        #: How many bytes from clients have been held up by the present stall.
        self.held = 0
        self.tasks = set()
        #: It closes a link that is idle this long, as firewalls do.
        self._idle_seconds = idle_seconds

    def stall(self):
        self.held = 0
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    async def carry(self, client_reader, client_writer):
        self.tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self._target_port)
            await asyncio.gather(
                self._pump(client_reader, writer, counted=True), self._pump(reader, client_writer)
            )

    async def _pump(self, reader, writer, counted=False):
        try:
            while data := await asyncio.wait_for(reader.read(65536), self._idle_seconds):
                self.held += len(data) if counted and not self._flowing.is_set() else 0
                await self._flowing.wait()
                writer.write(data)
        finally:
            writer.close()


@asynccontextmanager
async def relay_to(port, idle_seconds=None):
    relay = Relay(port, idle_seconds)
    listener = await asyncio.start_server(relay.carry, "127.0.0.1", 0)
    relay.port = listener.sockets[0].getsockname()[1]
    try:
        yield relay
    finally:
        listener.close()
        for task in relay.tasks:
            task.cancel()
        await asyncio.gather(*relay.tasks)

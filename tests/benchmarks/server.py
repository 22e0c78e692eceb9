"""Real SSH clients on loopback, each pressing a key a second."""

import asyncio
import time
import warnings
from contextlib import asynccontextmanager, suppress
from random import Random
from statistics import median

import psutil

from .common import BARE, GOFISH, Stopwatch, ms, p99, report

with warnings.catch_warnings(action="ignore"):
    from tests.support import ssh
from tests.support.terminals import RIGHT, ServerProcess

SECONDS, CHURN = 30, 1000
PLAY = "play --speed instant"


class Timed(Stopwatch, ssh.Client):
    def __init__(self, size):
        self.raw, self.closed = bytearray(), False

    def data_received(self, data, datatype):
        self.raw += data
        self.arrived()


class Bench(ServerProcess):
    @property
    def memory(self):
        return psutil.Process(self.process.pid).memory_full_info().pss / 1e6

    @property
    def cpu(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    async def connect(self, command=PLAY, ready=b"Your turn"):
        since = time.perf_counter()
        connection = await ssh.log_in(self.port)
        client = await ssh.start(connection, command, size=(100, 30), kind=Timed)
        client.wait = await client.time_until(ready, since=since)
        return client

    async def seat(self):
        """A client whose cursor can move. Now and then the bot's first turn leaves one rank."""
        for _ in range(3):
            client = await self.connect()
            with suppress(TimeoutError):
                await asyncio.wait_for(client.time_key(RIGHT), 2)
                return client
            client.connection.close()
        raise TimeoutError("a cursor key painted nothing at three tables running")

    async def busy(self, work):
        """The result of some work, and the server's share of a core during it."""
        began, cpu = time.perf_counter(), self.cpu
        result = await work
        return result, (self.cpu - cpu) / (time.perf_counter() - began)


@asynccontextmanager
async def served(home, command=GOFISH):
    limits = ["--max-connections", "300", "--max-per-address", "300", "--max-tables", "300"]
    server = await Bench().start(home, *limits, command=command)
    try:
        (await server.connect()).connection.close()
        yield server
    finally:
        server.kill()


async def pressing(clients, seconds=SECONDS, press=lambda client: client.time_key(RIGHT)):
    times, sizes, rng = [], [], Random(1)

    async def player(client):
        due = time.perf_counter() + rng.random()
        for _ in range(seconds):
            await asyncio.sleep(due - time.perf_counter())
            times.append(await press(client))
            sizes.append(len(client.raw))
            due += rng.uniform(0.8, 1.2)

    await asyncio.gather(*map(player, clients))
    return times, sizes


async def measure(home):
    async with served(home / "floor", BARE) as bare, served(home / "game") as game:
        floor, ours = await _connecting(bare, game)
    report("connect to a playable table", f"{ms(ours)}, bare {ms(floor)}: {ours / floor:.2f}x")
    for name, command in (("bare app", BARE), ("game", GOFISH)):
        async with served(home / name, command) as server:
            await _crowd(server, name)
    async with served(home / "tables") as server:
        await _tables(server)
    async with served(home / "churn") as server:
        await _churn(server)


async def _connecting(*servers):
    """Turn about, so that a change in the machine's speed falls on each alike."""
    waits = {server: [] for server in servers}
    for _ in range(50):
        for server, samples in waits.items():
            client = await server.connect()
            samples.append(client.wait)
            await asyncio.sleep(0.05)
            client.connection.close()
            await asyncio.sleep(0.05)
    return [median(samples) for samples in waits.values()]


async def _crowd(server, name):
    clients = [await server.seat()]
    await asyncio.sleep(0.5)
    lone = median((await pressing(clients))[0])
    report(f"{name}, 1 player: median key to paint", ms(lone))
    for count in (100, 200):
        before, had = server.memory, len(clients)
        clients += [await server.seat() for _ in range(count - had)]
        await asyncio.sleep(1)
        (times, sizes), load = await server.busy(pressing(clients))
        label, tail = f"{name}, {count} players:", p99(times)
        report(f"{label} p50, p99", f"{ms(median(times))}, {ms(tail)}: {tail / lone:.1f}x lone")
        report(f"{label} memory each", f"{(server.memory - before) / (count - had):.2f} MB")
        _, idle = await server.busy(asyncio.sleep(10))
        report(f"{label} CPU busy, idle", f"{load:.0%}, {idle:.1%}")
    report(f"{name}: bytes for a cursor key, at most", max(sizes))
    for client in clients:
        client.connection.abort()


async def _tables(server):
    clients = []
    for table in range(25):
        opening = f"play --seats human,human,human,human --table t{table} --speed normal"
        for command in (opening, *[f"join t{table} --speed normal"] * 3):
            clients.append(await server.connect(command, b"menu"))

    plans, asks = {client: [] for client in clients}, []

    async def press(client):
        """On one's turn: a rank, a player, the ask. At the end, a rematch. Else the cursor."""
        if b"Game over" in client.raw:
            plans[client] = ["n"]
        elif b"Your turn" in client.raw and not plans[client]:
            plans[client] = ["\r", "\t", RIGHT]
        keys = plans[client].pop() if plans[client] else RIGHT
        asks.append(keys == "\r")
        try:
            return await asyncio.wait_for(client.time_key(keys), 0.8)
        except TimeoutError:  # with one rank or none in hand, a cursor key changes nothing
            return None

    (times, _), load = await server.busy(pressing(clients, SECONDS * 2, press))
    painted = [seconds for seconds in times if seconds is not None]
    label = "25 tables of four at normal speed:"
    report(f"{label} p50, p99", f"{ms(median(painted))}, {ms(p99(painted))}, CPU {load:.0%}")
    report(
        "  keys, asks, keys that painted nothing", f"{len(times)}, {sum(asks)}, {times.count(None)}"
    )
    for client in clients:
        client.connection.abort()


async def _churn(server):
    readings = []
    for number in range(1, CHURN + 1):
        client = await server.connect()
        client.connection.abort() if number % 2 else client.connection.close()
        if number % (CHURN // 5) == 0:
            readings.append(f"{server.memory:.0f}")
    report(f"memory after each {CHURN // 5} connects", f"{', '.join(readings)} MB")

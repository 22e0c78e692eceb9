"""One player's keys, while another address does all that the default limits allow it."""

import asyncio
import itertools
import sys
import time
import warnings
from contextlib import suppress
from random import Random
from statistics import median

import psutil

from .common import GOFISH, Stopwatch, ms, report

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from tests.support import ssh
from tests.support.terminals import RIGHT, ServerProcess

NEIGHBOUR = "127.0.0.2"
CONNECTIONS, LARGEST = 40, (300, 100)
SETTLE_SECONDS, KEYS = 8, 150
EXPERTS = "play --seats human,bot0=expert,bot1=expert,bot2=expert,bot3=expert"


class Timed(Stopwatch, ssh.Client):
    def __init__(self, size):
        self.raw, self.closed = bytearray(), False

    def data_received(self, data, datatype):
        self.raw += data
        self.arrived()


class Deaf(ssh.Client):
    """Reads all that it is sent, and keeps none of it."""

    def __init__(self, size):
        self.closed, self.answered = False, asyncio.Event()

    def data_received(self, data, datatype):
        self.answered.set()

    def connection_lost(self, exc):
        self.closed = True
        self.answered.set()

    async def answer(self):
        with suppress(TimeoutError):
            await asyncio.wait_for(self.answered.wait(), 5)
        self.answered.clear()


async def _log_in(port):
    return await ssh.log_in(port, key=ssh.new_key(), local_addr=(NEIGHBOUR, 0))


async def _open(port, command, **options):
    client = await ssh.start(await _log_in(port), command, size=LARGEST, kind=Deaf, **options)
    await client.answer()
    return client


async def resizing(port, number):
    client = await _open(port, "play --speed instant")
    for width in itertools.cycle((290, 300)):
        client.channel.change_terminal_size(width, 100)
        await asyncio.sleep(0.25)


async def changing_screens(port, number):
    client = await _open(port, "play --speed instant")
    while True:
        client.send("?")
        await client.answer()


async def starting_apps(port, number):
    connection = await _log_in(port)
    while True:
        clients = [await ssh.start(connection, size=LARGEST, kind=Deaf) for _ in range(4)]
        for client in clients:
            await client.answer()
            client.send("\x03")
        for client in clients:
            await client.channel.wait_closed()
        await asyncio.sleep(0.1)


async def logging_in(port, number):
    while True:
        with suppress(asyncssh.Error, OSError):
            async with await _log_in(port) as connection:
                await connection.run("stats")


async def opening_dailies_and_puzzles(port, number):
    while True:
        with suppress(asyncssh.Error, OSError):
            async with await _log_in(port) as connection:
                await connection.run("daily" if number % 2 else "puzzle --level 3", input="\n")


async def playing_experts_in_line_mode(port, number):
    client = await _open(port, f"{EXPERTS} --speed instant", term=None)
    for bot, rank in zip(itertools.cycle("0123"), itertools.cycle("23456789tjqka")):
        client.send(f"hint\nbot{bot} {rank}\nnext\n")
        await client.answer()
        await asyncio.sleep(0.1)  # or it would be dropped for sending too far ahead


async def watching_animations(port, number):
    if number:
        await asyncio.sleep(1)
    command = "watch stage" if number else f"{EXPERTS} --table stage"
    client = await _open(port, f"{command} --speed fast")
    while True:
        client.send("" if number else "\rn")
        await asyncio.sleep(1)


async def sending_bytes(port, number):
    client = await _open(port, "play --speed instant")
    while True:
        for _ in range(100):
            client.connection.send_debug("x")
        await asyncio.sleep(0.2)


NUISANCES = (
    resizing,
    changing_screens,
    starting_apps,
    logging_in,
    opening_dailies_and_puzzles,
    playing_experts_in_line_mode,
    watching_animations,
    sending_bytes,
)


async def _seat(port):
    """A player whose cursor can move. Now and then the bot's first turn leaves one rank."""
    while True:
        client = await ssh.start(
            await ssh.log_in(port), "play --speed instant --private", size=(100, 30), kind=Timed
        )
        await client.time_until(b"Your turn", since=0)
        with suppress(TimeoutError):
            await asyncio.wait_for(client.time_key(RIGHT), 2)
            return client
        client.connection.close()


async def _keys(client, count):
    rng, times = Random(1), []
    for _ in range(count):
        await asyncio.sleep(rng.uniform(0.05, 0.15))
        times.append(await client.time_key(RIGHT))
    return sorted(times)


async def _compare(server, nuisance):
    player, process = await _seat(server.port), psutil.Process(server.process.pid)
    quiet = median(await _keys(player, KEYS // 3))
    # In a process of its own, so that its work is not counted as the server's.
    neighbour = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, str(server.port), nuisance.__name__
    )
    try:
        await asyncio.sleep(SETTLE_SECONDS)
        began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
        times = await _keys(player, KEYS)
        busy = (sum(process.cpu_times()[:2]) - cpu) / (time.perf_counter() - began)
        assert neighbour.returncode is None, "the neighbour stopped before the end"
    finally:
        with suppress(ProcessLookupError):
            neighbour.kill()
        await neighbour.wait()
        player.connection.abort()
    middle, tail = median(times), times[int(len(times) * 0.95)]
    figures = f"{ms(middle)}, quiet {ms(quiet)}: {middle / quiet:.1f}x"
    report(nuisance.__name__.replace("_", " "), f"{figures}; p95 {ms(tail)}; CPU {busy:.0%}")


async def measure(home):
    for nuisance in NUISANCES:
        server = await ServerProcess().start(home / nuisance.__name__, command=GOFISH)
        try:
            await _compare(server, nuisance)
        finally:
            server.kill()


async def _be_a_nuisance(port, name):
    async with asyncio.timeout(600):
        await asyncio.gather(*(globals()[name](port, number) for number in range(CONNECTIONS)))


if __name__ == "__main__":
    asyncio.run(_be_a_nuisance(int(sys.argv[1]), sys.argv[2]))

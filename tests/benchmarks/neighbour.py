"""One player's keys, while another address does all that the default limits allow it."""

import asyncio
import itertools
import sys
from contextlib import suppress
from statistics import median

import asyncssh

from .builds import OURS, ROOT
from .clients import ssh
from .common import heading, ms, p95, row, times
from .play import Gauge, cursor_keys, table_with_a_cursor
from .profiling import profiled

NEIGHBOUR = "127.0.0.2"
CONNECTIONS_PER_SERVER, LARGEST = 40, (300, 100)
SETTLE_SECONDS, SECONDS = 4, 5
EXPERTS = "play --seats human,bot0=expert,bot1=expert,bot2=expert,bot3=expert"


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


async def _compare(run, server, nuisance):
    _, player = await table_with_a_cursor(server.port)
    quiet = median(await cursor_keys(player, SECONDS / 2))
    # In a process of its own, so that its work does not hold up the player's stopwatch.
    neighbour = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, str(server.port), nuisance.__name__, cwd=ROOT
    )
    try:
        await asyncio.sleep(SETTLE_SECONDS)
        async with profiled(run, OURS, server, nuisance.__name__):
            gauge = Gauge(server)
            keys = await cursor_keys(player, run.seconds or SECONDS)
            busy = gauge.share
        assert neighbour.returncode is None, "the neighbour stopped before the end"
    finally:
        with suppress(ProcessLookupError):
            neighbour.kill()
        await neighbour.wait()
    latency = ms(quiet), ms(median(keys)), times(median(keys) / quiet), ms(p95(keys))
    row(nuisance.__name__.replace("_", " ").capitalize(), f"{busy:.0%}", *latency)


async def measure(run):
    title = f"{CONNECTIONS_PER_SERVER} connections from one address"
    heading(title, "CPU", "Quiet key", "Median", "Median over quiet", "p95")
    for nuisance in NUISANCES:
        if run.only in nuisance.__name__:
            async with OURS.serving(run.home / nuisance.__name__) as server:
                await _compare(run, server, nuisance)


async def _be_a_nuisance(port, name):
    async with asyncio.timeout(600):
        await asyncio.gather(
            *(globals()[name](port, number) for number in range(CONNECTIONS_PER_SERVER))
        )


if __name__ == "__main__":
    asyncio.run(_be_a_nuisance(int(sys.argv[1]), sys.argv[2]))

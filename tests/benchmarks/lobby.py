"""A seated player's keys, beside a full lobby whose list of names changes twice a second."""

import asyncio
from itertools import count
from statistics import median

from .builds import ROOMY
from .clients import connect
from .common import heading, ms, p95, row, times
from .play import Gauge, cursor_keys, quiet_median, running, table_with_a_cursor
from .profiling import profiled

PEOPLE, SETTLE_SECONDS, SECONDS = 200, 3, 10


async def measure(run):
    await beside(run, "lobby", f"{run.players or PEOPLE} in the lobby", _fill)


async def _fill(run, port):
    for number in range(run.players or PEOPLE):
        await (await connect(port, name=f"p{number}")).shows("Here now")
    return _visitors(port)


async def _visitors(port):
    async def visit(name):
        visitor = await connect(port, name=name)
        await visitor.shows("Here now")
        await asyncio.sleep(0.5)
        visitor.close()

    async with asyncio.TaskGroup() as group:
        for number in count():
            group.create_task(visit(f"a{number}"))
            await asyncio.sleep(1)


async def beside(run, name, title, fill):
    """``fill`` brings the others in, and gives what goes on among them."""
    heading(title, "CPU", "Quiet key", "Median", "p95", "p95 over quiet")
    for build in run.builds:
        async with build.serving(run.home, *ROOMY, "--idle-seconds", 3600) as server:
            quiet = await quiet_median(server.port)
            _, player = await table_with_a_cursor(server.port)
            async with running(await fill(run, server.port)):
                await asyncio.sleep(SETTLE_SECONDS)
                async with profiled(run, build, server, name):
                    gauge = Gauge(server)
                    keys = await cursor_keys(player, run.seconds or SECONDS)
                    latency = ms(quiet), ms(median(keys)), ms(p95(keys)), times(p95(keys) / quiet)
                    row(build.name, f"{gauge.share:.0%}", *latency)

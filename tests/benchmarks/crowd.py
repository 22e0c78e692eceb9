"""A server full of tables of two, each asking every 2.5 s."""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

from .builds import ROOMY
from .common import heading, ms, p95, row, times
from .play import ASK_SECONDS, Gauge, Table, quiet_median
from .profiling import profiled

PLAYERS, SECONDS = 100, 15
#: Of the p95, over a quiet server's median.
MOST_SLOWDOWN = 10
#: Between tables. In a rush the server would give up motion, and start the trial without it.
ARRIVAL_SECONDS = 0.25


class Crowd:
    def __init__(self, run, build, server, quiet):
        self._run, self._build, self._server, self._quiet = run, build, server, quiet
        self._tables, self.playing = [], []

    async def grow(self, players):
        """The new tables start together, so that the last is not seated on a busier server."""
        new = []
        while len(self._tables) + len(new) < players / 2:
            new.append(await Table.open(self._server.port))
            await asyncio.sleep(ARRIVAL_SECONDS)
        self._tables += new
        self.playing += [asyncio.create_task(table.play()) for table in new]
        await asyncio.sleep(ASK_SECONDS)

    async def trial(self, seconds):
        """Prints a row. True if keys stayed quick and the tables kept their pace."""
        tables = self._tables
        players = [player for table in tables for player in table.players]
        async with profiled(self._run, self._build, self._server, f"crowd-{len(players)}"):
            for table in tables:
                table.keys, table.asks = [], 0
            gauge, frames = Gauge(self._server), sum(each.frames for each in players)
            for failed in (await asyncio.wait(self.playing, timeout=seconds))[0]:
                failed.result()
            keys = [each for table in tables for each in table.keys]
            asks, busy = sum(table.asks for table in tables), gauge.share
            frames = sum(each.frames for each in players) - frames
        slowdown = p95(keys) / self._quiet
        load = len(players), f"{asks / seconds:.1f}", f"{frames / asks / 2:.0f}", f"{busy:.0%}"
        latency = ms(self._quiet), ms(median(keys)), ms(p95(keys)), times(slowdown)
        row(self._build.name, *load, *latency)
        return slowdown <= MOST_SLOWDOWN and asks / seconds > 0.9 * len(tables) / ASK_SECONDS


@asynccontextmanager
async def gathering(run, build):
    async with build.serving(run.home, *ROOMY, "--idle-seconds", 3600) as server:
        crowd = Crowd(run, build, server, await quiet_median(server.port))
        try:
            yield crowd
        finally:
            for task in crowd.playing:
                task.cancel()


def print_heading():
    load = "Players", "Asks a second", "Frames an ask", "CPU"
    heading("Tables of two", *load, "Quiet key", "Median", "p95", "p95 over quiet")


async def measure(run):
    print_heading()
    for build in run.builds:
        async with gathering(run, build) as crowd:
            await crowd.grow(run.players or PLAYERS)
            await crowd.trial(run.seconds or SECONDS)

"""A server full of tables of two, each asking every 2.5 s."""

import asyncio
import re
from contextlib import asynccontextmanager
from statistics import median

from .builds import OURS, ROOMY
from .common import heading, ms, p95, row, times
from .play import ASK_SECONDS, Gauge, Table, quiet_median
from .profiling import profiled

PLAYERS, SECONDS = 100, 15
#: Of the p95, over a quiet server's median.
MOST_SLOWDOWN = 10
#: Between tables. In a rush the server would give up motion, and start the trial without it.
ARRIVAL_SECONDS = 0.25
#: For browsers, which come by way of the lobby and set-up, and once others are playing.
SLOW_ARRIVAL_SECONDS = 1.0


class Crowd:
    def __init__(self, run, build, server, quiet, in_browsers):
        self._url = in_browsers and re.search(r"http://\S+", server.log)[0]
        self._run, self._build, self._server, self._quiet = run, build, server, quiet
        self.tables, self.playing = [], []

    async def grow(self, players):
        """The new tables start together, so that the last is not seated on a busier server."""
        new = []
        while len(self.tables) + len(new) < players / 2:
            url, port = self._url, self._server.port
            new.append(await (Table.open_in_browsers(url) if url else Table.open(port)))
            await asyncio.sleep(SLOW_ARRIVAL_SECONDS if url or self.tables else ARRIVAL_SECONDS)
        self.tables += new
        self.playing += [asyncio.create_task(table.play()) for table in new]
        await asyncio.sleep(ASK_SECONDS)

    async def trial(self, seconds):
        """Prints a row. True if keys stayed quick and the tables kept their pace."""
        tables = self.tables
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
        load += (ms(busy * seconds / asks),)
        latency = ms(self._quiet), ms(median(keys)), ms(p95(keys)), times(slowdown)
        row(f"{self._build.name}, {'browsers' if self._url else 'SSH'}", *load, *latency)
        return slowdown <= MOST_SLOWDOWN and asks / seconds > 0.9 * len(tables) / ASK_SECONDS


@asynccontextmanager
async def gathering(run, build, *, in_browsers=False):
    options = *ROOMY, "--idle-seconds", 3600, *(("--web-port", 0) if in_browsers else ())
    async with build.serving(run.home, *options) as server:
        crowd = Crowd(run, build, server, await quiet_median(server.port), in_browsers)
        try:
            yield crowd
        finally:
            for task in crowd.playing:
                task.cancel()
            for table in crowd.tables:
                table.close()
            await asyncio.sleep(0.1)


def print_heading():
    load = "Players", "Asks a second", "Frames an ask", "CPU", "CPU an ask"
    heading("Tables of two", *load, "Quiet key", "Median", "p95", "p95 over quiet")


async def measure(run):
    print_heading()
    # A page speaks only to the server that it came from, so the baseline has no such row.
    for build, in_browsers in (*((each, False) for each in run.builds), (OURS, True)):
        async with gathering(run, build, in_browsers=in_browsers) as crowd:
            await crowd.grow(run.players or PLAYERS)
            await crowd.trial(run.seconds or SECONDS)

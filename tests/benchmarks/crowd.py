"""A server full of tables of two, each asking every 2.5 s."""

import asyncio
from statistics import median
from typing import NamedTuple

from .builds import ROOMY
from .common import heading, ms, p95, row, times
from .play import Gauge, Table, quiet_median, running
from .profiling import profiled

PLAYERS, SETTLE_SECONDS, SECONDS = 100, 5, 20


class Crowded(NamedTuple):
    players: int
    quiet: float
    keys: list[float]
    asks_a_second: float
    busy: float

    @property
    def slowdown(self):
        return p95(self.keys) / self.quiet

    def print(self, build):
        latency = ms(self.quiet), ms(median(self.keys)), ms(p95(self.keys)), times(self.slowdown)
        row(build.name, self.players, f"{self.asks_a_second:.1f}", f"{self.busy:.0%}", *latency)


def print_heading():
    heading("", "Players", "Asks a second", "CPU", "Quiet key", "Median", "p95", "p95 over quiet")


async def measure(run):
    print_heading()
    for build in run.builds:
        (await crowded(run, build, run.players or PLAYERS, run.seconds or SECONDS)).print(build)


async def crowded(run, build, players, seconds):
    async with build.serving(run.home / str(players), *ROOMY) as server:
        quiet, tables = await quiet_median(server.port), []
        # Nobody moves until all are seated, or a busy server would ask the last ones to wait.
        while len(tables) * 2 < players:
            tables.append(await Table.open(server.port))
        async with running(*(table.play() for table in tables)):
            await asyncio.sleep(SETTLE_SECONDS)
            async with profiled(run, build, server, f"crowd-{players}"):
                for table in tables:
                    table.keys, table.asks = [], 0
                gauge = Gauge(server)
                await asyncio.sleep(seconds)
                keys = [each for table in tables for each in table.keys]
                asks = sum(table.asks for table in tables) / seconds
                return Crowded(players, quiet, keys, asks, gauge.share)

"""The server's CPU for an ask and its animation, on both players' screens."""

import asyncio
from typing import NamedTuple

from .common import compare, compare_heading, ms, whole
from .play import Gauge, Table, running
from .profiling import profiled

#: Each case's size, and how its people play.
CASES = {
    "80×24": ((80, 24), Table.play),
    "140×40": ((140, 40), Table.play),
    "Impatient, 80×24": ((80, 24), Table.play_impatiently),
}
#: Few enough that no build is busy enough to leave out motion.
TABLES = 6
#: Longer than a server goes without motion after a busy moment, such as everyone arriving.
WARM_UP_SECONDS, SECONDS = 14, 60


class Cost(NamedTuple):
    cpu: float
    sent: float
    frames: float
    asks: int
    busiest: float


async def measure(run):
    cases = [name for name in CASES if run.only in name.replace("×", "x")]
    # All at once, so that the machine's changes of speed fall on each alike.
    costs = await asyncio.gather(
        *(asyncio.gather(*(_cost(run, build, name) for build in run.builds)) for name in cases)
    )
    compare_heading("An ask at a table of two", run.builds)
    for name, each in zip(cases, costs, strict=True):
        compare(f"{name}: server CPU", [cost.cpu for cost in each], ms)
        compare(f"{name}: bytes to each player", [cost.sent for cost in each], whole)
        compare(f"{name}: frames to each player", [cost.frames for cost in each], whole)
        compare(f"{name}: asks measured", [cost.asks for cost in each], whole)
        compare(f"{name}: busiest half second", [cost.busiest for cost in each], "{:.0%}".format)


async def _cost(run, build, case):
    size, play = CASES[case]
    name = f"asks-{list(CASES).index(case)}"
    async with build.serving(run.home / name) as server:
        count = run.players // 2 if run.players else TABLES
        tables = [await Table.open(server.port, size, browsing=False) for _ in range(count)]
        players = [player for table in tables for player in table.players]
        async with running(*map(play, tables)):
            await asyncio.sleep(WARM_UP_SECONDS)
            async with profiled(run, build, server, name):
                for table in tables:
                    table.asks = 0
                for player in players:
                    player.received = player.frames = 0
                gauge, busiest = Gauge(server), 0
                for _ in range(round((run.seconds or SECONDS) * 2)):
                    moment = Gauge(server)
                    await asyncio.sleep(0.5)
                    busiest = max(busiest, moment.share)
                asks = sum(table.asks for table in tables)
                sent = sum(player.received for player in players) / asks / 2
                frames = sum(player.frames for player in players) / asks / 2
                return Cost(gauge.seconds / asks, sent, frames, asks, busiest)

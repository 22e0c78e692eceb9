"""The installed command in a pseudo-terminal, turn about with the bare app."""

import asyncio
import time
from statistics import median

import psutil

from tests.support.terminals import LEFT, RIGHT, Terminal, environment

from .common import BARE, GOFISH, Stopwatch, ms, report

PLAY = [*GOFISH, "play", "--seed", "1", "--speed", "instant"]
STARTS, KEYS, DEALS, IDLE_SECONDS = 15, 200, 100, 10


class Timed(Stopwatch, Terminal):
    def read(self):
        super().read()
        self.arrived()


async def started(command, home, ready=b"Your turn"):
    since = time.perf_counter()
    terminal = Timed(command, environment(home, COLORTERM="truecolor"))
    return terminal, await terminal.time_until(ready, since=since)


async def measure(home):
    await _start_up(home)
    bare, game = [(await started(command, home))[0] for command in (BARE, PLAY)]
    await _keys(bare, game)
    bare.close()
    await _idle(game)
    await _long_sitting(game)
    game.close()


async def _start_up(home):
    times = {"bare": [], "game": []}
    for _ in range(STARTS + 1):
        for name, command in (("bare", BARE), ("game", PLAY)):
            terminal, seconds = await started(command, home)
            terminal.close()
            times[name].append(seconds)
    bare, game = (median(samples[1:]) for samples in times.values())
    report("start to a playable table", f"{ms(game)}, bare {ms(bare)}: {game / bare:.2f}x")


async def _keys(bare, game):
    times, sizes = {bare: [], game: []}, []
    await asyncio.sleep(0.5)
    for press in range(KEYS):
        for terminal, samples in times.items():
            samples.append(await terminal.time_key(RIGHT if press % 20 < 10 else LEFT))
            await asyncio.sleep(0.025)
        sizes.append(len(game.raw))
    floor, ours = map(median, times.values())
    report("cursor key to paint", f"{ms(ours)}, bare {ms(floor)}: {ours / floor:.2f}x")
    report("bytes for a cursor key, at most", max(sizes))


async def _idle(game):
    process = psutil.Process(game.process.pid)
    game.raw.clear()
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(IDLE_SECONDS)
    used = sum(process.cpu_times()[:2]) - before
    report(f"idle for {IDLE_SECONDS} s", f"{used:.2f} s of CPU, {len(game.raw)} bytes")


async def _long_sitting(game):
    process, deals = psutil.Process(game.process.pid), []
    for _ in range(DEALS):
        times = []
        while b"Game over" not in game.raw:
            times.append(await game.time_key(f"{RIGHT}\r"))
            await asyncio.sleep(0.02)
        deals.append((times, process.memory_info().rss))
        await game.time_until(b"Your turn", keys="n")
    for name, some in (("deals 1 to 5", deals[:5]), (f"deals {DEALS - 4} to {DEALS}", deals[-5:])):
        typical = median(seconds for times, _ in some for seconds in times)
        report(f"{name}: move to paint, memory", f"{ms(typical)}, {some[-1][1] / 1e6:.1f} MB")

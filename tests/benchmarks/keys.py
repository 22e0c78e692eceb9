"""A cursor key at a local table, and then nothing at all."""

import asyncio
from contextlib import ExitStack, closing
from statistics import median

from tests.support.terminals import RIGHT

from .builds import at_rest, cpu
from .common import compare, compare_heading, ms, whole
from .start import PLAY

CASES = {
    "80×24": ((80, 24), {}),
    "140×40": ((140, 40), {}),
    "140×40, true colour": ((140, 40), {"COLORTERM": "truecolor"}),
}
KEYS, IDLE_SECONDS = 60, 5


async def measure(run):
    compare_heading("At a table", run.with_bare)
    with ExitStack() as stack:
        for name, (size, variables) in CASES.items():
            terminals = [
                stack.enter_context(closing(build.start(run.home, *PLAY, size=size, **variables)))
                for build in run.with_bare
            ]
            for terminal in terminals:
                await terminal.shows("Your turn")
            rounds = [[await _key(each) for each in terminals] for _ in range(KEYS)]
            waits, costs, sizes = zip(*(zip(*each) for each in zip(*rounds)))  # noqa: B905
            compare(f"{name}: cursor key to paint", map(median, waits), ms)
            compare(f"{name}: its CPU", map(median, costs), ms)
            compare(f"{name}: its bytes, at most", map(max, sizes), whole)
        await _idle(terminals)


async def _key(terminal):
    used, received = cpu(terminal), terminal.received
    seconds = await terminal.press(RIGHT, "prompt")
    return seconds, await at_rest(terminal, 0.02) - used, terminal.received - received


async def _idle(terminals):
    await asyncio.sleep(1)
    before = {each: (cpu(each), each.received) for each in terminals}
    await asyncio.sleep(IDLE_SECONDS)
    name = f"Idle for {IDLE_SECONDS} s"
    compare(f"{name}: CPU", [cpu(each) - was[0] for each, was in before.items()], ms)
    compare(f"{name}: bytes", [each.received - was[1] for each, was in before.items()], whole)

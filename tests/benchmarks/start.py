"""From the command to a playable table. The builds take turns, so each meets the same noise."""

from statistics import median
from time import perf_counter

from .builds import cpu, megabytes
from .common import compare, compare_heading, mb, ms

PLAY = "play", "--seed", "1", "--speed", "instant"
STARTS = 31


async def measure(run):
    samples = {build: [] for build in run.with_bare}
    for _ in range(STARTS + 1):
        for build, some in samples.items():
            began = perf_counter()
            terminal = build.start(run.home, *PLAY)
            try:
                seconds = await terminal.shows("Your turn") - began
                some.append((seconds, cpu(terminal), megabytes(terminal)))
            finally:
                terminal.close()
    compare_heading("Starting", run.with_bare)
    for at, (name, spell) in enumerate((("To `Your turn`", ms), ("CPU", ms), ("Memory", mb))):
        # The first start also compiles the source and makes the database.
        compare(name, [median(each[at] for each in some[1:]) for some in samples.values()], spell)

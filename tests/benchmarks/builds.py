"""The programs being compared, and their processes. The clocks here are Linux's."""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.support.terminals import ServerProcess, environment

from .clients import Local

ROOT = Path(__file__).parents[2]
ROOMY = ("--max-connections", 2000, "--max-tables", 2000)


@dataclass(frozen=True)
class Build:
    name: str
    command: tuple[str, ...]
    variables: dict[str, str] = field(default_factory=dict, compare=False)

    def start(self, home, *args, size=(80, 24), **variables):
        env = environment(home / self.name, **self.variables, **variables)
        return Local([*self.command, *args], env, size)

    @asynccontextmanager
    async def serving(self, home, *args):
        home.mkdir(parents=True, exist_ok=True)
        server = ServerProcess()
        try:
            yield await server.start(
                home / self.name, *args, command=self.command, **self.variables
            )
        finally:
            server.kill()


# -P keeps the working directory off the path, where it would stand in for the baseline.
_GAME = "-P", "-m", "gofish_tui"
OURS = Build("Game", (sys.executable, *_GAME), {"PYTHONPATH": str(ROOT)})
BARE = Build(
    "Bare", (sys.executable, "-P", str(Path(__file__).with_name("bare.py"))), OURS.variables
)


def baseline(wanted):
    """Return the build in another checkout, or the one that another Python has installed."""
    if Path(wanted, "gofish_tui").is_dir():
        return Build("Baseline", OURS.command, {"PYTHONPATH": str(Path(wanted).absolute())})
    if Path(wanted).is_file():
        return Build("Baseline", (str(Path(wanted).absolute()), *_GAME))
    sys.exit(f"--baseline takes a checkout or the path of a Python, not {wanted!r}")


def web_port(server):
    return int(re.search(r"http://[^\s/]+:(\d+)", server.log)[1])


def cpu(program):
    """Seconds used by all its threads. Unlike /proc, this clock counts finer than 10 ms."""
    return time.clock_gettime(~program.process.pid << 3 | 2)


def megabytes(program):
    """Private memory, since what is shared depends on what else is running."""
    return psutil.Process(program.process.pid).memory_full_info().uss / 1e6


async def at_rest(program, seconds=0.05):
    """Its CPU time, once it has been doing nothing for a while."""
    process = psutil.Process(program.process.pid)
    while True:
        before = cpu(program)
        await asyncio.sleep(seconds)
        if cpu(program) - before < seconds / 200 and process.status() != psutil.STATUS_RUNNING:
            return cpu(program)

import asyncio
import sys
import time
from pathlib import Path

GOFISH = [str(Path(sys.executable).with_name("gofish"))]
BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]


def report(name, value):
    print(f"  {name:<46}{value}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f} ms" if seconds < 0.01 else f"{seconds * 1000:.0f} ms"


def p99(samples):
    return sorted(samples)[int(len(samples) * 0.99)]


class Stopwatch:
    """Times output as it arrives. Emulating the terminal would cost more than the game does."""

    _wanted = None

    def arrived(self):
        if self._wanted and any(words in self.raw for words in self._wanted[0]):
            if not self._wanted[1].done():
                self._wanted[1].set_result(time.perf_counter())
            self._wanted = None

    async def time_until(self, *words, keys=None, since=None):
        future = asyncio.get_running_loop().create_future()
        self._wanted = words, future
        if keys:
            self.raw.clear()
            since = time.perf_counter()
            self.send(keys)
        self.arrived()
        return await asyncio.wait_for(future, 60) - since

    async def time_key(self, keys):
        """Until the end of the first frame that follows."""
        return await self.time_until(b"\x1b[0m", keys=keys)

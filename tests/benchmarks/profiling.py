"""Where a server's time in Python goes, sampled by py-spy. System calls are left out."""

import asyncio
import re
import signal
import sys
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

from .builds import OURS

_SHOWN = 45


@asynccontextmanager
async def profiled(run, build, server, name):
    """Leaves folded stacks, which speedscope and flame graph tools read, and a summary."""
    if not run.profile or build != OURS:
        yield
        return
    run.profile.mkdir(parents=True, exist_ok=True)
    stacks = run.profile / f"{name}.folded"
    spy = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("py-spy"),
        *("record", "--pid", str(server.process.pid), "--output", stacks, "--format", "raw"),
        *("--rate", "250", "--function", "--nonblocking", "--gil"),
        stdout=asyncio.subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        spy.send_signal(signal.SIGINT)
        await spy.wait()
    stacks.with_suffix(".txt").write_text(summary(stacks.read_text("utf-8", "replace")), "utf-8")


def summary(folded):
    within, itself = Counter(), Counter()
    # The server is not paused for a sample, so now and then one is garbled.
    for stack, count in re.findall(r"(?m)^(.*) (\d+)$", folded):
        calls = stack.split(";")
        within.update(dict.fromkeys(calls, int(count)))
        itself[calls[-1]] += int(count)
    lines = [f"{itself.total()} samples"]
    for title, counts, most in (("With callees", within, 3 * _SHOWN), ("Alone", itself, _SHOWN)):
        lines += "", title
        lines += (f"{n / itself.total():6.1%}  {call}" for call, n in counts.most_common(most))
    return "\n".join([*lines, ""])

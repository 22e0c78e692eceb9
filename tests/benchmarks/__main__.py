"""Speed, as players meet it. Each part prints a table of docs/dev/speed.md."""

import argparse
import asyncio
import sys
import traceback
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from .builds import OURS, baseline
from .common import Run

PARTS = (
    *("start", "keys", "screens", "game", "sitting", "widgets", "engine", "history"),
    *("sessions", "asks", "crowd", "capacity", "lobby", "watchers", "neighbour"),
    *("visit", "distant"),
)
#: These run only when they are named.
LONG_PARTS = ("memory", "cluster", "literature")
#: For any one part, unless it has its own.
MOST_SECONDS = 420


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    add, known = parser.add_argument, (*PARTS, *LONG_PARTS)
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(known)} (all but the last three)")
    add("--baseline", metavar="BUILD", help="a checkout or Python to measure as well")
    add("--seconds", type=float, help="how long to measure each load on a server")
    add("--players", type=int, help="how many people make each load")
    add("--only", metavar="WORDS", help="only the sizes or nuisances with these in their name")
    add("--profile", type=Path, metavar="FOLDER", help="sample the game's server with py-spy")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(known):
        parser.error(f"unknown part {unknown.pop()!r}: choose from {', '.join(known)}")
    with TemporaryDirectory() as folder:
        other = baseline(args.baseline) if args.baseline else None
        builds = (OURS, other) if other else (OURS,)
        failed = []
        for part in args.parts or PARTS:
            print(f"\n<!-- {part} -->", flush=True)
            (home := Path(folder, part)).mkdir(exist_ok=True)
            run = Run(home, builds, args.seconds, args.players, args.only or "", args.profile)
            try:
                asyncio.run(_measure(part, run))
            except Exception:
                traceback.print_exc()
                failed.append(part)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


async def _measure(part, run):
    module = import_module(f"{__package__}.{part}")
    seconds = getattr(module, "MOST_SECONDS", MOST_SECONDS) + 10 * (run.seconds or 0)
    async with asyncio.timeout(seconds):
        await module.measure(run)


if __name__ == "__main__":
    main()

"""Speed, measured on the installed game: ``python -m tests.benchmarks [PART ...]``."""

import asyncio
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("local", "engine", "history", "server", "neighbour")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"Unknown part {unknown.pop()!r}: choose from {', '.join(PARTS)}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}", flush=True)
        with TemporaryDirectory() as folder:
            asyncio.run(import_module(f"tests.benchmarks.{part}").measure(Path(folder)))

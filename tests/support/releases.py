"""The source of earlier releases, taken from git, to run with today's dependencies."""

import os
import subprocess
import sys
import tarfile
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

FIRST, SECOND = "36301ed", "7821ba0"
ROOT = Path(__file__).parents[2]
#: Typed in line mode, these play any game of Classic for two to its end. The empty line lifts the
#: cover, when the keyboard has changed hands.
EVERY_ASK = "".join(f"\n{rank}\n" for rank in "23456789tjqka") * 80
_BORROWED = (
    "__init__.py",
    "static/js/textual.js",
    "static/css/xterm.css",
    "static/fonts/RobotoMono-VariableFont_wght.ttf",
)
#: For tests that run in a copy of the checkout.
_REPOSITORY = os.environ.get("GOFISH_REPOSITORY") or ROOT


@cache  # so that it is compiled only once
def release(commit, folder):
    """The command that runs it, and the variables that it needs."""
    command = ["git", "-C", _REPOSITORY, "archive", commit, "gofish_tui"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone that has the commit {commit}")
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / commit, filter="data")
    # The second release's page borrowed these from a package that is no longer installed.
    for name in _BORROWED:
        (path := folder / commit / "textual_serve" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return [sys.executable, "-P", "-m", "gofish_tui"], {"PYTHONPATH": str(folder / commit)}


def holds(now, then):
    """A later version may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then

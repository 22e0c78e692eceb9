"""The source of earlier releases, taken from git, to run with today's dependencies."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

FIRST, SECOND = "36301ed", "7821ba0"
#: For tests that run in a copy of the checkout.
_REPOSITORY = os.environ.get("GOFISH_REPOSITORY") or Path(__file__).parents[2]


def release(commit, folder):
    """The command that runs it, and the variables that it needs."""
    command = ["git", "-C", _REPOSITORY, "archive", commit, "gofish_tui"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone that has the commit {commit}")
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / commit, filter="data")
    return [sys.executable, "-P", "-m", "gofish_tui"], {"PYTHONPATH": str(folder / commit)}

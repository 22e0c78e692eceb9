"""Prints the requirements in pyproject.toml, each pinned to the oldest version that it allows.

The arguments name the extras to include.
"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
requirements = settings["build-system"]["requires"] + settings["project"]["dependencies"]
for extra in sys.argv[1:]:
    requirements += settings["project"]["optional-dependencies"][extra]
for requirement in requirements:
    versions, separator, marker = requirement.partition(";")
    # One with a marker only narrows the range on another platform.
    if not (marker or ">=" in versions or "==" in versions):
        sys.exit(f"{requirement} has no lower bound")
    print(versions.replace(">=", "==") + separator + marker)

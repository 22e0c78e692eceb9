"""Decides from a locale whether a terminal takes UTF-8, or only ASCII."""

import os
import sys
from collections.abc import Mapping


def takes_utf8(environment: Mapping[str, str]) -> bool:
    """Nearly all terminals do, so only C, POSIX or a named other encoding means that it doesn't."""
    name = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or ""
    encoding = name.partition(".")[2].lower()
    return encoding.startswith(("utf-8", "utf8")) if encoding else name not in ("C", "POSIX")


def stdout_takes_utf8() -> bool:
    """Apply the same rule to this process. Its output may also have an encoding of its own."""
    environment = dict(os.environ)
    # Python sets this as it starts in the C locale (PEP 538), so it says nothing of the terminal.
    if environment.get("LC_CTYPE") == "C.UTF-8":
        del environment["LC_CTYPE"]
    return sys.stdout.encoding.lower() == "utf-8" and takes_utf8(environment)

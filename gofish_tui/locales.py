"""Decides from a locale whether a terminal takes UTF-8, or only ASCII."""

import os
import sys
from collections.abc import Mapping


def locale_supports_utf8(environment: Mapping[str, str]) -> bool:
    """Assume UTF-8, unless the locale is C or POSIX, or names another encoding."""
    name = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or ""
    encoding = name.partition(".")[2].lower()
    return encoding.startswith(("utf-8", "utf8")) if encoding else name not in ("C", "POSIX")


def stdout_takes_utf8() -> bool:
    """Return whether both this process's locale and its standard output use UTF-8."""
    environment = dict(os.environ)
    # Ignore this value: Python sets it itself when started in the C locale (PEP 538).
    if environment.get("LC_CTYPE") == "C.UTF-8":
        del environment["LC_CTYPE"]
    return sys.stdout.encoding.lower() == "utf-8" and locale_supports_utf8(environment)

"""A pytest plugin that loads the oldest SQLite allowed, which LD_LIBRARY_PATH must lead to."""

import os
import sys
from importlib import import_module

# Python's module names two functions that came with 3.36. The game never calls them.
flags = sys.getdlopenflags()
sys.setdlopenflags(os.RTLD_LAZY)
loaded = import_module("sqlite3").sqlite_version_info
sys.setdlopenflags(flags)


def pytest_sessionstart():
    from gofish_tui.storage.sqlite import MIN_VERSION

    assert loaded[:2] == MIN_VERSION

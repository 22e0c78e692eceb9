import sys

import pytest
from hypothesis import settings

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.local import LocalSession
from tests.support.terminals import GOFISH, Terminal, environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
async def store(home):
    async with sqlite_store(home / "gofish.db") as store:
        yield store


@pytest.fixture
async def session(store):
    async with LocalSession(store) as session:
        session.override(speed="instant", lessons=9)
        yield session


@pytest.fixture
async def terminal(home):
    """Starts the real command in a pseudo-terminal."""
    if sys.platform == "win32":
        pytest.skip("needs a POSIX pseudo-terminal")
    started = []

    def start(*args, size=(80, 24), command=GOFISH, **changes):
        started.append(Terminal([*command, *args], environment(home, **changes), size))
        return started[-1]

    yield start
    for each in started:
        each.close()

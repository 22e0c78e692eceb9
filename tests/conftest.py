import sys

import pytest
from hypothesis import settings

from gofish_tui.storage.sqlite_store import SqliteStore
from gofish_tui.tables.local import LocalSession
from tests.support.terminals import GOFISH, Terminal, environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def store(home):
    store = SqliteStore(home / "gofish.db")
    yield store
    store.close()


@pytest.fixture
async def session(store):
    session = LocalSession(store)
    session.override(speed="instant", lessons=9)
    yield session
    session.close()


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

import sys
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from gofish_tui import dealing
from gofish_tui.storage.sql_store import SqlStore, sqlite_store
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.table import state
from tests.support.postgres import running_postgres, why_missing
from tests.support.terminals import GOFISH, ServerProcess, Terminal, environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

collect_ignore = [] if sys.platform == "win32" else ["windows"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--slow", action="store_true", help="also run the slow tests")
    parser.addoption("--luck", type=int, default=0, help="other deals for games that take no seed")


def pytest_runtest_setup(item):
    if item.config.getoption("slow"):
        return
    if "open_tab" in item.fixturenames:
        pytest.skip("real browsers are slow to start, so their tests need --slow")
    callspec = getattr(item, "callspec", None)
    if "postgres" in item.fixturenames or (callspec and "postgres" in callspec.params.values()):
        pytest.skip("the tests on PostgreSQL need --slow")
    if item.get_closest_marker("slow"):
        pytest.skip("it takes several seconds, so it needs --slow")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAILED: with --no-skips, every test must run", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """Games in this process that take no seed are dealt, and their bots play, alike on each run."""
    luck = request.config.getoption("luck")
    cards, ids = Random(f"cards {luck}"), Random(f"ids {luck}")
    monkeypatch.setattr(dealing, "SystemRandom", lambda: cards)
    # A table's id is its bots' seed.
    monkeypatch.setattr(
        state, "secrets", SimpleNamespace(token_hex=lambda n: ids.randbytes(n).hex())
    )


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "store" in metafunc.fixturenames
    ):
        metafunc.parametrize("database_kind", ["sqlite", "postgres"])


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL of the tests' own, on loopback."""
    if reason := why_missing():
        pytest.skip(reason)
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
async def store(home, database_kind, request):
    if database_kind == "postgres":
        url = request.getfixturevalue("postgres").emptied_url()
        from gofish_tui.storage.postgres.database import Postgres

        store = SqlStore(Postgres(url))
    else:
        store = sqlite_store(home / "gofish.db")
    async with store:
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


@pytest.fixture
def start(home):
    """The real ``gofish serve``."""
    started = []

    async def start(*args, **options):
        started.append(ServerProcess())
        return await started[-1].start(home, *args, **options)

    yield start
    for server in started:
        server.kill()

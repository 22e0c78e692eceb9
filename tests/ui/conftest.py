import asyncio
import gc
import logging
from contextlib import AsyncExitStack
from time import perf_counter

import pytest

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.ui.terminal import keyboard
from tests.support.screens import playing
from tests.support.tables import state_of


class Clock:
    """The one that stamps keys and paces the table. Stopped, it moves only when told to."""

    def __init__(self):
        self._skipped, self._stopped_at = 0, None

    def __call__(self):
        return (self._stopped_at or perf_counter()) + self._skipped

    def stop(self):
        self._stopped_at = perf_counter()

    def skip(self, seconds):
        self._skipped += seconds


@pytest.fixture(scope="module", autouse=True)
def fewer_collections():
    """Looking through all that the tests have loaded would take a fifth of their time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(keyboard, "perf_counter", clock)
    return clock


@pytest.fixture
async def store():
    async with sqlite_store(None) as store:
        yield store


@pytest.fixture
async def stack(session, monkeypatch, caplog):
    """Holds what a test opens. Nothing in the background may have failed by the end."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.001)
    async with AsyncExitStack() as stack:
        yield stack
    await asyncio.sleep(0)
    logged = caplog.get_records("call") + caplog.get_records("teardown")
    assert not [each.getMessage() for each in logged if each.levelno >= logging.ERROR]


@pytest.fixture
def play(stack, session, clock):
    """Opens the app, on the local session unless told whose."""

    async def play(link=None, size=(80, 24), *, who=session, **options):
        player = await stack.enter_async_context(playing(who, link, size, **options))
        player.pause = clock.skip
        await player.settle()
        return player

    return play


@pytest.fixture
def deal(session):
    """Sits down at a stacked game. A level of None is a person."""

    async def deal(game, *levels, **options):
        await session._store.save(state := state_of(game, *levels, **options))
        return await session.resume(state.id)

    return deal


@pytest.fixture
async def lobby(stack):
    lobby = Lobby(await stack.enter_async_context(sqlite_store(None)), TableLimits())
    stack.push_async_callback(lobby.wait_for_changes)
    return lobby


@pytest.fixture
def arrive(lobby, stack):
    async def arrive(name, *, guest=False):
        player = None if guest else f"key:{name}"
        credentials = Credentials(
            name, player, "192.0.2.1", "ssh", "fish.example", "http://fish.example"
        )
        session = await stack.enter_async_context(RemoteSession(lobby, credentials))
        session.override(speed="instant", lessons=9)
        return session

    return arrive

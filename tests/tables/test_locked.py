"""While another program holds SQLite's write lock."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from gofish_tui.storage import sql_store, sqlite
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.stakes import discard_report
from tests.support.tables import moves, setup, until


@pytest.fixture
def locked(home, monkeypatch):
    monkeypatch.setattr(sqlite, "_LOCK_TIMEOUT_SECONDS", 0.01)
    monkeypatch.setattr(sql_store, "RETRY_SECONDS", 0.02)

    @contextmanager
    def locked():
        with closing(sqlite3.connect(home / "gofish.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return locked


@pytest.mark.parametrize("ever_saved", [False, True])
@pytest.mark.parametrize("unlocked_first", [False, True])
async def test_moves_outlast_the_connection(server, store, locked, ever_saved, unlocked_first):
    ann = await server.arrive("ann")
    link = await ann.open(setup()) if ever_saved else None
    with locked():
        link = link or await ann.open(setup())
        await moves(4, link)
        assert link.latest.warning
        await link.close()
        await until(lambda: not server.lobby.tables)
        if not unlocked_first:
            assert (await ann.return_to_held_seat()).latest.views == link.latest.views
    await until(lambda: not store.has_backlog and not server.lobby.warning)
    await server.restart()
    assert (
        await (await server.arrive("ann")).return_to_held_seat()
    ).latest.views == link.latest.views


async def test_discarding_again_and_again_is_one_loss_and_the_message_is_true(
    server, store, locked
):
    _, link = await server.table()
    await link.close(leaving=True)
    (saved,) = await (bo := await server.arrive("bo")).unfinished()
    with locked():
        assert await bo.discard(saved.id)
        assert "not yet for good" in discard_report(saved, True, bo.warning)
        assert await bo.unfinished() == []
        for _ in range(2):
            with pytest.raises(Refused, match="has ended"):
                await bo.discard(saved.id)
    await until(lambda: not store.has_backlog)
    assert (await server.standing("bo")).tally.games == 1


async def test_no_player_is_told_the_hosts_file_names(server, locked, caplog):
    ann = await server.arrive("ann")
    with locked(), pytest.raises(Refused) as refusal:
        await ann.daily()
    assert str(refusal.value) == "The server cannot save just now"
    assert "gofish.db is locked by another program" in caplog.text

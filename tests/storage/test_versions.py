"""Databases that each version wrote must go on opening whole."""

import json
import shutil
from pathlib import Path

import pytest

from gofish_tui.engine import Game
from gofish_tui.storage import schema
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import StorageError
from tests.support.databases import DATA, shown, sql
from tests.support.tables import finish, visitor
from tests.support.terminals import run

#: What version 1.0.0 showed of gofish-v1-evening.db and server-v1.db as it wrote them.
RELEASED = json.loads((DATA / "as-released.json").read_text())


def server_on(store):
    return Lobby(store, TableLimits(expiry_seconds=1e10))


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copy(DATA / "gofish-v1.db", tmp_path))


async def test_a_version_1_database_opens_whole(released):
    async with sqlite_store(released) as store, LocalSession(store) as session:
        assert (session.settings.name, session.settings.theme) == ("Ann", "light")
        assert (await store.standing("local:ann", None)).tally.games == 3
        deals = await store.past_deals(None, None, 9)
        assert [deal.game for deal in deals] == ["deluxe", "split", "classic"]
        assert all([Game.from_record(await store.record(deal.id)).over for deal in deals])
        link = await session.resume_latest()
        assert (link.latest.deal_in_match, link.latest.match.target) == (2, 50)
        await finish(link)


async def test_a_migration_is_all_or_nothing(released, monkeypatch):
    step = ("ALTER TABLE saves ADD COLUMN extra", "UPDATE saves SET extra = 1")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (*step, "NONSENSE")])
    with pytest.raises(StorageError):
        sqlite_store(released)
    assert sql(released, "PRAGMA user_version") == [(1,)]
    schema.MIGRATIONS[-1] = step
    async with sqlite_store(released):
        pass
    assert sql(released, "SELECT extra FROM saves") == [(1,)]


def test_stats_answers_as_it_did(tmp_path):
    shutil.copy(DATA / "gofish-v1-evening.db", tmp_path / "gofish.db")
    stats, before = json.loads(run(tmp_path, "stats", "--json").stdout), RELEASED["stats"]
    assert stats["format"] == before["format"]
    for player, was in zip(stats["players"], before["players"], strict=True):
        assert {key: player[key] for key in was} == was  # a later version may add keys


async def test_old_games_resume_where_they_were_and_old_history_is_rated(tmp_path):
    path = Path(shutil.copy(DATA / "gofish-v1-evening.db", tmp_path))
    async with sqlite_store(path) as store, LocalSession(store) as session:
        standing = await store.standing(session.player, None)
        assert standing.rated_games == standing.tally.games - standing.tally.coached > 0
        for saved, expected in zip(await session.unfinished(), RELEASED["unfinished"], strict=True):
            link = await session.resume(saved.id)
            assert shown(link) == expected
            await finish(link)
            await link.next_deal()
            assert (await session.resume_latest()).latest.match == link.latest.match
        assert (await store.standing(session.player, None)).tally.games == standing.tally.games + 2


async def test_seats_held_by_a_version_1_server_are_still_held(tmp_path):
    async with sqlite_store(Path(shutil.copy(DATA / "server-v1.db", tmp_path))) as store:
        lobby, held = server_on(store), RELEASED["held"]
        async with visitor(lobby, "x", "SHA256:ann") as ann, visitor(lobby, "y", None) as guest:
            links = [await ann.return_to_held_seat(), await guest.join(held["rejoin_code"])]
            assert [shown(link) for link in links] == [held["key"], held["guest"]]
            assert (ann.settings.speed, links[0].latest.code) == ("fast", "pond")
            await finish(*links)
            standing = await store.standing(ann.player, None)
            assert (standing.tally.games, standing.rated_games) == (3, 2)


async def test_a_version_2_database_opens_whole(tmp_path):
    path = Path(shutil.copy(DATA / "server-v2.db", tmp_path))
    async with sqlite_store(path) as store, visitor(server_on(store), "ann") as ann:
        standing, link = await store.standing(ann.player, None), await ann.return_to_held_seat()
        assert (ann.settings.portrait, standing.rung) == ("frog", 1)
        assert len(await store.ratings(ann.player, 99)) == standing.tally.games
        assert (await store.daily_attempts(ann.player, 9))[0].points is not None
        assert [ban.who for ban in await store.bans()] == ["203.0.113.9"]
        assert (link.latest.deal_in_match, len(link.latest.tallies)) == (2, 3)
        assert [(seat.name, seat.level) for seat in link.latest.seats][2] == ("cy", "medium")

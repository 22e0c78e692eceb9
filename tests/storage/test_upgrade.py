"""A server's data as each earlier version left it, and what guards the upgrade."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gofish_tui.storage import schema, sqlite
from gofish_tui.storage.sql_store import SqlStore, sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import StorageError
from gofish_tui.tables.values.history import Unrated
from tests.support import postgres as postgres_support
from tests.support.databases import DATA, shown, sql
from tests.support.tables import finish, setup, visitor
from tests.support.terminals import run

#: What each version showed as it wrote its file. In each, ann has three rated games against a
#: bot and a match that bo has left, and di has given up a game with cy and bo.
RELEASED = json.loads((DATA / "servers-as-released.json").read_text())


def restored(postgres, dump):
    url = postgres.new_url()
    postgres_support.sql(url, (DATA / dump).read_text())
    return url


def open_postgres(url):
    from gofish_tui.storage.postgres.database import Postgres

    return SqlStore(Postgres(url))


@pytest.fixture(params=RELEASED)
async def upgraded(request, tmp_path):
    """A lobby on the upgraded data, and what the old version showed."""
    if request.param.endswith(".sql"):
        store = open_postgres(restored(request.getfixturevalue("postgres"), request.param))
    else:
        store = sqlite_store(Path(shutil.copy(DATA / request.param, tmp_path)))
    async with store:
        lobby = Lobby(store, TableLimits(expiry_seconds=1e10))
        yield lobby, RELEASED[request.param]
        await lobby.wait_for_changes()


async def standings(lobby):
    found = {
        name: await lobby.store.standing(f"key:{name}", None) for name in ("ann", "bo", "cy", "di")
    }
    return {name: [each.tally.games, each.tally.wins, each.rating] for name, each in found.items()}


async def test_every_game_is_where_it_was_and_is_private(upgraded):
    lobby, then = upgraded
    assert await standings(lobby) == then["standings"]
    async with visitor(lobby, "ann") as ann, visitor(lobby, "cy") as cy:
        assert ann.settings.theme == "light"
        for session, code in (
            (ann, "one"),
            (ann, "two"),
            (ann, "three"),
            (ann, "pond"),
            (cy, "lake"),
        ):
            link = await session.join(code)
            assert shown(link) == then[code] and not link.latest.public


async def test_games_that_were_rated_cost_nothing_and_hold_up_no_other(upgraded):
    lobby, then = upgraded
    async with visitor(lobby, "ann") as ann:
        assert (await ann.join("one")).latest.unrated is Unrated.BEGUN_BEFORE_UPGRADE
        assert (await ann.open(setup())).latest.rated
        assert [await ann.discard(saved.id) for saved in await ann.unfinished()] == [False] * 5
    assert await standings(lobby) == then["standings"]


async def test_a_match_goes_on_without_counting_for_someone_who_missed_the_deal(upgraded):
    lobby, then = upgraded
    async with visitor(lobby, "ann") as ann, visitor(lobby, "bo") as bo:
        await finish(await ann.join("pond"), await bo.join("pond"))
    now = await standings(lobby)
    assert now["ann"][0] == then["standings"]["ann"][0] + 1
    assert now["bo"] == then["standings"]["bo"]


@pytest.mark.parametrize("dump", ["postgres-v2.sql", "postgres-v3.sql"])
async def test_postgres_is_not_upgraded_while_an_older_server_holds_a_lease(postgres, dump):
    url = restored(postgres, dump)
    postgres_support.sql(url, "INSERT INTO servers VALUES ('old', now() + interval '1 min', 1, '')")
    with pytest.raises(StorageError, match="An older server is using the database"):
        open_postgres(url)
    assert postgres_support.sql(url, "SELECT max(version) FROM gofish_version") < [
        (schema.VERSION,)
    ]
    postgres_support.sql(url, "UPDATE servers SET expires = now() - interval '1 s'")
    async with open_postgres(url) as store:
        assert await store.find("pond")


@pytest.mark.slow
def test_sqlite_is_not_upgraded_while_an_older_server_has_it_open(home):
    home.mkdir()
    path = shutil.copy(DATA / "server-v3.db", home / "server.db")
    with closing(sqlite3.connect(path)) as idle:
        idle.execute("SELECT count(*) FROM saves").fetchall()
        done = run(home, "serve", "--port", 0)
    assert done.returncode == 2 and "An older gofish is using server.db" in done.stderr
    assert sql(path, "PRAGMA user_version") == [(3,)]


async def test_copies_that_start_together_upgrade_a_file_once(tmp_path):
    path = shutil.copy(DATA / "server-v3.db", tmp_path / "server.db")
    opened = await asyncio.gather(*(asyncio.to_thread(sqlite.Sqlite, path) for _ in range(3)))
    for database in opened:
        database.close()
    assert sum(bool(database.upgrade_note) for database in opened) == 1


def test_a_copy_is_kept_before_an_upgrade_and_the_last_one_makes_way(home):
    home.mkdir()
    copy = home / "gofish.db.before-upgrade"
    for name, version in (("gofish-v1.db", 1), ("server-v3.db", 3)):
        shutil.copy(DATA / name, home / "gofish.db")
        done = run(home, "stats", "--json")
        assert json.loads(done.stdout)["players"] and str(copy) in done.stderr
        assert sql(copy, "PRAGMA user_version") == [(version,)]
    assert [path.name for path in home.glob("gofish.db.*")] == [copy.name]
    assert run(home, "stats").stderr == ""


@pytest.mark.parametrize("command", ["serve --port 0", "host --host 127.0.0.1"])
@pytest.mark.parametrize("fault", ["newer", "not a database", "a damaged page"])
@pytest.mark.slow
async def test_a_server_whose_database_cannot_be_used_does_not_start(home, command, fault):
    path = home / ("server.db" if "serve" in command else "hosted.db")
    async with sqlite_store(path):
        pass
    if fault == "newer":
        sql(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    else:
        with path.open("r+b") as file:
            file.seek(0 if fault == "not a database" else 5 * 4096)
            file.write(b"?" * 4096)
    before, done = path.read_bytes(), run(home, *command.split())
    cause = "is from a newer version" if fault == "newer" else "is damaged"
    assert done.returncode == 2 and f"{path.name} {cause}" in done.stderr
    assert path.read_bytes() == before

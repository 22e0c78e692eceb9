"""What can go wrong with a database that is a file."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.tables.values.errors import StorageError
from tests.support.databases import DATA, sql
from tests.support.tables import finish, move, setup, visitor


@pytest.mark.parametrize("damage", ["{", "[]", '{"setup": 1}', b"\xff\xfe\xfd"])
async def test_one_bad_saved_game_does_not_hide_the_others(session, home, damage):
    good = await session.open(setup(seed=1))
    await (await session.open(setup(seed=2))).close()
    sql(
        home / "gofish.db",
        "UPDATE saves SET sitting = ?, summary = ? WHERE id = ?",
        damage,
        damage,
        (await session.unfinished())[0].id,
    )
    assert ["damaged" in saved.unreadable_reason for saved in (await session.unfinished())] == [
        True,
        False,
    ]
    assert (await session.resume_latest()).latest.views == good.latest.views


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(b"x"), "is damaged"),
        (lambda path: path.write_bytes((DATA / "gofish-v1.db").read_bytes()[:5000]), "is damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "not a gofish database"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(tmp_path, spoil, cause):
    path = tmp_path / "gofish.db"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        sqlite_store(path)
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="data folder cannot be used"):
        sqlite_store(tmp_path / "file" / "home" / "gofish.db")


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
async def test_play_goes_on_when_sqlite_cannot_write(session, store, home, pragma, cause):
    await store.database.write_one(f"PRAGMA {pragma}", {})
    for seed in range(20):
        link = await session.open(setup(seed=seed))
        await move(link)
    assert cause in link.latest.warning
    await finish(link)
    assert sql(home / "gofish.db", "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("then", ["another game", "quit"])
async def test_results_reached_while_saving_fails_are_stored_once_it_works(home, then):
    async with sqlite_store(home / "gofish.db") as store, LocalSession(store) as session:
        link = await session.open(setup())
        await store.database.write_one("PRAGMA query_only = 1", {})
        await finish(link)
        await link.next_deal()
        await finish(link)
        await link.close()
        assert link.latest.warning and await store.past_deals(None, None, 9) == []
        await store.database.write_one("PRAGMA query_only = 0", {})
        if then == "another game":
            await move(await session.open(setup(game="split")))
    async with sqlite_store(home / "gofish.db") as store:
        assert (await store.standing(session.player, None)).tally.games == 2
        assert (
            await store.record((await store.past_deals(None, None, 1))[0].id) == link.latest.record
        )
        unfinished = [saved.setup.rules.game for saved in (await store.saved_games(None, 9))]
        assert unfinished == ([] if then == "quit" else ["split"])


async def test_a_lock_held_elsewhere_keeps_only_the_saving_table_waiting(store, home):
    lobby = Lobby(store, TableLimits())
    async with visitor(lobby, "ann") as ann, visitor(lobby, "bo") as bo:
        saving = await ann.open(setup(), "pond")
        other = await bo.open(setup())
        with closing(sqlite3.connect(home / "gofish.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            before, moving = saving.latest, asyncio.create_task(move(saving))
            await other.say("still here")
            assert len(await bo.unfinished()) == 1 and await bo.leaders(None) == []
            assert not moving.done() and saving.latest is before
        await moving
        assert saving.latest.position > before.position and not saving.latest.warning


def test_an_older_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    with pytest.raises(StorageError, match=r"SQLite 3\.34 is needed"):
        sqlite_store(tmp_path / "gofish.db")


@pytest.mark.parametrize(("kind", "journal"), [("", "wal"), ("nfs4", "delete")])
async def test_a_network_disk_gets_no_write_ahead_log(tmp_path, monkeypatch, kind, journal):
    monkeypatch.setattr("gofish_tui.storage.disks.network_file_system", lambda folder: kind)
    for _ in range(2):
        async with sqlite_store(tmp_path / "gofish.db") as store:
            await store.save_settings("ann", {"speed": "fast"})
    assert sql(tmp_path / "gofish.db", "PRAGMA journal_mode") == [(journal,)]


async def test_a_deleted_player_is_not_left_in_the_files_free_space(tmp_path, monkeypatch):
    def connect(*args, real=sqlite3.connect, **options):
        connection = real(*args, **options)
        connection.execute("PRAGMA secure_delete = OFF")  # SQLite's default, though not Debian's
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    path = tmp_path / "server.db"
    async with (
        sqlite_store(path) as store,
        visitor(Lobby(store, TableLimits()), "Zebedee") as player,
    ):
        await finish(await player.open(setup(seed=1)))
        await player.delete_player()
        assert not [each for each in tmp_path.glob("server.db*") if b"Zebedee" in each.read_bytes()]

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gofish_tui import Game
from gofish_tui.storage import files, schema
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.errors import StorageError
from gofish_tui.tables.history import Tally
from gofish_tui.tables.local import LocalSession
from tests.support.decks import random_game
from tests.support.tables import finish, finished, move, setup

VERSION_1 = Path(__file__).parents[1] / "data" / "gofish-v1.db"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


async def test_a_result_is_counted_once(store):
    state = finished(random_game(1), None, "easy")
    results = list(state.results)
    await store.save(state)
    state.results = results
    await store.save(state)
    assert (await store.standing("local:ann", None)).tally.games == 1
    assert (await store.saved_games(None, 9)) == []


async def test_tallies_agree_with_the_history(store):
    games = [random_game(n, 3, game=("classic", "split")[n % 2]) for n in range(40)]
    for number, game in enumerate(games):
        (await store.save(finished(game, None, "hard" if number < 10 else "easy", None)))
    runs = "".join("W" if 0 in game.winners else " " for game in games).split(" ")
    standing = await store.standing("local:ann", None)
    assert standing.tally == Tally(
        games=40,
        wins=sum(map(len, runs)),
        shared=sum(0 in game.winners and len(game.winners) > 1 for game in games),
        streak=len(runs[-1]),
        best_streak=max(map(len, runs)),
        best_score=max(game.scores[0] for game in games),
    )
    against = {kind: tally.games for kind, tally in standing.against.items()}
    assert against == {"hard": 10, "easy": 30, "human": 40}
    first = await store.past_deals("local:cy", "split", 15)
    pages = first + (await store.past_deals("local:cy", "split", 15, first[-1].id))
    assert [(await store.record(deal.id)) for deal in pages] == [
        game.to_record() for game in games[::-2]
    ]
    assert (await store.past_deals("local:nobody", None, 9)) == []


async def test_names_are_data_and_never_sql(session, store):
    await finish(await session.open(setup("'); DROP TABLE deals;--=human,easy")))
    assert (await store.most_wins(None, 9))[0].name == "'); DROP TABLE deals;--"


@pytest.mark.parametrize("damage", ["{", "[]", '{"setup": 1}', b"\xff\xfe\xfd"])
async def test_one_bad_saved_game_does_not_hide_the_others(session, home, damage):
    good = await session.open(setup(seed=1))
    await (await session.open(setup(seed=2))).close()
    sql(
        home / "gofish.db",
        "UPDATE saves SET sitting = ?1, summary = ?1 WHERE id = ?2",
        damage,
        (await session.unfinished())[0].id,
    )
    assert ["damaged" in saved.damage for saved in (await session.unfinished())] == [True, False]
    assert (await session.resume_latest()).latest.views == good.latest.views


async def test_one_bad_setting_does_not_cost_the_others(store):
    (
        await store.remember(
            "local:", {"theme": "plaid", "speed": "fast", "bell": 3, "setup": [], "new": 1}
        )
    )
    async with LocalSession(store) as session:
        settings = session.settings
    assert (settings.theme, settings.speed, settings.bell) == ("dark", "fast", False)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(b"x"), "is damaged"),
        (lambda path: path.write_bytes(VERSION_1.read_bytes()[:5000]), "is damaged"),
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


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "gofish.db"
    path.write_bytes(VERSION_1.read_bytes())
    return path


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


def test_an_export_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [random_game(seed).to_record() for seed in (1, 2)]
    names = [files.export_record(record) for record in records]
    assert [json.loads(Path(name).read_text()) for name in names] == records
    assert sorted(path.name for path in tmp_path.iterdir()) == names

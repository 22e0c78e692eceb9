from unittest.mock import ANY

import pytest

from gofish_tui.engine import Game, Rules
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.table.store import Ban
from gofish_tui.tables.values.errors import StaleTable, StorageError
from gofish_tui.tables.values.history import Tally
from tests.support.decks import random_game
from tests.support.tables import finish, finished, long_match, setup, state_of

pytestmark = pytest.mark.both_databases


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
        await store.save(finished(game, None, "hard" if number < 10 else "easy", None))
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
        {**game.to_record(), "faces": ANY} for game in games[::-2]
    ]
    assert (await store.past_deals("local:nobody", None, 9)) == []


async def test_names_are_data_and_never_sql(session, store):
    await finish(await session.open(setup("'); DROP TABLE deals;--=human,easy")))
    assert (await store.most_wins(None, 9))[0].name == "'); DROP TABLE deals;--"


async def test_one_bad_setting_does_not_cost_the_others(store):
    stored = {"theme": "plaid", "speed": "fast", "bell": 3, "setup": [], "new": 1}
    await store.save_settings("local:", stored)
    async with LocalSession(store) as session:
        settings = session.settings
    assert (settings.theme, settings.speed, settings.bell) == ("dark", "fast", False)


async def test_a_save_is_conditional_on_its_revision(store):
    await store.save(state := state_of(random_game(1, moves=3), None, "easy"))
    rival = await store.load(state.id)
    rival.game = random_game(1, moves=4)
    await store.save(rival)
    state.results = finished(random_game(1), None, "easy").results
    with pytest.raises(StaleTable):
        await store.save(state)
    assert (await store.load(state.id)).position == (1, 4)
    assert await store.past_deals(None, None, 9) == []


async def test_listing_saves_replays_none(session, monkeypatch):
    link = await session.open(setup(target=50))
    await finish(link)
    monkeypatch.setattr(Game, "from_record", None)
    (saved,) = await session.unfinished()
    assert (saved.standing, saved.moves) == (link.latest.match.totals, link.latest.position[1])


async def test_a_move_stores_no_more_late_in_a_match(store, monkeypatch):
    written, write_one = [], store.database.write_one

    def noted(query, values):
        written.append(len(str(values)))
        return write_one(query, values)

    monkeypatch.setattr(store.database, "write_one", noted)
    for deals in (10, 1900):
        state = long_match(deals)
        await store.save(state)
        await store.save(state)
        assert (await store.load(state.id)).match == state.match
    assert written[1] < written[0] + 50


async def test_a_table_that_is_read_again_reads_only_its_new_scores(session, store):
    link = await session.open(setup(target=12))
    link.table.state.code = "pond"  # or its row would go when the match ends
    copies = [await store.load(link.table.state.id)]
    while len(copies) < 3 or len(copies[-1].scores) >= len(copies[-2].scores):  # into a rematch
        await (link.next_deal() if link.latest.views[None].over else finish(link))
        copies.append(latest := await store.load(link.table.state.id))
        for earlier in copies:
            again = await store.load(latest.id, earlier)
            assert (again.scores, again.match) == (latest.scores, latest.match)
    await store.save(long := long_match(50))
    await store.database.write_one("DELETE FROM save_scores", {})
    assert (await store.load(long.id, long)).match == long.match


async def test_a_bug_is_not_called_damage(session, store, monkeypatch):
    await session.open(setup())
    with pytest.raises(StorageError) as refusal:
        await store.database.read(lambda database: database.execute("SELECT * FROM nowhere"))
    assert "damaged" not in str(refusal.value)
    monkeypatch.setattr(Rules, "from_options", lambda options: None + 1)
    with pytest.raises(TypeError):
        await session.unfinished()


async def test_bans_are_found_by_whom_they_name(store):
    bans = [Ban("a", "key:ann", "Ann", 1.5), Ban("b", "192.0.2.1", "", 2.5)]
    for ban in (*bans, bans[0]):
        await store.ban(ban)
    assert await store.bans() == bans and await store.bans([]) == []
    assert await store.bans(["key:bo", "192.0.2.1"]) == bans[1:]
    assert [await store.unban("a") for _ in range(2)] == [True, False]

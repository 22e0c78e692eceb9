"""Beaten and skipped rungs, marked history, quick games, help, and what to work on."""

import json
import shutil

import pytest

from gofish_tui.bots import BOT_NAMES, make_bot
from gofish_tui.bots.coach import review
from gofish_tui.model.review import read_recent_form, what_to_work_on
from gofish_tui.storage import players
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.values.identity import local_player_id
from gofish_tui.words.occasions import describe_ladder_opponent, ladder_tally
from gofish_tui.words.stats import stats_json
from tests.support.databases import DATA, sql
from tests.support.tables import finish, setup


async def play_well(link):
    while not link.latest.over:
        await link.play(link.latest.position, make_bot("expert").choose(link.latest.views[0]))


async def win(session, rung):
    while True:
        await play_well(link := await session.play_ladder(rung))
        if link.latest.views[0].winners == (0,):
            return link


@pytest.mark.both_databases
async def test_a_challenge_skips_rungs_which_can_be_beaten_later(server):
    ann = await server.arrive("ann")
    for rung in (0, 4):
        await win(ann, rung)
    standing = await server.standing("ann")
    assert (standing.rung, ladder_tally(standing)) == (5, "2 of 25 beaten, 3 skipped")
    assert [describe_ladder_opponent(rung, standing)[1][:7] for rung in (0, 1, 4)] == [
        "Beaten.",
        "Skipped",
        "Beaten.",
    ]
    await win(ann, 2)
    standing = await server.standing("ann")
    assert (standing.rung, standing.beaten_rungs) == (5, {0, 2, 4})
    (stats,) = (await stats_json(server.store, [ann.player]))["players"]
    assert (stats["ladder"], stats["ladder_beaten"]) == (5, 3)


async def test_a_merge_keeps_the_rungs_that_either_player_beat(session, store):
    for name, rungs in (("Ann", [0, 1]), ("Anne", [4])):
        session.override(name=name)
        await finish(await session.open(setup()))
        await store.database.write(
            lambda db, won=rungs: players.record_beaten_rungs(db, session.player, won)
        )
    await session.rename("Ann", merge=True)
    standing = await store.standing(local_player_id("Ann"), None)
    assert (standing.rung, standing.beaten_rungs) == (5, {0, 1, 4})


async def test_an_upgrade_tells_beaten_from_skipped_and_marks_daily_deals(tmp_path):
    path = shutil.copy(DATA / "server-v2.db", tmp_path)
    sql(path, "UPDATE players SET rung = 7 WHERE player = 'key:ann'")
    async with sqlite_store(tmp_path / "server-v2.db") as store:
        standing = await store.standing("key:ann", None)
        history = await store.past_deals("key:ann", None, 99)
    assert (standing.rung, standing.beaten_rungs) == (7, {0, 4, 5, 6})
    assert [deal.occasion for deal in history].count("daily") == 1


@pytest.mark.both_databases
async def test_history_knows_each_deals_occasion(server):
    ann = await server.arrive("ann")
    await finish(await ann.open(setup()))
    await finish(await ann.play_ladder())
    await finish(await ann.daily())
    history = await server.store.past_deals(ann.player, None, 9)
    assert [deal.occasion for deal in history] == ["daily", "ladder", ""]


@pytest.mark.parametrize("served", [False, True])
async def test_quick_game_meets_each_of_a_levels_characters_in_turn(session, server, served):
    who = await server.arrive("ann") if served else session
    met = []
    for _ in range(6):
        link = await who.open_quick(who.quick_setup)
        met.append(link.latest.seats[1].name)
        await finish(link)
    assert met == [*BOT_NAMES["medium"], "Marlin"]
    assert [seat.name for seat in who.last_setup.seats] == ["", ""]
    await who.open(setup("human,Zed=hard"))
    assert (await who.open_quick(who.quick_setup)).latest.seats[1].name == "Zed"


@pytest.mark.parametrize("served", [False, True])
async def test_a_new_game_after_practice_from_another_seat_is_ordinary(session, server, served):
    who = await server.arrive("ann") if served else session
    await finish(link := await who.open(setup("human,hard")))
    record = {**link.latest.record, "players": ["Grandma", "Moray"]}
    await finish(link := await who.play_from_record(record, 4, 1))
    assert link.latest.seats[0].name == "Grandma"
    await link.next_deal()
    assert [seat.name for seat in link.latest.seats] == [who.settings.name, "Marlin"]
    assert (link.latest.occasion, link.latest.own_seats) == (None, (0,))
    await finish(link)
    assert (await who.score_log.standing(who.player, None)).tally.games == 2


async def test_a_helped_game_is_marked_and_left_off_the_chart(session, store, home):
    link = await session.open(setup())
    await link.use_coach(0)
    await play_well(link)
    assert [each.grade for each in review(link.latest.record, [0])] == [None]
    assert await read_recent_form(store, session.player, None, judge=True) == ([], "")
    # As an earlier release left it: charted, and with nothing in the record.
    (deal,) = await store.past_deals(session.player, None, 9)
    await store.note_review(deal.id, 0, 100.0, "{}")
    older = {key: value for key, value in link.latest.record.items() if key != "helped"}
    sql(home / "gofish.db", "UPDATE deals SET record = ?", json.dumps(older))
    assert review(await store.record(deal.id))[0].helped
    assert not (await read_recent_form(store, session.player, None, judge=False)).accuracies


async def test_careless_games_name_the_mistake_that_cost_most(session, store, home):
    for seed in range(4):
        await finish(await session.open(setup("human,hard,hard", seed=seed)))
    # An accuracy that an earlier release stored has no mistakes beside it.
    stored = """replace(seats, '"accuracy": null, "mistakes": null', '"accuracy": 41.7')"""
    sql(home / "gofish.db", f"UPDATE deals SET seats = {stored}")
    assert await read_recent_form(store, session.player, None, judge=False) == ([41] * 4, "")
    form = await read_recent_form(store, session.player, None, judge=True)
    assert form.advice.startswith("To work on: passing over a sure card.")
    assert await read_recent_form(store, session.player, None, judge=False) == form


@pytest.mark.parametrize(
    ("games", "is_clear"),
    [
        ([{"hopeless": 0.1, "drew": 0.05}] * 3, True),
        ([{"hopeless": 0.1, "drew": 0.09}] * 3, False),
        ([{"hopeless": 0.9}] * 2 + [{}], False),
        ([{"hopeless": 0.01}] * 9, False),
        ([], False),
    ],
)
def test_nothing_is_named_to_work_on_unless_it_is_clear(games, is_clear):
    named = what_to_work_on(games).partition(".")[0]
    assert named == ("To work on: making an ask that could not hit" if is_clear else "")

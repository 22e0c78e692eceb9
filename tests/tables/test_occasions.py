"""The daily deal and the ladder."""

from datetime import date, timedelta
from statistics import fmean

import pytest

from gofish_tui.bots import make_bot
from gofish_tui.engine import Game
from gofish_tui.model.today import read_daily_results
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.progress import ladder
from gofish_tui.tables.sessions import daily_table
from gofish_tui.tables.sessions.daily_table import daily_state, play_par_game, typical_game
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.values.errors import Refused, Unreachable
from gofish_tui.tables.values.identity import local_player_id
from gofish_tui.tables.values.setup import Seat
from gofish_tui.words.occasions import describe_daily, ladder_news, next_deal_label
from gofish_tui.words.stakes import discard_report, discard_warning
from tests.support.databases import sql
from tests.support.tables import finish, move, setup

DAY = 24 * 3600
MONDAY = date(2026, 1, 5)


@pytest.fixture
async def noon(server):
    await server.skip(-server.store.now() % DAY + DAY / 2)


async def play_as(level, link):
    while not link.latest.over:
        await link.play(link.latest.position, make_bot(level, 1).choose(link.latest.views[0]))


def test_a_date_has_one_deal_everywhere_and_the_week_varies():
    week = [
        daily_state(MONDAY + timedelta(days), "", Seat(None, "Ann", "x"), counts=True)
        for days in range(7)
    ]
    assert week[0].game.to_record()["deck"].startswith("8S KD 6C AC JC 5S AD JH 2D 7C")
    assert len({(state.setup.rules, state.setup.seats) for state in week}) == 7


@pytest.mark.slow
async def test_par_is_the_experts_average_whatever_the_player_does(session):
    day = date(2025, 12, 25)
    await finish(await session.daily(day))
    par = (await session.result_summary()).par
    others = [play_par_game(day, "", number).scores[0] for number in range(1000, 1040)]
    assert max(others) - min(others) > 3 and abs(fmean(others) - par) < 1.5
    assert (await typical_game(day, "", par)).scores[0] == par
    assert (await session.daily_log().standing()).attempt is None


async def test_par_is_worked_out_during_play_and_kept_with_the_attempt(server, monkeypatch):
    ann = await server.arrive("ann")
    link = await ann.daily()
    await ann._par_task
    monkeypatch.setattr(daily_table, "play_par_game", None)
    await finish(link)
    par = (await ann.result_summary()).par
    assert par is not None and (await ann.daily_log().standing()).attempt.par == par


async def test_a_par_that_an_earlier_release_stored_is_kept(session, home):
    await finish(await session.daily())
    assert "par" not in describe_daily(await session.daily_log().standing())
    sql(home / "gofish.db", "UPDATE dailies SET par = 99")
    assert (await session.result_summary()).par == 99
    assert "par (99)" in (await read_daily_results(session)).share[1]


async def test_the_daily_deal_has_no_coach_no_undo_and_no_preview(session):
    link = await session.daily()
    await move(link)
    for request in (link.use_coach(0), link.undo()):
        with pytest.raises(Refused, match="daily deal"):
            await request
    with pytest.raises(Refused, match="not out yet"):
        await session.daily(date.today() + timedelta(2))


@pytest.mark.both_databases
async def test_the_first_attempt_counts_and_quitting_resumes_it(server, noon):
    ann = await server.arrive("ann")
    first = await ann.daily()
    await move(first)
    await server.restart()
    ann = await server.arrive("ann")
    link = await ann.daily()
    assert link.latest.views == first.latest.views
    await finish(link)
    points = link.latest.views[0].scores[0]
    again = await ann.daily()
    assert again.latest.occasion.kind == "practice"
    await play_as("expert", again)
    assert (await ann.daily_log().standing()).attempt.points == points
    standing = await server.standing("ann")
    assert (standing.tally.games, standing.rated_games) == (1, 0)
    history = await server.store.past_deals("key:ann", None, 9)
    assert [deal.seats[0].practice for deal in history] == [True, False]


@pytest.mark.both_databases
async def test_discarding_the_attempt_gives_no_second(server, noon):
    ann = await server.arrive("ann")
    await ann.daily()
    await ann.discard((await ann.unfinished())[0].id)
    await finish(await ann.daily())
    standing = await ann.daily_log().standing()
    assert (standing.attempt.points, standing.streak) == (None, 0)


@pytest.mark.both_databases
async def test_a_servers_deal_is_its_own_and_its_board_has_keys_alone(server, store, noon):
    decks, points = set(), {}
    for name, key in (("ann", True), ("bo", True), ("gus", None)):
        session = await server.arrive(name, key=key)
        link = await session.daily()
        await (finish(link) if name == "ann" else play_as("expert", link))
        decks.add(link.latest.record["deck"])
        points[name] = link.latest.views[0].scores[0]
        await server.restart()
    day = date.fromisoformat(link.latest.occasion.day)
    board = await store.daily_board(day.isoformat(), 9)
    assert {each.name: each.points for each in board} == {n: points[n] for n in ("ann", "bo")}
    assert board[0].points >= board[1].points
    async with sqlite_store(None) as another:
        for secret in ("", await another.get_or_create_secret("daily")):
            state = daily_state(day, secret, Seat(None, "Ann", "x"), counts=True)
            decks.add(state.game.to_record()["deck"])
    assert len(decks) == 3


@pytest.mark.both_databases
async def test_a_streak_lasts_through_the_next_day(server, noon):
    ann, streaks = await server.arrive("ann"), []
    for plays in (True, True, False, False):
        if plays:
            await finish(await ann.daily())
        streaks.append((await ann.daily_log().standing()).streak)
        await server.skip(DAY)
    assert streaks == [1, 2, 2, 0]


async def test_only_a_win_climbs_the_ladder_and_the_next_deal_follows_it(session, store):
    link, rung, outcomes = await session.play_ladder(), 0, set()
    while len(outcomes) < 2 or rung < 3:
        assert link.latest.seats[1].name == ladder.RUNGS[rung].name
        # The gentle bot soon loses, so losing takes playing as gently.
        await play_as("gentle" if True in outcomes else "hard", link)
        won = Game.from_record(link.latest.record).winners == (0,)
        rung, outcomes = rung + won, outcomes | {won}
        assert (await store.standing(session.player, None)).rung == rung
        await link.next_deal()
    await move(link)
    assert (await session.play_ladder()).latest.views == link.latest.views


def test_the_ladder_runs_from_gentle_to_expert_across_the_games():
    setups = [ladder.rung_setup(rung, Seat()) for rung in (0, 1, 2, 999)]
    assert [each.rules.game for each in setups[:3]] == ["classic", "deluxe", "split"]
    assert (setups[0].seats[1].level, setups[-1].seats[1].level) == ("gentle", "expert")


async def test_a_win_with_help_does_not_climb_the_ladder(session, store):
    link = await session.play_ladder()
    while True:
        await link.use_coach(0)
        await play_as("expert", link)
        if link.latest.views[0].winners == (0,):
            break
        await link.next_deal()
    assert (
        "without help" in ladder_news(link.latest) and next_deal_label(link.latest) == "try again"
    )
    await link.next_deal()
    assert link.latest.occasion.rung == (await store.standing(session.player, None)).rung == 0


async def test_lost_practice_ends_no_streak_of_wins(session, store):
    await play_as("expert", await session.open(setup("human,gentle")))
    before = await store.standing(session.player, None)
    for days in range(7):
        await play_as("gentle", await session.daily(MONDAY + timedelta(days)))
    history = await store.past_deals(session.player, None, 9)
    assert before.tally.streak == 1 and not all(deal.seats[0].won for deal in history)
    assert await store.standing(session.player, None) == before


@pytest.mark.both_databases
async def test_a_lost_reply_as_the_daily_deal_begins_does_not_cost_the_attempt(
    server, store, noon, monkeypatch
):
    ann, write = await server.arrive("ann"), store.database.write
    await store.get_or_create_secret("daily")

    async def lose_reply(work):
        await write(work)
        raise Unreachable("no reply")

    with monkeypatch.context() as patch, pytest.raises(Unreachable):
        patch.setattr(store.database, "write", lose_reply)
        await ann.daily()
    assert (await ann.daily()).latest.occasion.kind == "daily"


async def test_the_streak_is_told_after_a_rename_in_another_window(session, home):
    link = await session.daily()
    await move(link)
    async with sqlite_store(home / "gofish.db") as store, LocalSession(store) as other:
        await other.rename("Zoë")
    await finish(link)
    assert (await session.result_summary()).streak == 1


@pytest.mark.parametrize("second_finishes", [False, True])
@pytest.mark.parametrize(("old", "new"), [("Ann", "Anne"), ("Anne", "Ann")])
async def test_a_merge_keeps_the_first_attempt_that_was_finished(
    session, old, new, second_finishes
):
    session.override(name="Ann")
    await play_as("expert", await session.daily())
    first = (await session.daily_log().standing()).attempt
    session.override(name="Anne")
    link = await session.daily()
    await (play_as("gentle", link) if second_finishes else link.close())
    await session.rename_player(local_player_id(old), new, merge=True)
    kept = await session.daily_log().standing(local_player_id(new))
    assert (kept.attempt.table_id, kept.attempt.points) == (first.table_id, first.points)


async def test_a_days_page_stays_with_its_day_past_midnight(server):
    ann = await server.arrive("ann")
    link, day = await ann.daily(), ann.today()
    await server.skip(24 * 3600)
    await finish(link)
    page = await read_daily_results(ann)
    assert page.day == day and page.leaderboard_lines
    assert (await ann.daily_log(page.day).par_record())["deck"] == link.latest.record["deck"]
    assert (await ann.daily(page.day)).latest.occasion.kind == "practice"
    assert (await ann.daily_log().standing()).attempt is None


async def test_discarding_the_daily_deal_says_that_it_ends_the_attempt(session):
    await session.daily()
    (saved,) = await session.unfinished()
    assert "ends the day's attempt" in discard_warning(saved, session.player)
    assert "cost nothing" not in discard_report(saved, await session.discard(saved.id), "")

"""The daily deal and the ladder."""

from datetime import date, timedelta

import pytest

from gofish_tui.bots import make_bot
from gofish_tui.engine import Game
from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.progress import daily, ladder
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.setup import Seat
from tests.support.tables import finish, move

pytestmark = pytest.mark.both_databases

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
        daily.daily_state(MONDAY + timedelta(days), "", Seat(None, "Ann", "x"), counts=True)
        for days in range(7)
    ]
    assert week[0].game.to_record()["deck"].startswith("8S KD 6C AC JC 5S AD JH 2D 7C")
    assert len({(state.setup.rules, state.setup.seats) for state in week}) == 7


async def test_par_is_what_the_expert_scores_and_is_withheld_until_the_end(session):
    link = await session.daily(MONDAY)
    assert link.latest.occasion.par is None
    await play_as("expert", link)
    assert link.latest.occasion.par == link.latest.views[0].scores[0]
    assert (await session.daily_standing()).attempt is None


async def test_the_daily_deal_has_no_coach_no_undo_and_no_preview(session):
    link = await session.daily()
    await move(link)
    for request in (link.use_coach(0), link.undo()):
        with pytest.raises(Refused, match="daily deal"):
            await request
    with pytest.raises(Refused, match="not out yet"):
        await session.daily(date.today() + timedelta(2))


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
    assert (await ann.daily_standing()).attempt.points == points
    assert (await server.standing("ann")).rated_games == 1


async def test_discarding_the_attempt_gives_no_second(server, noon):
    ann = await server.arrive("ann")
    await ann.daily()
    await ann.discard((await ann.unfinished())[0].id)
    await finish(await ann.daily())
    standing = await ann.daily_standing()
    assert (standing.attempt.points, standing.streak) == (None, 0)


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
        for secret in ("", await another.secret("daily")):
            state = daily.daily_state(day, secret, Seat(None, "Ann", "x"), counts=True)
            decks.add(state.game.to_record()["deck"])
    assert len(decks) == 3


async def test_a_streak_lasts_through_the_next_day(server, noon):
    ann, streaks = await server.arrive("ann"), []
    for plays in (True, True, False, False):
        if plays:
            await finish(await ann.daily())
        streaks.append((await ann.daily_standing()).streak)
        await server.skip(DAY)
    assert streaks == [1, 2, 2, 0]


async def test_only_a_win_climbs_the_ladder_and_the_next_deal_follows_it(session, store, same_luck):
    link, rung, outcomes = await session.ladder(), 0, set()
    while len(outcomes) < 2 or rung < 3:
        assert link.latest.seats[1].name == ladder.RUNGS[rung].name
        # The gentle bot soon loses, so losing takes playing as gently.
        await play_as("gentle" if True in outcomes else "hard", link)
        won = Game.from_record(link.latest.record).winners == (0,)
        rung, outcomes = rung + won, outcomes | {won}
        assert (await store.standing(session.player, None)).rung == rung
        await link.next_deal()
    await move(link)
    assert (await session.ladder()).latest.views == link.latest.views


def test_the_ladder_runs_from_gentle_to_expert_across_the_games():
    setups = [ladder.rung_setup(rung, Seat()) for rung in (0, 1, 2, 999)]
    assert [each.rules.game for each in setups[:3]] == ["classic", "deluxe", "split"]
    assert (setups[0].seats[1].level, setups[-1].seats[1].level) == ("gentle", "expert")

from itertools import pairwise, product

import pytest

from gofish_tui.tables.progress.ratings import (
    GAMES_FOR_ESTABLISHED_RATING,
    Rating,
    bot_rating,
    rate,
)
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.values.history import PastSeat, Result
from gofish_tui.tables.values.setup import Setup
from gofish_tui.words.reports import leaderboard_places, rating_change
from tests.support.tables import finish, move, moves, setup

pytestmark = pytest.mark.both_databases


async def enter(store, name, opponent, outcomes):
    """A deal for each W or L, against a level or a player's id."""
    other = (None, opponent) if ":" in opponent else (opponent, None)
    for outcome in outcomes:
        won = outcome == "W"
        seats = (
            PastSeat(name, None, f"key:{name}", 6 + won, won),
            PastSeat(opponent, *other, 7 - won, not won),
        )
        counted = (0, 1) if other[1] else (0,)
        result = Result(1, "classic", None, 1, seats, counted, record={"moves": []})
        await store.save(TableState(Setup(), results=[result]))


async def board(store):
    return [each.name for each in await store.best_rated(None, 99)]


@pytest.mark.parametrize(("rule", "rated"), [({"ranks": 9}, 0), ({"book_size": 2}, 1)])
async def test_a_deal_is_rated_only_where_the_bots_ratings_hold(session, store, rule, rated):
    await finish(await session.open(setup(**rule)))
    standing = await store.standing(session.player, None)
    assert (standing.tally.games, standing.rated_games) == (1, rated)


@pytest.mark.parametrize("aid", [None, "coach", "undo"])
async def test_a_game_with_the_coach_or_undo_is_counted_but_unrated(session, store, aid):
    link = await session.open(setup())
    await move(link)
    if aid:
        await (link.use_coach(0) if aid == "coach" else link.undo())
    await finish(await session.resume_latest())
    standing = await store.standing(session.player, None)
    assert (standing.tally.games, standing.rated_games) == (1, 0 if aid else 1)
    assert await store.ratings(session.player, 9) == ([] if aid else [standing.rating])


@pytest.mark.parametrize("aid", ["coach", "undo"])
async def test_late_help_gives_up_a_gain_and_never_cancels_a_loss(session, store, aid):
    outcomes = set()
    for seed in range(6):
        link = await session.open(setup("human,easy", seed=seed))
        await moves(3, link)
        before = await store.standing(session.player, None)
        await (link.use_coach(0) if aid == "coach" else link.undo())
        await link.undo()  # which does not make it early
        await link.use_coach(0)
        await finish(link)
        after, won = await store.standing(session.player, None), 0 in link.latest.views[0].winners
        assert after.rating == before.rating if won else after.rating < (before.rating or 800)
        outcomes.add(won)
    assert outcomes == {True, False}


async def test_a_game_at_one_keyboard_is_friendly(session):
    await finish(await session.open(setup("Ann=human,Bo=human")))
    assert [(each.tally.games, each.rating) for each in await session.leaders(None)] == [
        (1, None)
    ] * 2


async def test_a_win_that_cannot_gain_does_not_report_the_last_deals_change(session):
    await finish(await session.open(setup("human,expert")))
    link = await session.open(setup("human,gentle", seed=2))
    await moves(3, link)
    await link.use_coach(0)
    await finish(link)
    assert link.latest.views[None].winners == (0,)
    assert "stays at" in rating_change((await session.result_summary()).ratings)


@pytest.mark.parametrize("seats", ["human,easy", "Ann=human,Bo=human"])
async def test_a_table_opened_with_the_coach_is_unrated_but_the_next_solo_game_is_not(
    session, store, seats
):
    await finish(await session.open(setup(seats, coach=True)))
    assert [each.rating for each in await session.leaders(None)] in ([None], [None, None])
    assert not session.quick_setup.coach


async def test_equal_records_share_a_place(store):
    for name, outcomes in (("ann", "WWL"), ("bo", "WWL"), ("cy", "WLL")):
        await enter(store, name, "hard", outcomes * 4)
    assert leaderboard_places(await store.most_wins(None, 9), by_rating=False) == [1, 1, 3]
    assert leaderboard_places(await store.best_rated(None, 9), by_rating=True) == [1, 1, 3]


async def test_the_board_takes_enough_games_and_ranks_by_rating(store):
    await enter(store, "ann", "hard", "W" * (GAMES_FOR_ESTABLISHED_RATING - 1))
    await enter(store, "bo", "hard", "WLL" * 10)
    assert await board(store) == ["bo"]
    await enter(store, "ann", "hard", "L")
    assert await board(store) == ["ann", "bo"]
    chart = await store.ratings("key:ann", 99)
    assert chart[:-1] == sorted(chart[:-1]) and chart[-1] < chart[-2]


async def test_easy_bots_and_throwaway_keys_do_not_climb_the_board(store):
    await enter(store, "honest", "expert", "WL" * 40)
    await enter(store, "bully", "easy", "W" * 150)
    for number in range(110):
        await enter(store, "farmer", f"key:throwaway{number}", "W")
    assert await board(store) == ["honest", "bully", "farmer"]


def test_a_tie_between_equals_changes_nothing():
    """With openskill before 6.2, both gained."""
    assert rate(Rating(), 6, [(Rating(), 6)]).displayed_rating == Rating().displayed_rating


def test_a_shared_win_is_halfway_between_first_and_second():
    own, medium = Rating(25, 2.5, 20), bot_rating("medium", "classic")
    first, shared, second = (
        rate(own, points, [(medium, 4), (medium, 2), (medium, 1)]).mu for points in (5, 4, 3)
    )
    assert first > shared > second and shared == pytest.approx((first + second) / 2)


@pytest.mark.parametrize("own", [Rating(), Rating(31, 1.0, 50)])
def test_a_better_place_never_earns_less(own):
    bots = [bot_rating(level, "split") for level in ("gentle", "gentle", "expert")]
    earned = {}
    for scores in product(range(3), repeat=3):
        place = sum(score > 1 for score in scores) + scores.count(1) / 2
        earned.setdefault(place, []).append(rate(own, 1, [*zip(bots, scores, strict=True)]).mu)
    places = sorted(earned)
    assert len(places) == 7
    for better, worse in pairwise(places):
        assert min(earned[better]) >= max(earned[worse])

"""Who loses when people go."""

import pytest

from gofish_tui.tables.values.errors import Refused
from tests.support.tables import finish, moves, setup

pytestmark = pytest.mark.both_databases

DAY = 24 * 3600


async def discard(server, name):
    session = await server.arrive(name)
    await session.discard((await session.unfinished())[0].id)


async def record_of(server, name):
    standing = await server.standing(name)
    against = {kind: tally.games for kind, tally in standing.against.items()}
    return standing.tally.games, standing.tally.wins, against


@pytest.mark.parametrize("how", ["leave", "drop", "discard", "leave and discard"])
async def test_going_is_one_loss_and_the_other_has_played_a_person(server, how):
    ann, bo = await server.table()
    if how != "discard":
        await bo.close(leaving=how != "drop")
        await server.skip(30)
    if "discard" in how:
        await discard(server, "bo")
    await finish(ann)
    # The bot that covers wins this deal, which must not count for bo.
    assert ann.latest.views[None].winners == (1,)
    assert await record_of(server, "bo") == (1, 0, {"human": 1})
    assert await record_of(server, "ann") == (1, 0, {"human": 1})
    assert (await server.standing("bo")).rating < 800


async def test_coming_back_in_time_is_no_loss(server):
    ann, bo = await server.table()
    await bo.close(leaving=True)
    bo = await (await server.arrive("bo")).resume_latest()
    await finish(ann, bo)
    (deal,) = await server.store.past_deals("key:bo", None, 9)
    assert [seat.left for seat in deal.seats] == [False, False]


@pytest.mark.parametrize("leaving", [False, True])
@pytest.mark.parametrize("discards", [(), ("ann",), ("ann", "bo"), ("bo", "ann")])
async def test_when_both_go_the_first_loses_and_the_second_does_not(server, leaving, discards):
    ann, bo = await server.table()
    await moves(6, ann, bo)
    await bo.close(leaving=leaving)
    await server.skip(30)
    await ann.close(leaving=True)
    for name in discards:
        await discard(server, name)
    await server.skip(DAY + 1)
    assert await server.store.find("pond") is None
    assert await record_of(server, "bo") == (1, 0, {"human": 1})
    ann = await server.standing("ann")
    assert (ann.tally.games, ann.rating) == (0, None)


async def test_a_game_that_lapses_after_a_restart_costs_nobody(server):
    await moves(6, *await server.table())
    await server.restart()
    await server.skip(DAY + 1)
    assert [(await server.standing(name)).rated_games for name in ("ann", "bo")] == [0, 0]


async def test_discarding_a_match_between_its_deals_loses_it(server):
    ann, bo = await server.table(target=99)
    await finish(ann, bo)
    await discard(server, "bo")
    tally = (await server.standing("bo")).tally
    assert (tally.matches, tally.match_wins) == (1, 0)


async def test_discarding_a_game_against_bots_costs_rating_alone(server):
    await moves(6, await (await server.arrive("ann")).open(setup()))
    await discard(server, "ann")
    ann = await server.standing("ann")
    assert ann.tally.games == 0 and ann.rating < 800


async def test_nobody_discards_the_game_of_another(server):
    await server.table()
    (saved,) = await (await server.arrive("ann")).unfinished()
    with pytest.raises(Refused):
        await (await server.arrive("cy")).discard(saved.id)
    assert await server.store.find("pond")


async def test_being_removed_is_no_loss_and_removing_is_no_win(server):
    ann, bo = await server.table(seed=3)
    await ann.remove(ann.latest.others[0].id)
    assert "removed" in bo.latest.closed
    await finish(ann)
    assert ann.latest.views[None].winners == (0,)
    assert await record_of(server, "bo") == (0, 0, {})
    standing = await server.standing("ann")
    assert "human" not in standing.against and standing.rating is None
    assert [tally.won for tally in ann.latest.tonight] == [0, 0]

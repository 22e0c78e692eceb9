"""Who loses when people go."""

import pytest

from gofish_tui.tables.table import counting
from gofish_tui.tables.values.errors import Refused
from gofish_tui.words.stakes import expiry_note, leaving_note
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
    assert (standing.tally.games, standing.rating) == (0, None)
    assert [tally.won for tally in ann.latest.tonight] == [0, 0]
    assert await server.store.past_deals("key:bo", None, 9) == []


@pytest.mark.parametrize("how", ["loses", "discards", "expires"])
async def test_whoever_removes_the_opponent_still_bears_a_loss(server, how):
    ann, _ = await server.table()
    await ann.remove(ann.latest.others[0].id)
    await (finish(ann) if how == "loses" else ann.close(leaving=True))
    await (discard(server, "ann") if how == "discards" else server.skip(DAY + 1))
    assert await record_of(server, "ann") == (1, 0, {"human": 1})
    assert (await server.standing("ann")).rating < 800


async def test_a_dropped_link_in_a_long_match_costs_one_loss(server):
    ann, bo = await server.table(target=40)
    await bo.close()
    await server.skip(30)
    await finish(ann)
    rating = (await server.standing("bo")).rating
    while not ann.latest.match.over:
        await ann.next_deal()
        await finish(ann)
    bo, deals = await server.standing("bo"), ann.latest.deal
    assert deals > 4 and (bo.tally.games, bo.tally.matches, bo.rating) == (1, 1, rating)
    assert (await record_of(server, "ann"))[2] == {"human": 1, "medium": deals - 1}


@pytest.mark.parametrize("back_after", [None, 10, 600])
async def test_going_during_the_others_hold_costs_nothing_unless_they_are_back_within_it(
    server, back_after
):
    ann, bo = await server.table()
    await moves(6, ann, bo)
    await bo.close()
    assert "unless bo is soon back" in leaving_note(ann.latest)
    await ann.close(leaving=True)
    if back_after:
        await server.skip(back_after)
        await finish(await (await server.arrive("bo")).back_to_seat())
    else:
        await server.skip(DAY + 1)
    assert (await record_of(server, "bo"))[0] == 1
    assert (await record_of(server, "ann"))[:2] == (1 if back_after == 10 else 0, 0)


async def test_leaving_a_deal_and_then_discarding_the_match_is_one_loss(server):
    ann, bo = await server.table(target=99)
    await bo.close(leaving=True)
    await finish(ann)
    await discard(server, "bo")
    bo = await server.standing("bo")
    assert (bo.tally.games, bo.tally.matches, bo.rated_games) == (1, 1, 1)


async def test_what_expiry_costs_is_told_before_and_shown_after(server):
    link = await (ann := await server.arrive("ann")).open(setup())
    assert leaving_note(link.latest).endswith("24 hours. Letting it expire costs nothing.")
    await moves(6, link)
    assert "costs rating" in leaving_note(link.latest)
    await link.close(leaving=True)
    await server.skip(DAY - 7300)
    (saved,) = await ann.unfinished()
    note = expiry_note(ann.seconds_to_expiry(saved), ann.cost_of_discarding(saved))
    assert "expires in 2 hours" in note and "costs rating" in note
    await server.skip(7301)
    (deal,) = await server.store.past_deals("key:ann", None, 9)
    assert deal.seats[0].left and deal.rated and not deal.has_record


async def test_the_database_takes_a_result_only_once(server, store):
    ann, bo = await server.table()
    await bo.close(leaving=True)
    for _ in range(3):
        state = await store.load(ann.table.state.id)
        counting.enter_forfeit(state, 1)
        await store.save(state)
    await finish(ann)
    assert await record_of(server, "bo") == (1, 0, {"human": 1})

"""Undo, renaming and the quick game, at one keyboard."""

import pytest

from gofish_tui.tables.values.errors import NameInUse, Refused
from gofish_tui.tables.values.setup import Seat
from tests.support.tables import finish, move, moves, setup, turn_of


async def test_undo_takes_back_a_move_and_the_replies_and_changes_no_luck(session):
    link, seen = await session.open(setup("human,easy,hard", seed=None)), []
    for _ in range(4):
        seen.append(link.latest.views)
        await move(link)
    last = link.latest.views
    for views in reversed(seen):
        await link.undo()
        assert link.latest.views == views
    with pytest.raises(Refused, match="no move to take back"):
        await link.undo()
    link = await session.resume_latest()
    await moves(4, link)
    assert link.latest.views == last


async def test_at_a_shared_keyboard_undo_marks_whoever_moved(session, store):
    link = await session.open(setup("Ann=human,Bo=human"))
    mover = turn_of(link)
    await move(link)
    await link.undo()
    assert turn_of(link) == mover
    await finish(link)
    with pytest.raises(Refused, match="deal is over"):
        await link.undo()
    (deal,) = await store.past_deals(None, None, 9)
    assert [seat.undid for seat in deal.seats] == [seat == mover for seat in (0, 1)]


async def test_there_is_no_undo_on_a_server(server):
    link = await (await server.arrive("ann")).open(setup())
    await move(link)
    with pytest.raises(Refused, match="on a server"):
        await link.undo()


@pytest.mark.parametrize("name", ["Zoë", "PLAYER"])
async def test_a_new_name_carries_history_saves_and_the_open_table(session, store, name):
    await finish(await session.open(setup(seed=1)))
    await session.open(setup(seed=2))
    link = await session.open(setup(seed=3))
    before = await store.standing(session.player, None)
    await session.rename(name)
    assert await session.leaders(None) == [
        before._replace(player=session.player, name=name, against={})
    ]
    (deal,) = await store.past_deals(session.player, None, 9)
    assert deal.seats[0].name == (await store.record(deal.id))["players"][0] == name
    assert link.latest.seats[0].name == name
    await finish(link)
    await finish(await session.resume_latest())
    assert [(each.name, each.tally.games) for each in await session.leaders(None)] == [(name, 3)]


async def test_a_merged_twin_counts_as_if_one_person_had_played(session, store):
    for seed in range(8):
        for name in (("John", "Jhon")[seed % 2], "Whole"):
            await finish(await session.open(setup(f"{name}=human,easy", seed=seed)))
    with pytest.raises(NameInUse):
        await session.rename_player("local:jhon", "John")
    await session.rename_player("local:jhon", "John", merge=True)
    whole = (await store.standing("local:whole", None))._replace(player="local:john", name="John")
    assert await store.standing("local:john", None) == whole
    assert await store.ratings("local:john", 99) == await store.ratings("local:whole", 99)
    assert await store.past_deals("local:jhon", None, 9) == []


async def test_two_who_have_played_each_other_are_not_merged(session):
    await finish(await session.open(setup("Ann=human,Bo=human")))
    await session.open(setup())
    before = await session.leaders(None)
    with pytest.raises(Refused, match="not one person"):
        await session.rename_player("local:bo", "Ann", merge=True)
    assert await session.leaders(None) == before


async def test_the_family_set_up_follows_a_new_name(session):
    await session.open(setup("Ann=human,Jhn=human"))
    await session.rename_player("local:jhn", "John")
    assert [seat.name for seat in session.last_setup.seats] == ["Ann", "John"]


async def test_a_family_game_does_not_replace_the_quick_game(session):
    own = setup("human,hard", game="split", seed=None)
    children = own._replace(seats=(Seat(), Seat("gentle")))
    for each in (own, setup("Ann=human,Bo=human"), children, setup("easy,easy")):
        await session.open(each)
        assert session.quick_setup == own
    await session.daily()
    await session.play_ladder()
    assert (session.quick_setup, session.last_setup) == (own, children)


async def test_an_undo_in_one_deal_does_not_replay_the_next_when_it_is_resumed(session):
    link = await session.open(setup(target=99))
    await move(link)
    await link.undo()
    await finish(link)
    await link.next_deal()
    await moves(5, link)
    update = (await session.resume_latest()).latest
    assert update.missed_events == len(update.views[0].history)

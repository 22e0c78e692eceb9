"""Each rule of docs/counting.md, in the smallest game that shows it."""

import pytest

from gofish_tui.storage import results
from gofish_tui.tables.table import counting
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import Unrated
from gofish_tui.words.stakes import discard_warning, leaving_note, unexpected_rating_note
from tests.support.tables import finish, move, moves, presence, setup, turn_of

pytestmark = pytest.mark.both_databases

DAY = 24 * 3600


async def discard(server, name):
    """Returns whether it was a loss, which must have been said first."""
    session = await server.arrive(name)
    saved = (await session.unfinished())[0]
    resigned = await session.discard(saved.id)
    assert resigned == ("a loss" in discard_warning(saved, session.player))
    return resigned


async def record_of(server, name):
    standing = await server.standing(name)
    return standing.tally.games, standing.tally.wins, standing.rating


async def against(server, name):
    return {kind: tally.games for kind, tally in (await server.standing(name)).against.items()}


# Entries


@pytest.mark.parametrize("leaving", [False, True])
async def test_whoever_was_dealt_in_gets_their_seats_result(server, leaving):
    ann, bo = await server.table()
    await bo.close(leaving=leaving)
    await server.skip(30)
    await finish(ann)
    assert ann.latest.views[None].winners == (1,)
    # A bot made the moves, so the win cannot raise a rating.
    assert await record_of(server, "bo") == (1, 1, None)
    assert await against(server, "ann") == {"human": 1}


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("leaving", [False, True])
async def test_friends_who_stop_for_the_night_lose_nothing(server, leaving, public):
    ann, bo = await server.table(target=50, public=public)
    await moves(6, ann, bo)
    await bo.close(leaving=leaving)
    await server.skip(1)
    await ann.close(leaving=leaving)
    await server.skip(29 * DAY)
    assert await server.store.find("pond")
    await server.skip(DAY)
    assert await server.store.find("pond") is None
    assert await server.store.past_deals(None, None, 9) == []
    assert [(await server.standing(name)).tally.matches for name in ("ann", "bo")] == [0, 0]


async def test_the_first_friend_back_waits_for_the_other(server):
    ann, bo = await server.table(public=False)
    await bo.close(leaving=True)
    await ann.close(leaving=True)
    await server.skip(7 * DAY)
    ann = await (await server.arrive("ann")).resume_latest()
    while turn_of(ann) is not None:
        await move(ann)
    assert presence(ann, 1) == "away" and ann.latest.views[None].turn == 1


async def test_a_game_outlasts_a_server_that_was_down(server):
    before = await (await server.arrive("ann")).open(setup())
    await moves(6, before)
    await server.restart()
    await server.skip(25 * 3600)
    after = await (await server.arrive("ann")).return_to_held_seat()
    assert after.latest.views == before.latest.views and after.latest.rated
    assert await record_of(server, "ann") == (0, 0, None)


async def test_a_deal_that_was_missed_does_not_count_and_the_table_says_so(server):
    ann, bo = await server.table(target=999)
    await finish(ann, bo)
    before = await record_of(server, "bo")
    for _ in range(3):
        await ann.next_deal()
        await server.skip(90)
        await bo.mark_active()
        assert "does not count" in unexpected_rating_note(bo.latest)
        await finish(ann, bo)
    assert await record_of(server, "bo") == before
    assert await against(server, "ann") == {"human": 1, "medium": 3}


async def test_being_removed_is_no_entry_and_removing_is_no_gain(server):
    ann, bo = await server.table(seed=3)
    await ann.remove(ann.latest.others[0].id)
    assert "removed" in bo.latest.closed
    await finish(ann)
    assert await record_of(server, "ann") == (1, 1, None)
    assert await server.store.past_deals("key:bo", None, 9) == []


@pytest.mark.parametrize("how", ["loses", "discards"])
async def test_whoever_removes_the_opponent_can_still_lose_to_them(server, how):
    ann, _ = await server.table()
    await ann.remove(ann.latest.others[0].id)
    await (finish(ann) if how == "loses" else discard(server, "ann"))
    games, wins, rating = await record_of(server, "ann")
    assert (games, wins) == (1, 0) and rating < 800
    assert await against(server, "ann") == {"human": 1}


@pytest.mark.parametrize("when", ["between deals", "in a deal"])
async def test_whoever_removes_a_player_cannot_win_the_match(server, when):
    ann, bo = await server.table(game="split", target=2, seed=5)
    await finish(ann, bo)
    if when == "in a deal":
        await ann.next_deal()
        await bo.next_deal()
    await ann.remove(ann.latest.others[0].id)
    while not ann.latest.match.over:
        if ann.latest.over:
            await ann.next_deal()
        await finish(ann)
    assert ann.latest.match.winners == (0,)
    tallies = [(await server.standing(name)).tally for name in ("ann", "bo")]
    assert [(each.matches, each.match_wins) for each in tallies] == [(1, 0), (0, 0)]


async def test_a_match_is_entered_for_someone_still_seated_who_missed_its_end(server):
    ann, bo = await server.table(target=40)
    await bo.close()
    await server.skip(30)
    await finish(ann)
    while not ann.latest.match.over:
        await ann.next_deal()
        await finish(ann)
    tally = (await server.standing("bo")).tally
    assert ann.latest.deal > 3 and (tally.games, tally.matches) == (1, 1)


async def test_a_result_that_is_written_twice_is_entered_once(server, store):
    ann, _ = await server.table()
    state = await store.load(ann.table.state.id)
    counting.queue_resignation(state, 1)
    for _ in range(2):
        await store.database.write(
            lambda each: results.add_result(each, state.id, state.results[0], 0.0)
        )
    assert (await record_of(server, "bo"))[:2] == (1, 0)


# Ratings


async def test_friends_at_a_private_table_are_not_rated(server):
    ann, bo = await server.table(public=False)
    assert ann.latest.unrated is Unrated.PRIVATE_TABLE
    await finish(ann, bo)
    assert [(await record_of(server, name))[::2] for name in ("ann", "bo")] == [(1, None)] * 2


async def test_a_friendly_deal_stays_friendly_when_the_friend_gives_it_up(server):
    ann, bo = await server.table(public=False)
    await moves(12, ann, bo)
    assert not await discard(server, "bo")
    assert ann.latest.unrated is Unrated.PRIVATE_TABLE
    assert not await discard(server, "ann")
    assert await server.store.past_deals(None, None, 9) == []


async def test_one_rated_deal_waits_and_the_others_are_unrated(server):
    ann = await server.arrive("ann")
    first = await ann.open(setup())
    second = await ann.open(setup(seed=2))
    assert first.latest.rated and second.latest.unrated is Unrated.RATED_DEAL_ELSEWHERE
    await finish(second)
    assert (await record_of(server, "ann"))[::2] == (1, None)
    back = await ann.resume_rated()
    assert back.latest.views == first.latest.views
    await finish(back)
    assert (await ann.open(setup())).latest.rated


async def test_a_deal_is_rated_for_each_player_apart(server):
    await (await server.arrive("bo")).open(setup())
    ann, bo = await server.table()
    assert (ann.latest.rated, bo.latest.rated) == (True, False)
    await finish(ann, bo)
    assert [(await server.standing(name)).rated_games for name in ("ann", "bo")] == [1, 0]


async def test_early_help_frees_the_next_deal_to_be_rated(server):
    ann = await server.arrive("ann")
    await (await ann.open(setup())).use_coach(0)
    assert (await ann.open(setup())).latest.rated


@pytest.mark.parametrize(("made", "resigns"), [(2, False), (3, True)])
async def test_discarding_a_deal_against_bots_is_a_loss_from_the_third_move(server, made, resigns):
    await moves(made, await (await server.arrive("ann")).open(setup()))
    assert await discard(server, "ann") == resigns
    games, _, rating = await record_of(server, "ann")
    assert (games, rating is not None and rating < 800) == (int(resigns), resigns)


async def test_discarding_is_a_loss_whoever_left_first(server):
    ann, bo = await server.table()
    await ann.close(leaving=True)
    await bo.close(leaving=True)
    await (await (await server.arrive("ann")).resume_latest()).close(leaving=True)
    assert await discard(server, "ann")
    assert (await record_of(server, "ann"))[:2] == (1, 0)


@pytest.mark.parametrize("second_key", ["leaves", "discards"])
async def test_a_second_key_does_not_make_discarding_free(server, second_key):
    ann, bo = await server.table("human,human,medium")
    await (bo.close(leaving=True) if second_key == "leaves" else discard(server, "bo"))
    await moves(1, ann)
    assert await discard(server, "ann")


async def test_discarding_between_the_deals_of_a_match_makes_no_entry(server):
    ann, bo = await server.table(target=99)
    await finish(ann, bo)
    assert not await discard(server, "bo")
    tally = (await server.standing("bo")).tally
    assert (tally.games, tally.matches) == (1, 0)


async def test_discarding_on_ones_own_machine_is_free(session, store):
    await moves(6, await session.open(setup()))
    assert not await session.discard((await session.unfinished())[0].id)
    assert await store.past_deals(None, None, 9) == []


async def test_nobody_discards_the_game_of_another(server):
    await server.table()
    (saved,) = await (await server.arrive("ann")).unfinished()
    with pytest.raises(Refused):
        await (await server.arrive("cy")).discard(saved.id)
    assert await server.store.find("pond")


@pytest.mark.parametrize(("bot_moves", "may_gain"), [(3, True), (4, False)])
async def test_a_bot_may_make_three_moves_of_a_deal_that_gains(server, bot_moves, may_gain):
    ann, bo = await server.table(seed=3)
    ann.table.state.attendance["key:ann"].bot_moves = bot_moves
    await finish(ann, bo)
    _, wins, rating = await record_of(server, "ann")
    assert wins == 1 and ((rating or 800) > 800) == may_gain


# Keeping games


async def test_a_game_of_guests_alone_is_kept_for_a_day(server):
    guest = await server.arrive("gus", key=None)
    alone = await guest.open(setup(), "alone")
    assert leaving_note(alone.latest) == "The game is saved for 24 hours."
    (ann,) = await server.table(people=1)
    shared = await guest.join("pond")
    assert leaving_note(shared.latest).startswith("The game is saved for 30 days.")
    await shared.close()
    await ann.close()
    await server.skip(DAY + 1)
    assert await server.store.find("alone") is None and await server.store.find("pond")


async def test_at_the_quota_the_oldest_game_that_costs_nobody_makes_room(server):
    ann = await server.arrive("ann")
    await ann.open(setup(), "rated")
    await ann.open(setup("human,human"), "shared")
    await (await (await server.arrive("bo")).join("shared")).close()
    for number in range(28):
        await server.skip(1)
        await ann.open(setup(game="split"), f"game{number}")
    await ann.open(setup(), "newest")
    assert "your oldest of Split has made room" in await ann.next_notice()
    kept = [await server.store.find(code) for code in ("rated", "shared", "game0", "game1")]
    assert [*map(bool, kept)] == [True, True, False, True]

"""Saving, secrecy, leaving and resuming, which must be the same at every game."""

import pytest

from gofish_tui.tables.values.errors import StorageError
from tests.support.tables import finish, move, presence, setup, turn_of

pytestmark = pytest.mark.parametrize("game", ["classic", "literature"])

#: Each has six seats or fewer, with people in the first and the third.
ALONE = {"classic": "human,easy,medium", "literature": "human,easy,easy,easy,medium,easy"}
TOGETHER = {"classic": "human,easy,human", "literature": "human,easy,human,easy,easy,easy"}


def hand_of(link):
    return link.latest.views[link.latest.own_seats[0]].hand


# Saving


async def test_a_move_is_stored_before_it_is_told(session, store, monkeypatch, game):
    link = await session.open(setup(ALONE[game], game=game))
    pairs = []
    save = store.save

    def watched(state):
        pairs.append((link.latest.position, state.position))
        return save(state)

    monkeypatch.setattr(store, "save", watched)
    await finish(link)
    assert all(told < stored for told, stored in pairs)
    assert [told for told, _ in pairs[1:]] == [stored for _, stored in pairs[:-1]]
    assert pairs[-1][1] == link.latest.position


async def test_a_failed_save_is_made_good_by_the_next(session, store, monkeypatch, game):
    link = await session.open(setup(ALONE[game], game=game))

    def fail(state):
        raise StorageError("no room")

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", fail)
        await move(link)
    assert link.latest.warning == "no room"
    await move(link)
    assert link.latest.warning == ""
    assert (await session.latest_unfinished()).moves == link.latest.position[1]


@pytest.mark.both_databases
async def test_a_finished_deal_is_in_each_players_score_log_with_its_record(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game, public=False)
    await finish(ann, bo)
    view = ann.latest.views[None]
    for name, seat in (("ann", 0), ("bo", 2)):
        (deal,) = await server.store.past_deals(f"key:{name}", game, 9)
        assert tuple(each.points for each in deal.seats) == view.scores
        assert deal.seats[seat].won == (seat in view.winners)
        assert await server.store.record(deal.id) == ann.latest.record


# Secrecy


async def test_each_connection_is_given_only_its_own_cards(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game)
    watcher = await (await server.arrive("cy")).watch("pond")
    while not ann.latest.over:
        assert [set(each.latest.views) for each in (ann, bo, watcher)] == [
            {None, 0},
            {None, 2},
            {None},
        ]
        assert not set(hand_of(ann)) & set(hand_of(bo))
        assert not any(each.latest.views[None].hand for each in (ann, bo, watcher))
        assert not any(each.latest.record for each in (ann, bo, watcher))
        await move(ann if turn_of(ann) is not None else bo)
    assert ann.latest.record and watcher.latest.record is None


async def test_no_update_names_a_card_that_was_dealt_to_someone_else(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game)
    # The draw for dealer is from another shuffle, and an ask names a card but not its holder.
    update = ann.latest._replace(draw=(), views={0: ann.latest.views[0].at(1)})
    assert all(repr(card) in repr(update) for card in update.views[0].hand)
    assert not [card for card in bo.latest.views[2].at(1).hand if repr(card) in repr(update)]


# Leaving


@pytest.mark.both_databases
async def test_a_bot_covers_for_someone_who_leaves_until_they_are_back(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game, public=False)
    await bo.close(leaving=True)
    assert presence(ann, 2) == "covered"
    await move(ann)
    bo = await (await server.arrive("bo")).join("pond")
    assert presence(ann, 2) == "here" and bo.latest.own_seats == (2,)
    assert bo.latest.views[None] == ann.latest.views[None]
    await finish(ann, bo)
    assert (await server.standing("bo")).tally.games == 1


@pytest.mark.both_databases
async def test_a_deal_that_everyone_leaves_counts_for_nobody(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game, public=False)
    await move(ann if turn_of(ann) is not None else bo)
    await ann.close()
    await bo.close()
    await server.skip(31 * 24 * 3600)
    assert await server.store.find("pond") is None
    assert await server.store.past_deals(None, None, 9) == []


# Resuming


async def test_a_seed_gives_one_game_however_often_it_is_resumed(session, game):
    whole = await session.open(setup(ALONE[game], game=game, seed=7))
    await finish(whole)
    link = await session.open(setup(ALONE[game], game=game, seed=7))
    while not link.latest.record:
        link = await session.resume_latest()
        await move(link)
    assert link.latest.record == whole.latest.record


@pytest.mark.both_databases
async def test_a_match_goes_on_after_the_server_was_down_for_a_week(server, game):
    ann, bo = await server.table(TOGETHER[game], game=game, public=False, target=99)
    await finish(ann, bo)
    await ann.next_deal()
    await bo.next_deal()
    await move(ann if turn_of(ann) is not None else bo)
    before = ann.latest
    await server.restart()
    await server.skip(7 * 24 * 3600)
    ann = await (await server.arrive("ann")).return_to_held_seat()
    bo = await (await server.arrive("bo")).return_to_held_seat()
    assert (ann.latest.views, ann.latest.match) == (before.views, before.match)
    await finish(ann, bo)
    assert len(ann.latest.scores) == 2

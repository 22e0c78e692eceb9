"""Friends who come late or on another device, and friends who step away."""

import pytest

from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import public_id
from gofish_tui.words.reports import seat_wait_note, should_offer_stand_in_bot
from tests.support.tables import finish, move, moves, presence, setup, turn_of

pytestmark = pytest.mark.both_databases


@pytest.fixture
async def friends(server):
    return await server.table(public=False)


async def score(*links):
    dealt = links[0].latest.views[None].scores
    while links[0].latest.views[None].scores == dealt:
        await moves(1, *links)


@pytest.mark.parametrize("game", ["classic", "deluxe"])
@pytest.mark.parametrize("target", [None, 50])
async def test_a_third_friend_watches_and_can_be_dealt_in_at_once(server, game, target):
    ann, bo = await server.table(public=False, game=game, target=target)
    cy = await (await server.arrive("cy")).join("pond")
    assert cy.latest.waiting and set(cy.latest.views) == {None}
    assert "cy would like to play" in bo.latest.notice[1] and bo.latest.seat_request is None
    await ann.add_seat()
    assert cy.latest.own_seats == (2,) and cy.latest.deal_in_match == 1
    await finish(ann, bo, cy)
    assert len(await server.store.past_deals(None, None, 9)) == 1


async def test_a_bot_that_filled_the_seat_makes_way(server):
    (ann,) = await server.table(people=1, public=False)
    await ann.start()
    bo = await (await server.arrive("bo")).join("pond")
    await ann.add_seat()
    assert (bo.latest.own_seats, len(bo.latest.seats)) == ((1,), 2)


async def test_once_someone_has_scored_the_seat_is_for_the_next_game(server, friends):
    ann, bo = friends
    cy = await (await server.arrive("cy")).join("pond")
    await score(ann, bo)
    await ann.add_seat()
    assert cy.latest.deal == 1 and not cy.latest.waits_without_vacancy


async def test_during_a_match_the_opener_is_told_why_not(server):
    ann, bo = await server.table(public=False, target=50)
    await score(ann, bo)
    await (await server.arrive("cy")).join("pond")
    assert seat_wait_note(ann.latest).endswith("A seat can be added once this match is over.")


async def test_a_rated_deal_is_never_dealt_again(server):
    ann = await (await server.arrive("ann")).open(setup("human,gentle"), "pond")
    await moves(3, ann)
    await (await server.arrive("bo")).join("pond")
    assert (
        ann.latest.views[None].scores == (0, 0)
        and ann.latest.seat_request.effect_if_granted == "next game"
    )


async def test_more_than_can_wait_still_get_to_watch(server, friends):
    late = [await (await server.arrive(f"late{n}")).join("pond") for n in range(5)]
    assert [link.latest.waiting for link in late] == [True] * 4 + [False]


async def test_the_deal_waits_for_an_opener_who_has_gone_to_paste_the_link(server):
    (ann,) = await server.table(people=1, public=False)
    await ann.close()
    bo = await (await server.arrive("bo")).join("pond")
    await server.skip(300)
    assert not bo.latest.views and bo.latest.seats[0][2:4] == ("away", None)
    ann = await (await server.arrive("ann")).join("pond")
    assert ann.latest.own_seats == (0,) and bo.latest.views


@pytest.mark.parametrize("restarts", [False, True])
async def test_asking_to_play_again_outlasts_a_dropped_link(server, friends, restarts):
    ann, bo = friends
    await finish(ann, bo)
    await bo.next_deal()
    await bo.close()
    await ann.next_deal()
    assert ann.latest.deal == 1, "bo would have missed it"
    if restarts:
        await server.restart()
        await (await server.arrive("ann")).return_to_held_seat()
    bo = await (await server.arrive("bo")).return_to_held_seat()
    assert bo.latest.deal == 2 and bo.latest.unrated == "friendly"


# Pausing


async def test_a_pause_stops_every_clock_until_anyone_goes_on(server, friends):
    waiting, on_turn = sorted(friends, key=lambda link: turn_of(link) is not None)
    seat = turn_of(on_turn)
    await on_turn.pause(True)
    await on_turn.close()
    await server.skip(3000)
    assert (waiting.latest.position[1], presence(waiting, seat)) == (0, "away")
    await waiting.pause(False)
    await server.skip(30)
    assert presence(waiting, seat) == "covered" and waiting.latest.position[1] > 0


async def test_a_pause_takes_a_seat_back_from_the_bot_and_outlasts_a_restart(server, friends):
    ann, bo = friends
    await bo.close()
    await server.skip(30)
    await ann.pause(True)
    await server.restart()
    ann = await (await server.arrive("ann")).return_to_held_seat()
    while turn_of(ann) is not None:
        await move(ann)
    await server.skip(3000)
    assert (ann.latest.paused_by, ann.latest.views[None].turn) == ("ann", 1)


async def test_only_those_seated_at_a_private_table_can_pause(server):
    ann, _ = await server.table()
    watcher = await (await server.arrive("cy")).watch("pond")
    for link, why in ((ann, "Only a private table"), (watcher, "You are watching")):
        with pytest.raises(Refused, match=why):
            await link.pause(True)


async def test_where_seats_are_kept_for_ever_the_opener_can_call_in_a_bot(server):
    server.set_terms(seat_hold_seconds=0, default_move_seconds=20)
    ann, bo = await server.table(public=False)
    while turn_of(ann) is not None:
        await move(ann)
    await bo.close()
    await server.skip(3000)
    assert presence(ann, 1) == "away" and should_offer_stand_in_bot(ann.latest)
    await ann.let_bots_play_for_absent()
    await finish(ann)


# Moving a seat


@pytest.mark.parametrize("key", ["phone", None])
async def test_a_seat_moves_to_another_device_only_when_the_opener_gives_it(server, friends, key):
    ann, bo = friends
    await moves(5, ann, bo)
    hand = bo.latest.views[1].hand
    await bo.close()
    device = await server.arrive("Bo", key=key)
    new = await device.join("pond")
    assert (new.latest.claimed_seat, new.latest.own_seats, set(new.latest.views)) == (
        "bo",
        (),
        {None},
    )
    await ann.add_seat()
    assert new.latest.views[1].hand == hand

    await server.restart()
    ann = await (await server.arrive("ann")).return_to_held_seat()
    again = await server.arrive("Bo", key=key)
    new = await (again.return_to_held_seat() if key else again.join(device.rejoin_code))
    await finish(ann, new)
    assert (await server.standing("bo")).tally.games == 1


async def test_a_seat_in_use_moves_only_if_it_is_asked_for(server, friends):
    ann, bo = friends
    new = await (await server.arrive("bo", key="laptop")).join("pond")
    assert ann.latest.seat_request.effect_if_granted == "new deal"
    await new.ask_to_move_seat_here(public_id("key:bo"))
    await ann.add_seat()
    assert new.latest.own_seats == (1,) and "another device" in bo.latest.closed


async def test_the_opener_gets_their_own_seat_back_from_a_friend(server, friends):
    ann, bo = friends
    await ann.close()
    new = await (await server.arrive("ann", key="phone")).join("pond")
    await bo.add_seat()
    assert new.latest.own_seats == (0,) and new.latest.is_opener


async def test_among_strangers_only_its_player_can_give_a_seat(server):
    ann, bo = await server.table()
    new = await (await server.arrive("bo", key="other")).join("pond")
    await new.ask_to_move_seat_here(public_id("key:bo"))
    with pytest.raises(Refused):
        await ann.add_seat()
    await bo.add_seat()
    assert new.latest.own_seats == (1,) and new.latest.rated


async def test_a_press_meant_for_one_request_never_grants_another(server, friends):
    ann, bo = friends
    await (await server.arrive("cy")).join("pond")
    shown = ann.latest
    await bo.close()
    thief = await (await server.arrive("bo", key="other")).join("pond")
    ann.latest = shown
    with pytest.raises(Refused, match="just changed"):
        await ann.add_seat()
    assert not thief.latest.own_seats


async def test_removing_a_player_keeps_their_other_device_out_too(server, friends):
    ann, bo = friends
    await bo.close()
    await (await server.arrive("bo", key="phone")).join("pond")
    await ann.add_seat()
    await ann.remove(public_id("key:bo"))
    with pytest.raises(Refused, match="cannot come back"):
        await (await server.arrive("bo", key="phone")).join("pond")


async def test_totals_have_a_record_against_each_friend(server, store):
    ann, bo, cy = await server.table("human,human,human,easy", public=False)
    leads = []
    for _ in range(3):
        await finish(ann, bo, cy)
        scores = ann.latest.views[None].scores
        leads.append(scores[0] - scores[1])
        for link in (ann, bo, cy):
            await link.next_deal()
    rivalries = {each.name: each for each in await store.rivalries("key:ann", None)}
    assert set(rivalries) == {"bo", "cy"} and await store.rivalries("key:ann", "split") == []
    signs = [(lead > 0) - (lead < 0) for lead in leads]
    assert rivalries["bo"][1:] == (signs.count(1), signs.count(-1), signs.count(0))


async def test_a_seat_that_moves_after_a_restart_still_gets_the_chat(server):
    await server.table(public=False)
    await server.restart()
    ann = await (await server.arrive("ann")).join("pond")
    await ann.say("Before she came")
    phone = await (await server.arrive("bo", key="phone")).join("pond")
    await ann.add_seat()
    await ann.say("Hello again")
    assert phone.latest.own_seats == (1,)
    assert [line.text for line in phone.latest.chat] == ["Hello again"]

"""A table that lasts the evening."""

import pytest

from gofish_tui.tables.table.terms import REJOIN_WAIT_SECONDS
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import public_id
from gofish_tui.tables.values.setup import Setup
from tests.support.tables import finish, setup, until

pytestmark = pytest.mark.both_databases


def names(seats):
    return [seat.name for seat in seats]


async def next_deal(*links):
    for link in links:
        await link.next_deal()


async def test_the_game_changes_with_everyone_staying_put_and_the_tally_runs_on(server):
    (ann,) = await server.table(people=1)
    guest = await (await server.arrive("gus", key=None)).join("pond")
    wanted = setup("human,human,hard", game="deluxe", target=30)
    with pytest.raises(Refused, match="once this one is over"):
        await ann.change_setup(wanted)
    await finish(ann, guest)
    first = ann.latest.views[None].winners
    with pytest.raises(Refused, match="Only the player who opened"):
        await guest.change_setup(wanted)
    with pytest.raises(Refused, match="2 people are seated"):
        await ann.change_setup(setup("human,hard"))
    await guest.next_deal()
    await ann.change_setup(wanted)
    assert names(guest.latest.next_setup.seats) == ["ann", "gus", "Moray"]
    await ann.next_deal()
    assert ann.latest.over, "gus had agreed to the old game"
    await guest.next_deal()
    update = guest.latest
    assert (update.code, update.own_seats, update.match.target) == ("pond", (1,), 30)
    assert update.views[1].rules.game == "deluxe"
    await finish(ann, guest)
    winners = [*first, *ann.latest.views[None].winners]
    assert {each.name: (each.played, each.won) for each in ann.latest.tallies} == {
        "ann": (2, winners.count(0)),
        "gus": (2, winners.count(1)),
        "Moray": (1, winners.count(2)),
    }


async def test_someone_away_while_the_game_is_changed_still_gets_a_seat(server):
    ann, bo = await server.table()
    await finish(ann, bo)
    await bo.close(leaving=True)
    await ann.change_setup(setup("human,human", game="split"))
    bo = await (await server.arrive("bo")).join("pond")
    assert (await (await server.arrive("cy")).join("pond")).latest.waits_without_vacancy
    await next_deal(ann, bo)
    assert (bo.latest.deal, bo.latest.own_seats) == (2, (1,))


@pytest.mark.parametrize("vacancy", ["never taken", "left", "dropped", "discarded", "removed"])
@pytest.mark.parametrize("between_deals", [False, True])
async def test_a_late_friend_watches_and_then_takes_the_free_seat(server, vacancy, between_deals):
    ann, *others = await server.table(people=1 if vacancy == "never taken" else 2)
    if vacancy == "never taken":
        await ann.start()
    elif vacancy == "removed":
        await ann.remove(public_id("key:bo"))
    elif vacancy == "discarded":
        await (await server.arrive("bo")).discard((await server.store.find("pond")).id)
    else:
        await others[0].close(leaving=vacancy == "left")
        await server.skip(30)
    if between_deals:
        await finish(ann)
    late = await (await server.arrive("cy")).join("pond")
    assert late.latest.waiting and set(late.latest.views) == {None}
    assert (await (await server.arrive("di")).join("pond")).latest.waits_without_vacancy
    late = await (await server.arrive("cy")).join("pond")  # again, from a new connection
    await finish(ann)
    assert names(ann.latest.next_setup.seats) == ["ann", "cy"]
    await ann.next_deal()
    assert late.latest.own_seats == (1,) and late.latest.views[1].hand


async def test_a_watcher_can_ask_for_a_seat_but_not_of_someone_playing_bots(server):
    ann, bo = await server.table()
    cy = await server.arrive("cy")
    alone = await (await server.arrive("di")).open(setup(), public=True)
    with pytest.raises(Refused, match="no seat to wait for"):
        await (await cy.watch(alone.latest.code)).ask_for_seat()
    watcher = await cy.watch("pond")
    with pytest.raises(Refused, match="Watchers can read"):
        await watcher.say("ask for kings")
    await watcher.ask_for_seat()
    await finish(ann, bo)
    await bo.close(leaving=True)
    await ann.next_deal()
    assert watcher.latest.own_seats == (1,)


async def test_a_new_name_and_portrait_show_in_the_waiting_room(server):
    (ann,) = await server.table("human,human,human", people=1)
    bo = await server.arrive("bo")
    await bo.join("pond")
    await bo.rename("Bosun")
    await bo.choose_portrait("cat")
    assert (ann.latest.seats[1].name, ann.latest.seats[1].face) == ("Bosun", "cat")
    await bo.rename("ANN")
    assert names(ann.latest.seats)[:2] == ["ann", "ANN 2"]
    with pytest.raises(Refused, match="at least one letter"):
        await bo.rename("\x1b")


async def test_a_new_name_reaches_paused_games_and_the_board(server):
    ann = await server.arrive("ann")
    await (await ann.open(setup())).close(leaving=True)
    await ann.rename("Annie")
    await finish(await ann.resume_latest())
    assert (await server.standing("ann")).name == "Annie"


async def test_an_invitation_lasts_while_there_is_a_seat(server):
    ann, bo, cy = [await server.arrive(name) for name in ("ann", "bo", "cy")]
    await ann.open(setup("human,human,human"), "pond", public=False)
    await bo.join("pond")
    with pytest.raises(Refused, match="Only the player who opened"):
        bo.invite(public_id(cy.player))
    ann.invite(public_id(cy.player))
    assert (cy.invitations, bo.invitations) == ((("ann", "pond"),), ())
    await (await server.arrive("di")).join("pond")
    await until(lambda: cy.invitations == ())


async def test_muting_hides_one_speaker_from_one_reader(server):
    ann, bo, cy = await server.table("human,human,human")
    await bo.mute(public_id("key:ann"), True)
    await ann.say("one")
    await cy.say("two")
    assert [[line.text for line in link.latest.chat] for link in (bo, cy)] == [
        ["two"],
        ["one", "two"],
    ]
    assert [person.muted for person in bo.latest.others] == [True, False]
    await bo.mute(public_id("key:ann"), False)
    assert len(bo.latest.chat) == 2


async def test_only_the_opener_removes_and_the_removed_stay_out_for_a_while(server):
    ann, bo = await server.table()
    watcher = await (await server.arrive("cy")).watch("pond")
    with pytest.raises(Refused, match="Only the player who opened"):
        await bo.remove(public_id("key:ann"))
    await bo.say("rude")
    for name, link in (("bo", bo), ("cy", watcher)):
        await ann.remove(public_id(f"key:{name}"))
        assert "removed" in link.latest.closed
    assert ann.latest.chat == ()
    await server.restart()
    await (await server.arrive("ann")).return_to_held_seat()
    for come in ((await server.arrive("bo")).join, (await server.arrive("cy")).watch):
        with pytest.raises(Refused, match="cannot come back"):
            await come("pond")
    await server.skip(REJOIN_WAIT_SECONDS)
    assert (await (await server.arrive("bo")).join("pond")).latest.waiting


async def test_a_removed_guest_cannot_keep_coming_back_as_someone_new(server):
    (ann,) = await server.table("human,human,human", people=1)

    async def join(name, **how):
        return await (await server.arrive(name, **{"key": None, **how})).join("pond")

    for name in ("troll", "troll2"):
        await join(name)
        await ann.remove(ann.latest.others[0].id)
        with pytest.raises(Refused, match="cannot come back"):
            await join(name)
    with pytest.raises(Refused, match="cannot come back"):
        await join("troll3")
    assert (await join("kin", key=True)).latest.own_seats
    assert (await join("far", address="198.51.100.1")).latest.own_seats


async def test_a_draining_server_deals_no_more(server):
    ann, bo = await server.table()
    server.lobby.why_no_deals = "Closing"
    assert server.lobby.deals_in_play == 1
    await finish(ann, bo)
    assert server.lobby.deals_in_play == 0
    for request in (ann.next_deal(), (await server.arrive("cy")).open(setup())):
        with pytest.raises(Refused, match="Closing"):
            await request


async def test_no_two_people_at_a_table_are_shown_with_one_portrait(server):
    links = await server.table("human,human,human,human,easy")
    for link, name, face in zip(links, "abcd", ("diver", "diver", "diver", "otter"), strict=True):
        await link.set_name_and_portrait(name, face)
    for link in links:
        faces = [seat.face for seat in link.latest.seats]
        assert faces == ["diver", "turtle", "frog", "otter", "guppy"]


async def test_someone_removed_is_told_how_long_is_left(server):
    ann, _ = await server.table()
    await ann.remove(ann.latest.others[0].id)
    await server.skip(REJOIN_WAIT_SECONDS - 300)
    with pytest.raises(Refused, match="table pond, and cannot come back for 5 minutes"):
        await (await server.arrive("bo")).join("pond")


async def test_a_latecomer_with_no_seat_is_told_so_and_keeps_her_place_through_a_reload(server):
    ann, bo = await server.table()
    for name in ("cy", "di"):
        late = await (await server.arrive(name)).watch("pond")
        await late.ask_for_seat()
        assert (
            late.latest.waits_without_vacancy
            and f"{name} would like to play" in ann.latest.notice[1]
        )
        if name == "cy":
            await late.close()
    cy = await (await server.arrive("cy")).join("pond")
    assert ann.latest.seat_request.name == "cy"
    await finish(ann, bo)
    await ann.change_setup(setup("human,human,human"))
    assert ann.latest.seat_request.name == "di" and not cy.latest.waits_without_vacancy
    await next_deal(ann, bo)
    assert cy.latest.own_seats == (2,)


async def test_a_name_or_portrait_that_is_taken_says_what_the_others_will_see(server):
    (ann,) = await server.table("human,human,human", people=1)
    await (bo := await server.arrive("bo")).join("pond")
    await bo.rename("Ann")
    await bo.choose_portrait(ann.latest.seats[0].face)
    assert (
        bo.shown_name_and_portrait == ("Ann 2", ann.latest.seats[1].face)
        and bo.shown_name_and_portrait[1] != bo.settings.portrait
    )


async def test_no_name_spoils_a_save(server, store):
    ann, bo = await server.table()
    await bo.set_name_and_portrait("ann \u094d\u200c\u094d\u200c\u0308", "")
    assert (await store.load(ann.table.state.id)).setup == ann.table.state.setup
    stored = ann.table.state.setup.to_json()
    stored["seats"][1]["name"] = "ann \u0308"  # as an earlier release could have stored it
    assert names(Setup.from_json(stored).seats) == ["ann", "ann 2"]


async def test_the_next_deals_set_up_names_no_seed_and_no_id(server):
    (ann,) = await server.table(people=1, seed=7)
    assert ann.latest.next_setup.seed is None and "key:ann" not in repr(ann.latest)
    bo = await (await server.arrive("bo")).join("pond")
    await finish(ann, bo)
    assert bo.latest.next_setup.seed is None and "key:" not in repr(bo.latest)

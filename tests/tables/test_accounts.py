"""One person is one player: linking devices, and deleting oneself."""

import re

import pytest

from gofish_tui.engine import Game
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.identity import LINK_CODE_SECONDS
from tests.support.tables import finish, moves, setup

pytestmark = pytest.mark.both_databases


@pytest.fixture
async def ann(server):
    return await server.arrive("ann")


@pytest.fixture
async def phone(server):
    return await server.arrive("Annie", key="phone")


async def link(ann, phone):
    code = await ann.create_link_code()
    await ann._settings_writer.close()
    await phone.link(code.upper().replace("-", " "))


async def test_a_linked_device_is_the_same_player_with_one_score_log(server, store, ann, phone):
    await finish(await ann.open(setup()))
    for seed in (2, 3):
        await finish(await phone.open(setup(game="split", seed=seed)))
    await finish(await phone.daily())
    unfinished = await phone.open(setup(ranks=9))
    before, own = await server.standing("ann"), await server.standing("phone")
    twin = await server.arrive("Annie", key="phone")
    await link(ann, phone)
    assert twin.dismissed.done() and not phone.dismissed.done()

    await server.restart()
    phone = await server.arrive("Annie", key="phone")
    after = await store.standing(phone.player, None)
    assert (phone.player, phone.settings.name) == ("key:ann", "ann")
    assert (after.tally.games, after.tally.wins) == (4, before.tally.wins + own.tally.wins)
    assert (after.rating, after.rated_games) == (before.rating, 1)
    deals = await store.past_deals("key:ann", None, 9)
    assert len(deals) == 4 and all(deal.seat_of("key:ann") for deal in deals)
    assert (await phone.daily_log().standing()).attempt.points is not None
    assert (await phone.resume_latest()).latest.views == unfinished.latest.views


async def test_a_player_with_no_rating_keeps_the_devices(server, ann, phone):
    await finish(await phone.open(setup()))
    rating = (await server.standing("phone")).rating
    await link(ann, phone)
    assert rating and (await server.standing("ann")).rating == rating


async def test_a_code_works_once_and_not_for_long(server, ann, phone):
    stale = await ann.create_link_code()
    await server.skip(LINK_CODE_SECONDS + 1)
    with pytest.raises(Refused, match="wrong, used or too old"):
        await phone.link(stale)
    code = await ann.create_link_code()
    with pytest.raises(Refused, match="your own code"):
        await ann.link(code)
    await phone.link(code)
    with pytest.raises(Refused, match="wrong, used or too old"):
        await (await server.arrive("eve")).link(code)


async def test_guessing_at_codes_is_limited(server, ann, phone):
    code = await ann.create_link_code()
    for _ in range(10):
        with pytest.raises(Refused, match="wrong, used"):
            await phone.link("bcdf-ghjk")
    with pytest.raises(Refused, match="Too many wrong codes"):
        await phone.link(code)


async def test_linking_frees_nobody_from_a_rated_deal(server, ann, phone):
    for session in (ann, phone):
        await moves(3, await session.open(setup()))
    with pytest.raises(Refused, match="A rated deal is waiting"):
        await link(ann, phone)
    await finish(await phone.resume_latest())
    await link(ann, phone)
    assert (await phone.open(setup())).latest.unrated is Unrated.RATED_DEAL_ELSEWHERE


async def test_a_devices_own_devices_follow_it(server, ann, phone):
    await link(phone, await server.arrive("tablet"))
    await link(ann, phone)
    assert (await server.arrive("tablet")).player == "key:ann"


async def test_two_who_have_played_each_other_can_be_linked_once_it_is_over(
    server, store, ann, phone
):
    links = await ann.open(setup("human,human"), "pond"), await phone.join("pond")
    with pytest.raises(Refused, match="a game together"):
        await link(ann, phone)
    await finish(*links)
    await link(ann, phone)
    assert len(await store.past_deals("key:ann", None, 9)) == 1
    assert await store.rivalries("key:ann", None) == []


async def everything_stored(store):
    tables = "settings saves save_players deals deal_players tallies players ratings dailies links"
    tables += " link_codes deals_used"

    def read(database):
        return [database.execute(f"SELECT * FROM {each}").fetchall() for each in tables.split()]

    return repr(await store.database.read(read))


async def test_a_deleted_player_leaves_no_trace_and_the_others_keep_their_results(
    server, store, ann
):
    zed = await server.arrive("Zed", key="zedkey")
    await link(zed, await server.arrive("Zed", key="zedphone"))
    await finish(await zed.open(setup()))
    await finish(await zed.daily())
    paused = (
        await zed.open(setup("human,human"), "reef"),
        await (await server.arrive("Bo")).join("reef"),
    )
    await paused[0].pause(True)
    links = await zed.open(setup("human,human", target=99), "pond", True), await ann.join("pond")
    await finish(*links)
    for each in links:
        await each.next_deal()
    await zed.open(setup(game="split"))
    before = await server.standing("ann")

    await zed.delete_player()
    assert "deleted" in await zed.dismissed
    await finish(links[1])
    assert not re.findall(r"(?i).{0,80}\bzed.{0,40}", await everything_stored(store))
    assert (await server.standing("ann")).tally.games == before.tally.games + 1
    for deal in await store.past_deals("key:ann", None, 9):
        assert Game.from_record(await store.record(deal.id)).over
    assert (await server.arrive("Zed", key="zedphone")).player == "key:zedphone"

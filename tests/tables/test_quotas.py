"""Past a limit, the one who reached it is refused, and nobody else loses anything."""

from contextlib import suppress

import pytest

from gofish_tui.tables.table.terms import GUEST_HISTORY_EXPIRY_SECONDS, Quota, TableLimits
from gofish_tui.tables.values.errors import Refused
from tests.support.tables import finish, setup

pytestmark = pytest.mark.both_databases

FAR = "198.51.100.1"


async def test_a_guest_who_keeps_leaving_games_fills_only_their_own_share(server):
    ann, guest = await server.arrive("ann"), await server.arrive("gus", key=None)
    await (await ann.open(setup(target=50))).close(leaving=True)
    for _ in range(35):
        await guest.open(setup())
    assert (len(await guest.unfinished()), len(await ann.unfinished())) == (30, 1)


async def test_games_that_others_share_never_make_room(server):
    ann, bo = await server.arrive("ann"), await server.arrive("bo")
    for _ in range(30):
        await bo.join((await ann.open(setup("human,human"))).latest.code)
    with pytest.raises(Refused, match="limit of 30 unfinished games: finish or discard one"):
        await ann.open(setup())
    assert len(await bo.unfinished()) == 30


@pytest.mark.parametrize("seats", ["human,easy", "human,human"])
async def test_new_guests_from_one_address_share_its_saves(server, seats):
    server.set_terms(max_per_address=1)
    for _ in range(10):
        await (await (await server.arrive("gus", key=None)).open(setup(seats))).close()
    with pytest.raises(Refused, match="Your address is at its limit of 10 unfinished"):
        await (await server.arrive("gus", key=None)).open(setup(seats))
    await (await server.arrive("ann", address=FAR)).open(setup(seats))


async def test_a_few_addresses_cannot_take_all_the_tables(server):
    server.set_terms(max_tables=40, max_per_address=20)
    for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3"):
        for _ in range(20):
            with suppress(Refused):
                guest = await server.arrive("gus", key=None, address=address)
                await guest.open(setup("human,human"))
    assert len(server.lobby.tables) == 32
    await (await server.arrive("ann", address=FAR)).open(setup())


async def test_one_key_has_a_share_of_tables_and_of_watchers(server):
    await server.table()
    for _ in range(4):
        await (await server.arrive("cy")).open(setup())
        await (await server.arrive("di")).watch("pond")
    with pytest.raises(Refused, match="limit of 4 tables"):
        await (await server.arrive("cy")).open(setup())
    with pytest.raises(Refused, match="limit of 4 watchers"):
        await (await server.arrive("di")).watch("pond")
    server.set_terms(max_per_address=4)
    with pytest.raises(Refused, match="Your address is at its limit of 4 watchers"):
        await (await server.arrive("ed")).watch("pond")
    await (await server.arrive("ed", address=FAR)).watch("pond")


async def test_deals_are_limited_by_the_day(server, monkeypatch):
    monkeypatch.setattr(TableLimits, "deals", Quota("deals a day", 2, 3))
    await server.skip(-server.store.now() % (24 * 3600))  # midnight
    link = await (await server.arrive("ann")).open(setup())
    await finish(link)
    await link.next_deal()
    await finish(link)
    with pytest.raises(Refused, match="You are at your limit of 2 deals a day"):
        await link.next_deal()
    await finish(await (await server.arrive("bo")).open(setup()))
    with pytest.raises(Refused, match="Your address is at its limit of 3"):
        await (await server.arrive("gus", key=None)).open(setup())
    await (await server.arrive("cy", address=FAR)).open(setup())
    await server.skip(24 * 3600)
    await link.next_deal()


async def test_the_history_of_guests_expires_and_that_of_keys_does_not(server, store):
    (ann,) = await server.table(people=1)
    guest = await server.arrive("gus", key=None)
    await finish(ann, await guest.join("pond"))
    await finish(await guest.open(setup()))
    await server.skip(GUEST_HISTORY_EXPIRY_SECONDS - 60)
    assert len(await store.past_deals(guest.player, None, 9)) == 2
    await server.skip(60)
    assert (await store.standing(guest.player, None)).tally.games == 0
    (kept,) = await store.past_deals(None, None, 9)
    assert await store.past_deals("key:ann", None, 9) == [kept]

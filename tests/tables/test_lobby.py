from contextlib import AsyncExitStack

import pytest

from gofish_tui.tables.chat import MAX_CHAT, MAX_LINES
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.lobby import Lobby
from gofish_tui.tables.remote import MAX_WRONG_CODES
from gofish_tui.tables.terms import HouseTerms
from gofish_tui.words.reports import welcome_back
from tests.support.tables import finish, move, setup, turn_of, until, visitor

BRIEF = 0.03


@pytest.fixture
async def arrive(store):
    """Opens a lobby on the first call, or anew when given terms, as after a restart."""
    lobbies = []

    async def arrive(name, *, key=True, **terms):
        if terms or not lobbies:
            lobbies.append(Lobby(store, HouseTerms(**terms)))
        return await sessions.enter_async_context(visitor(lobbies[-1], name, key))

    async with AsyncExitStack() as sessions:
        yield arrive
    for lobby in lobbies:
        await lobby.settled()


async def pair(arrive, seats="human,human", **terms):
    ann = await (await arrive("ann", **terms)).open(setup(seats), "pond")
    return ann, await (await arrive("bo")).join("pond")


def presence(link, seat):
    return link.latest.seats[seat].presence


async def test_a_table_deals_when_full_and_each_sees_one_hand(arrive):
    ann, bo = await pair(arrive, "human,easy,human")
    cy = await (await arrive("cy")).watch("pond")
    assert [set(link.latest.views) for link in (ann, bo, cy)] == [{None, 0}, {None, 2}, {None}]
    with pytest.raises(Refused, match="full"):
        await (await arrive("di")).join("pond")
    with pytest.raises(Refused, match="not your turn"):
        await cy.play(cy.latest.position, None)
    await finish(ann, bo)
    assert bo.latest.record and cy.latest.record is None


async def test_only_the_opener_fills_seats_with_bots(arrive):
    ann, bo = await pair(arrive, "human,human,human")
    with pytest.raises(Refused, match="Only the player who opened"):
        await bo.start()
    await ann.start()
    assert [seat.level for seat in bo.latest.seats] == [None, None, "medium"]


async def test_only_public_tables_are_listed(arrive):
    await (await arrive("ann")).open(setup("human,human"), "pond")
    hidden = await (await arrive("bo")).open(setup("human,human"), public=False)
    cy, _ = await arrive("cy"), await arrive("ann")
    assert [table.code for table in cy.lobby.hall.view.tables] == ["pond"]
    assert [person.name for person in cy.lobby.hall.view.people] == ["ann", "bo", "cy"]
    assert (await cy.join(hidden.latest.code.upper())).latest.views


async def test_a_name_gets_nobody_a_seat(arrive):
    await pair(arrive)
    for impostor in (await arrive("ann", key=None), await arrive("ann", key="other")):
        assert await impostor.back_to_seat() is None
        assert await impostor.unfinished() == []
        with pytest.raises(Refused):
            await impostor.resume(next(iter(impostor.lobby.tables)).state.id)


async def test_a_dropped_seat_is_held_then_covered_then_taken_back(arrive):
    ann, bo = await pair(arrive, hold_seconds=BRIEF)
    await bo.close()
    assert presence(ann, 1) == "away" and ann.latest.seats[1].seconds_left
    await until(lambda: presence(ann, 1) == "covered")
    for _ in range(4):
        await until(lambda: turn_of(ann) == 0)
        await move(ann)
    bo = await (await arrive("bo")).back_to_seat()
    assert presence(ann, 1) == "here" and bo.latest.missed
    view = bo.latest.views[1]
    covered = sum(view.history[at].seat == 1 for at in view.decisions if at < bo.latest.missed)
    assert covered and f"A bot made {covered} move" in welcome_back(bo.latest)
    await finish(ann, bo)


async def test_reconnecting_takes_the_seat_from_a_half_open_link(arrive):
    _, old = await pair(arrive)
    new = await (await arrive("bo")).back_to_seat()
    assert "another connection" in old.latest.closed
    await old.close()
    assert presence(new, 1) == "here"


async def test_a_guest_comes_back_by_rejoin_code_even_after_a_restart(arrive):
    guest = await arrive("cy", key=None)
    before = await guest.open(setup())
    await before.close()
    again = await arrive("someone", key=None, chat=True)
    assert (await again.join(guest.rejoin_code)).latest.views == before.latest.views
    assert (again.rejoin_code, again.settings.name) == (guest.rejoin_code, "cy")


async def test_an_idle_player_is_warned_and_the_one_waiting_is_not(arrive):
    links = await pair(arrive, idle_seconds=BRIEF * 10)
    slow = links[0].latest.views[None].turn
    seen = []
    while not seen or seen[-1][0] != "covered":
        seats = (await links[1 - slow].changed()).seats
        seen.append((seats[slow].presence, seats[1 - slow].presence))
    assert seen[-2:] == [("idle", "here"), ("covered", "here")]
    await links[slow].mark_active()
    assert presence(links[slow], slow) == "here"


async def test_only_a_move_restarts_the_turn_clock(arrive):
    links = await pair(arrive)
    slow = links[0].latest.views[None].turn
    company = links[0].table.state.company
    clocks, told = dict(company.clocks), links[1 - slow].latest
    await links[slow].mark_active()
    assert clocks and company.clocks == clocks and links[1 - slow].latest is told
    await move(links[slow])
    assert company.clocks and company.clocks != clocks


async def test_nobody_is_timed_out_who_keeps_nobody_waiting(arrive):
    alone = await (await arrive("cy", idle_seconds=BRIEF)).open(setup())
    ann, _ = await pair(arrive)
    await until(lambda: "covered" in (presence(ann, 0), presence(ann, 1)))
    assert presence(alone, 0) == "here"


async def test_an_empty_table_pauses_leaves_memory_and_expires(arrive):
    ann, bo = await pair(arrive)
    cy = await arrive("cy")
    watcher = await cy.watch("pond")
    await ann.close(leaving=True)
    await bo.close(leaving=True)
    await until(lambda: watcher.latest.paused)
    await watcher.close()
    assert not cy.lobby.tables
    assert await (await arrive("ann")).back_to_seat() is None
    assert len(await (await arrive("ann")).unfinished()) == 1
    with pytest.raises(Refused, match="no table"):
        await (await arrive("ann", expiry_seconds=0)).join("pond")


async def test_the_next_deal_waits_for_everyone_here(arrive):
    ann, bo = await pair(arrive)
    await finish(ann, bo)
    await ann.next_deal()
    assert bo.latest.deal == 1 and bo.latest.seats[0].ready
    await bo.next_deal()
    assert ann.latest.deal == 2


async def test_a_rematch_stays_off_the_record_of_someone_who_left(arrive, store):
    ann, bo = await pair(arrive)
    await finish(ann, bo)
    await bo.close(leaving=True)
    await ann.next_deal()
    await finish(ann)
    assert [(await store.standing(f"key:{name}", None)).tally.games for name in ("ann", "bo")] == [
        2,
        1,
    ]


async def test_discarding_a_shared_game_leaves_it_to_the_others(arrive):
    ann, _ = await pair(arrive)
    bo = await arrive("bo")
    await bo.discard((await bo.unfinished())[0].id)
    assert await bo.unfinished() == []
    await finish(ann)


async def test_guests_are_not_on_the_leaderboard(arrive, store):
    for session in (await arrive("ann"), await arrive("bo", key=None)):
        await finish(await session.open(setup()))
    assert [standing.name for standing in await store.most_wins(None, 9)] == ["ann"]


async def test_chat_is_cleaned_and_limited(arrive):
    ann, bo = await pair(arrive)
    with pytest.raises(Refused, match=f"{MAX_CHAT} characters"):
        await ann.say("x" * (MAX_CHAT + 1))
    for _ in range(MAX_LINES):
        await ann.say("\x1b[2J\u202ehi")
    with pytest.raises(Refused, match="Slow down"):
        await ann.say("hi")
    assert [line.text for line in bo.latest.chat] == ["hi"] * MAX_LINES


async def test_the_host_can_turn_chat_off(arrive):
    ann, _ = await pair(arrive, chat=False)
    with pytest.raises(Refused, match="no chat"):
        await ann.say("hi")


async def test_limits_on_tables_names_and_guesses(arrive):
    await (await arrive("ann", max_tables=1)).open(setup(), "pond")
    bo = await arrive("bo")
    with pytest.raises(Refused, match="limit of 1 tables"):
        await bo.open(setup(), "lake")
    bo.lobby.terms = HouseTerms()
    for code, why in (("pond", "already"), ("a b", "letters")):
        with pytest.raises(Refused, match=why):
            await bo.open(setup(), code)
    for _ in range(MAX_WRONG_CODES):
        with pytest.raises(Refused, match="no table"):
            await bo.join("nope")
    with pytest.raises(Refused, match="wrong codes"):
        await bo.watch("pond")


async def test_a_guest_who_tries_the_table_code_is_told_of_the_rejoin_code(arrive):
    await (await arrive("ann")).open(setup("human,human"), "pond")
    await (await (await arrive("bo", key=None)).join("pond")).close()
    with pytest.raises(Refused, match="your rejoin code"):
        await (await arrive("bo", key=None)).join("pond")

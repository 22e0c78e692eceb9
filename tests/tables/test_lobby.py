import pytest

from gofish_tui.serving import commands
from gofish_tui.tables.lobby.wrong_codes import MAX_WRONG_CODES, SECONDS_PER_EXTRA_GUESS
from gofish_tui.tables.table.chat import MAX_LINES_PER_WINDOW
from gofish_tui.tables.values.chat import MAX_CHAT_LENGTH
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.identity import public_id
from gofish_tui.words.reports import welcome_back_message
from tests.support.tables import finish, move, presence, setup, turn_of, until

pytestmark = pytest.mark.both_databases


async def test_a_table_deals_when_full_and_each_sees_one_hand(server):
    ann, bo = await server.table("human,easy,human")
    cy = await (await server.arrive("cy")).watch("pond")
    assert [set(link.latest.views) for link in (ann, bo, cy)] == [{None, 0}, {None, 2}, {None}]
    assert set((await (await server.arrive("di")).join("pond")).latest.views) == {None}
    with pytest.raises(Refused, match="not your turn"):
        await cy.play(cy.latest.position, None)
    await finish(ann, bo)
    assert bo.latest.record and cy.latest.record is None


async def test_only_the_opener_fills_seats_with_bots(server):
    ann, bo = await server.table("human,human,human", people=2)
    with pytest.raises(Refused, match="Only the player who opened"):
        await bo.start()
    await ann.start()
    assert [seat.level for seat in bo.latest.seats] == [None, None, "medium"]


async def test_only_public_tables_are_listed(server):
    await (await server.arrive("ann")).open(setup("human,human"), "pond", public=True)
    hidden = await (await server.arrive("bo")).open(setup("human,human"))
    cy, _ = await server.arrive("cy"), await server.arrive("ann")
    assert [table.code for table in cy._lobby.roster.view.tables] == ["pond"]
    assert [person.name for person in cy._lobby.roster.view.people] == ["ann", "cy"]
    assert (await cy.join(hidden.latest.code.upper())).latest.views


@pytest.mark.parametrize(
    ("command", "listed"),
    [
        ("play", False),
        ("play --seats human,human --table pond", False),
        ("play --table pond --private", False),
        ("daily", False),
        ("ladder", False),
        ("play --public", True),
        ("play --table pond --public", True),
    ],
)
async def test_a_table_is_private_unless_it_is_made_public(server, command, listed):
    ann = await server.arrive("ann")
    await commands.join_requested_table(
        ann, commands.parse("play --public")
    )  # which is not remembered
    await commands.join_requested_table(ann, commands.parse(command))
    view = (await server.arrive("cy")).lobby_view
    assert (len(view.tables), len(view.people)) == (int(listed), 1 + listed)


async def test_chat_is_heard_only_from_ones_arrival(server):
    ann, bo = await server.table("human,human,human", people=2)
    await ann.say("before cy")
    cy = await (await server.arrive("cy")).join("pond")
    await ann.say("before di")
    di = await (await server.arrive("di")).watch("pond")
    await bo.close()
    await di.close()
    await ann.say("while two were away")
    bo = await (await server.arrive("bo")).return_to_held_seat()
    di = await (await server.arrive("di")).watch("pond")
    await ann.say("to all")
    assert [len(link.latest.chat) for link in (ann, bo, cy, di)] == [4, 4, 3, 1]


@pytest.mark.parametrize("way", ["join", "watch", "open"])
async def test_the_limit_on_wrong_codes_is_for_the_address(server, way):
    own = await (await server.arrive("ann")).open(setup("human,human"))
    for _ in range(MAX_WRONG_CODES):
        guesser = await server.arrive("gus", key=None)
        if way == "open":  # which would say if a table had that code
            await (await guesser.open(setup("human,human"), "bcdfg")).close(leaving=True)
        else:
            with pytest.raises(Refused, match="no table"):
                await getattr(guesser, way)("bcdfg")
    with pytest.raises(Refused, match="Too many wrong codes"):
        await (await server.arrive("gus", key=None)).watch(own.latest.code)
    assert (await (await server.arrive("ann")).join(own.latest.code)).latest.own_seats
    await (await server.arrive("bo", address="198.51.100.1")).watch(own.latest.code)
    await server.skip(SECONDS_PER_EXTRA_GUESS)
    await (await server.arrive("gus", key=None)).watch(own.latest.code)


async def test_a_name_gets_nobody_a_seat(server):
    await server.table()
    for impostor in (await server.arrive("ann", key=None), await server.arrive("ann", key="other")):
        assert await impostor.return_to_held_seat() is None
        assert await impostor.unfinished() == []
        with pytest.raises(Refused):
            await impostor.resume(next(iter(server.lobby.tables)).state.id)


async def test_a_dropped_seat_is_held_then_covered_then_taken_back(server):
    ann, bo = await server.table()
    await bo.close()
    assert presence(ann, 1) == "away" and 29 < ann.latest.seats[1].seconds_left <= 30
    await server.skip(30)
    assert presence(ann, 1) == "covered"
    for _ in range(4):
        await until(lambda: turn_of(ann) == 0)
        await move(ann)
    bo = await (await server.arrive("bo")).return_to_held_seat()
    assert presence(ann, 1) == "here" and bo.latest.missed_events
    view = bo.latest.views[1]
    covered = sum(
        view.history[at].seat == 1 for at in view.decisions if at < bo.latest.missed_events
    )
    assert covered and f"A bot made {covered} move" in welcome_back_message(bo.latest)
    await finish(ann, bo)


async def test_reconnecting_takes_the_seat_from_a_half_open_link(server):
    _, old = await server.table()
    new = await (await server.arrive("bo")).return_to_held_seat()
    assert "another connection" in old.latest.closed
    await old.close()
    assert presence(new, 1) == "here"


async def test_a_guest_comes_back_by_rejoin_code_even_after_a_restart(server):
    guest = await server.arrive("cy", key=None)
    before = await guest.open(setup())
    await before.close()
    await server.restart()
    again = await server.arrive("someone", key=None)
    assert (await again.join(guest.rejoin_code)).latest.views == before.latest.views
    assert (again.rejoin_code, again.settings.name) == (guest.rejoin_code, "cy")


async def test_an_empty_table_pauses_leaves_memory_and_expires(server):
    ann, bo = await server.table()
    cy = await server.arrive("cy")
    watcher = await cy.watch("pond")
    await ann.close(leaving=True)
    await bo.close(leaving=True)
    await until(lambda: watcher.latest.paused)
    await watcher.close()
    assert not cy._lobby.tables
    assert await (await server.arrive("ann")).return_to_held_seat() is None
    assert len(await (await server.arrive("ann")).unfinished()) == 1
    await server.skip(30 * 24 * 3600)
    with pytest.raises(Refused, match="no table"):
        await (await server.arrive("ann")).join("pond")


async def test_the_next_deal_waits_for_everyone_here(server):
    ann, bo = await server.table()
    await finish(ann, bo)
    await ann.next_deal()
    assert bo.latest.deal == 1 and bo.latest.seats[0].ready
    await bo.next_deal()
    assert ann.latest.deal == 2


async def test_a_rematch_stays_off_the_record_of_someone_who_left(server, store):
    ann, bo = await server.table()
    await finish(ann, bo)
    await bo.close(leaving=True)
    await ann.next_deal()
    await finish(ann)
    assert [(await store.standing(f"key:{name}", None)).tally.games for name in ("ann", "bo")] == [
        2,
        1,
    ]


async def test_discarding_a_shared_game_leaves_it_to_the_others(server):
    ann, _ = await server.table()
    bo = await server.arrive("bo")
    await bo.discard((await bo.unfinished())[0].id)
    assert await bo.unfinished() == []
    await finish(ann)


async def test_guests_are_not_on_the_leaderboard(server, store):
    for session in (await server.arrive("ann"), await server.arrive("bo", key=None)):
        await finish(await session.open(setup()))
    assert [standing.name for standing in await store.most_wins(None, 9)] == ["ann"]


async def test_chat_is_cleaned_and_limited(server):
    ann, bo = await server.table()
    with pytest.raises(Refused, match=f"{MAX_CHAT_LENGTH} characters"):
        await ann.say("x" * (MAX_CHAT_LENGTH + 1))
    for _ in range(MAX_LINES_PER_WINDOW):
        await ann.say("\x1b[2J\u202ehi")
    with pytest.raises(Refused, match="Slow down"):
        await ann.say("hi")
    assert [line.text for line in bo.latest.chat] == ["hi"] * MAX_LINES_PER_WINDOW


async def test_the_host_can_turn_chat_off(server):
    server.set_terms(chat=False)
    ann, _ = await server.table()
    with pytest.raises(Refused, match="no chat"):
        await ann.say("hi")


async def test_limits_on_tables_and_names(server):
    server.set_terms(max_tables=1)
    await (await server.arrive("ann")).open(setup(), "pond")
    bo = await server.arrive("bo")
    with pytest.raises(Refused, match="limit of 1 tables"):
        await bo.open(setup(), "lake")
    server.set_terms()
    for code, why in (("pond", "already"), ("a b", "letters")):
        with pytest.raises(Refused, match=why):
            await bo.open(setup(), code)


async def test_namesakes_in_the_lobby_are_told_apart_by_their_ids(server):
    annies = [await server.arrive("Annie", key=key) for key in ("one", "two")]
    bo, _ = await server.arrive("Bo"), await server.arrive("Bo")
    marked = [f"Annie ({public_id(annie.player)[:4]})" for annie in annies]
    assert sorted(each.name for each in bo.invitable_people()) == [*sorted(marked), "Bo"]

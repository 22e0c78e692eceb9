import pytest

from gofish_tui.tables.values.errors import Refused
from tests.support.tables import finish, move, presence, setup, turn_of, until

pytestmark = pytest.mark.both_databases


def on_turn(links):
    """The link on turn, its seat, and the other link."""
    seat = links[0].latest.views[None].turn
    return links[seat], seat, links[1 - seat]


async def test_the_clock_warns_and_then_covers_with_nobody_doing_anything(server):
    server.set_terms(default_move_seconds=0.3)
    slow, seat, other = on_turn(await server.table())
    seen = []
    while not seen or seen[-1][0] != "covered":
        await other.wait_for_update()
        seen.append((presence(other, seat), presence(other, 1 - seat)))
    assert seen[-2:] == [("idle", "here"), ("covered", "here")]
    assert slow.latest.is_covered_by_bot
    await slow.mark_active()
    assert presence(slow, seat) == "here"


@pytest.mark.parametrize("dodge", ["key", "chat", "rename", "illegal move", "reconnect"])
async def test_nothing_but_a_move_resets_the_clock(server, dodge):
    slow, seat, other = on_turn(await server.table())
    for _ in range(4):
        await server.skip(20)
        if dodge == "reconnect":
            await slow.close()
            slow = await (await server.arrive(("ann", "bo")[seat])).return_to_held_seat()
        elif dodge == "illegal move":
            with pytest.raises(Refused):
                await slow.play((9, 9), slow.latest.views[seat].legal_moves[0])
        elif dodge == "rename":
            await slow.set_name_and_portrait("Slowcoach", "")
        else:
            await (slow.say("hm") if dodge == "chat" else slow.mark_active())
    assert 5 < other.latest.seats[seat].seconds_left <= 10
    await server.skip(10)
    assert presence(other, seat) == "covered" and other.latest.position > (1, 0)


async def test_a_move_resets_it(server):
    links = await server.table()
    for _ in range(4):
        await server.skip(80)
        await move(on_turn(links)[0])
    assert [presence(links[0], seat) for seat in (0, 1)] == ["here", "here"]


async def test_each_time_out_halves_the_time(server):
    slow, seat, other = on_turn(await server.table())
    for allowed in (90, 45, 22.5):
        await server.skip(allowed - 3)
        assert presence(other, seat) == "idle"
        await server.skip(3)
        assert presence(other, seat) == "covered"
        await slow.mark_active()
        while turn_of(other) is not None:
            await move(other)


async def test_no_clock_runs_for_someone_alone_with_bots(server):
    alone = await (await server.arrive("cy")).open(setup()._replace(clock=10))
    await server.skip(3600)
    assert (presence(alone, 0), alone.latest.clock) == ("here", 0)


async def test_the_opener_chooses_the_clock_and_only_in_private_turns_it_off(server):
    ann, bo = await server.arrive("ann"), await server.arrive("bo")
    with pytest.raises(Refused, match="only at a private table"):
        await ann.open(setup("human,human")._replace(clock=0), public=True)
    for clock, expected in ((0, "here"), (20, "covered")):
        first = await ann.open(setup("human,human")._replace(clock=clock), public=False)
        _, seat, other = on_turn([first, await bo.join(first.latest.code)])
        await server.skip(clock or 3600)
        assert (other.latest.clock, presence(other, seat)) == (clock, expected)


async def test_nobody_holds_up_the_next_deal_for_ever(server):
    ann, bo = await server.table()
    await finish(ann, bo)
    await server.skip(600)
    assert presence(ann, 1) == "here"
    await ann.next_deal()
    await server.skip(90)
    assert ann.latest.deal == 2


async def test_after_a_restart_the_others_have_time_to_reconnect(server):
    await server.table("human,human,human")
    await server.restart()
    ann = await (await server.arrive("ann")).return_to_held_seat()
    await server.skip(100)
    bo = await (await server.arrive("bo")).return_to_held_seat()
    assert bo.latest.position == (1, 0) and presence(ann, 2) == "away"
    await server.skip(20)
    await until(lambda: presence(ann, 2) == "covered")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_waiting_room_is_held_for_its_opener_for_a_while(server, restart):
    (ann,) = await server.table(people=1)
    await (server.restart() if restart else ann.close())
    await server.skip(500)
    ann = await (await server.arrive("ann")).return_to_held_seat()
    assert (ann.latest.code, ann.latest.may("start")) == ("pond", True)
    await ann.close()
    await server.skip(601)
    assert await (await server.arrive("ann")).return_to_held_seat() is None
    assert await server.store.find("pond") is None


async def test_those_in_a_waiting_room_need_not_wait_for_its_opener(server):
    ann, bo = await server.table("human,human,human", people=2)
    await ann.close()
    assert bo.latest.may("start") and presence(bo, 0) == "away"
    await server.skip(30)
    assert bo.latest.is_opener and presence(bo, 0) == "away"
    await bo.start()
    assert presence(bo, 0) == "covered"


async def test_a_player_who_has_run_out_of_time_gains_none_by_dropping(server):
    slow, seat, other = on_turn(await server.table())
    await server.skip(100)
    assert presence(other, seat) == "covered"
    await slow.close()
    assert presence(other, seat) == "covered" and other.latest.seats[seat].seconds_left is None

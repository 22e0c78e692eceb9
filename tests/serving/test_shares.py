"""Time, on a clock that moves only when the test says so."""

import asyncio
import threading

import pytest

from gofish_tui.serving import limits, scheduler, shares, token_bucket
from gofish_tui.serving.client_io import TerminalInfo
from gofish_tui.serving.game_server import GameServer
from gofish_tui.serving.shares import CpuAccount
from gofish_tui.serving.visit import Visit
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.table import play
from gofish_tui.tables.table.terms import TableLimits
from tests.support.clients import Recorded
from tests.support.tables import until

BURST = limits.BURST_SECONDS * limits.MAX_CPU_SHARE


@pytest.fixture
def clock(monkeypatch):
    clock = [0.0]
    for module, name in (
        (shares, "monotonic"),
        (shares, "perf_counter"),
        (token_bucket, "monotonic"),
        (scheduler, "perf_counter"),
    ):
        monkeypatch.setattr(module, name, lambda: clock[0])
    return clock


@pytest.fixture
async def game_server(store, clock):
    game_server = GameServer(Lobby(store, TableLimits()))
    yield game_server
    await game_server.stop()


def place_at(game_server, ip):
    return game_server.admission.connect(ip, lambda: None)


def visit(game_server, ip, command=""):
    place = place_at(game_server, ip)
    io = Recorded(place.share, TerminalInfo(None), (80, 24))
    return Visit(game_server, io, game_server.credentials(place, "ann", None, "ssh", ""), command)


async def test_all_that_a_client_starts_is_charged_to_it(game_server, clock, monkeypatch):
    def tick():
        clock[0] += 1

    async def work(depth):
        tick()
        await asyncio.sleep(0)
        if depth:
            await asyncio.create_task(work(depth - 1))

    account = CpuAccount(place_at(game_server, "192.0.2.1").share)
    with account.charging_new_tasks():
        task = asyncio.create_task(work(2))
    await task
    await asyncio.create_task(work(5))
    assert account.spent == 3
    monkeypatch.setattr(shares, "thread_time", iter([5, 6]).__next__)
    with account.charging_new_tasks():
        on_thread = asyncio.get_running_loop().run_in_executor(None, int)
    await on_thread
    await until(lambda: account.spent == 4)  # the charge may come after the result


@pytest.mark.parametrize("game", ["classic", "literature"])
async def test_a_bots_moves_are_charged_to_its_player(game_server, clock, monkeypatch, game):
    moves = []
    play_for_bot = play.play_for_bot

    def slowly(state, level):
        moves.append(level)
        clock[0] += 0.01
        play_for_bot(state, level)

    monkeypatch.setattr(play, "play_for_bot", slowly)
    other = visit(game_server, "192.0.2.2")
    player = visit(game_server, "192.0.2.1", f"play --game {game} --speed instant")
    await until(lambda: b"Your turn" in player.io.sent)
    (table,) = game_server.lobby.tables
    while len(moves) < 3:
        deal = table.state.game
        made = deal.moves_made
        ask = deal.view(0).legal_moves[0]
        line = f"{deal.players[ask.target]} {str(ask).partition(':')[2]}\n"
        player.receive(line.encode())
        await until(
            lambda deal=deal, made=made: deal.moves_made > made and not table.must_stay_in_memory
        )
    assert player.io.account.spent == pytest.approx(0.01 * len(moves))
    assert other.io.account.spent == 0


async def test_a_share_depends_on_who_else_is_playing(game_server, clock):
    greedy, other = (place_at(game_server, ip).share for ip in ("192.0.2.1", "192.0.2.2"))

    def wait_after_using(seconds):
        before = greedy.delay
        greedy.charge(seconds)
        return greedy.delay - before

    greedy.note_activity()
    assert wait_after_using(100) == 0 and not greedy.near_limit
    other.note_activity()
    assert wait_after_using(0.25) == 1 and greedy.near_limit and not other.near_limit
    other.charge(1)
    assert wait_after_using(0.25) == 0.5
    clock[0] += limits.ACTIVE_AFTER_INPUT_SECONDS
    assert wait_after_using(100) == 0


async def test_a_new_connection_does_not_clear_an_addresss_debt(game_server):
    place = place_at(game_server, "2001:db8::1")
    place.share.charge(BURST)
    game_server.admission.release(place)
    place_at(game_server, "192.0.2.2")
    assert place_at(game_server, "2001:db8::2").share is place.share


async def test_an_address_over_its_share_waits_and_others_play_on(game_server, clock):
    greedy, other = visit(game_server, "192.0.2.1"), visit(game_server, "192.0.2.2")
    await until(lambda: b"Hello" in greedy.io.sent and b"Hello" in other.io.sent)
    greedy.io.account.charge(BURST + 0.001)
    for each in (other, greedy):
        each.receive(b"play --speed instant\n")
    await until(lambda: b"Your turn" in other.io.sent)
    assert len(game_server.lobby.tables) == 1
    clock[0] += 1
    await until(lambda: b"Your turn" in greedy.io.sent)


async def test_an_address_has_one_thread_even_if_it_hangs_up(game_server):
    greedy, other = (
        CpuAccount(place_at(game_server, ip).share) for ip in ("192.0.2.1", "192.0.2.2")
    )
    begun, may_end = [], threading.Event()

    def start(account, name):
        def job():
            begun.append(name)
            if name == "first":
                may_end.wait(60)

        with account.charging_new_tasks():
            return asyncio.create_task(asyncio.to_thread(job))

    first, dropped, last = (start(greedy, name) for name in ("first", "dropped", "last"))
    await until(lambda: begun)
    for task in (dropped, first):
        task.cancel()
    for _ in range(3):
        await start(other, "other")
    assert begun == ["first", "other", "other", "other"]
    may_end.set()
    await last
    assert begun[4:] == ["last"]


async def test_a_table_never_waits_for_the_address_that_stirred_it(game_server):
    other = visit(game_server, "192.0.2.2", "play --speed instant")
    await until(lambda: b"Your turn" in other.io.sent)
    greedy, (table,) = (
        CpuAccount(place_at(game_server, "192.0.2.1").share),
        game_server.lobby.tables,
    )
    greedy.charge(BURST + 1)
    with greedy.charging_new_tasks(front_end=True):
        table.refresh()
    await until(lambda: not table.must_stay_in_memory)
    assert greedy.share.delay


async def watchers_drawn(game_server, clock, on_first):
    """The order in which twenty clients hear one announcement, each taking a millisecond."""
    heard = []
    crowd = [visit(game_server, f"192.0.2.{number}") for number in range(10, 30)]
    await until(lambda: all(b"quit stops" in each.io.sent for each in crowd))

    def send(number):
        clock[0] += 0.001
        heard.append(number)
        if len(heard) == 1:
            on_first(heard)

    for number, each in enumerate(crowd):
        each.io.send = lambda data, error, number=number: send(number)
    game_server.lobby.roster.apply_order({"say": "Tea is up"})
    await until(lambda: set(range(20)) <= set(heard))
    return heard


async def test_a_key_does_not_wait_for_a_crowd_to_be_drawn(game_server, clock):
    player = visit(game_server, "192.0.2.1")
    await until(lambda: b"quit stops" in player.io.sent)

    def press(heard):
        player.io.send = lambda data, error: heard.append("answer")
        asyncio.get_running_loop().call_soon(player.receive, b"name\n")

    assert (await watchers_drawn(game_server, clock, press)).index("answer") <= 3


async def test_endless_keys_do_not_keep_the_crowd_waiting_for_ever(game_server, clock):
    typist = CpuAccount(place_at(game_server, "192.0.2.1").share)

    async def type_on():
        while True:
            typist.note_input()
            clock[0] += 0.001
            await asyncio.sleep(0)

    typing = asyncio.create_task(type_on())
    assert sorted(await watchers_drawn(game_server, clock, lambda heard: None)) == [*range(20)]
    typing.cancel()

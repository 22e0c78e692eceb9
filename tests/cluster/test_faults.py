"""Real servers, a real PostgreSQL and real SSH clients, and things going wrong."""

import asyncio
import signal
from collections import Counter
from contextlib import closing, suppress
from random import Random

import asyncssh
import pytest

from gofish_tui.engine import Asked, Game
from tests.support.lines import play, sit
from tests.support.postgres import sql
from tests.support.tables import until


async def two_servers(cluster):
    servers = await asyncio.gather(cluster.start(), cluster.start())
    players = await sit(servers[0].port, servers[1].port)
    await play(players, 6)
    return servers, players


async def check_history(cluster, players, code="pond"):
    """No ask that was shown is lost, none is made twice, and each result counts once."""
    async with cluster.store() as store:
        state = await store.load((await store.find(code)).id)
        past = (await store.past_deals(state.players[0], None, 999))[::-1]
        games = [Game.from_record(await store.record(deal.id)) for deal in past]
        assert [deal.deal_in_match for deal in past] == list(range(1, len(state.scores) + 1))
        assert [game.scores for game in games] == [score.points for score in state.scores]
        for player in state.players:
            standing = await store.standing(player, None)
            assert standing.tally.games == len(games) >= standing.rated_games
    views = [game.view(None) for game in games + [state.game] * state.in_deal]
    for seat, player in enumerate(players):
        for deal, shown in player.runs:
            events = [event for event in views[deal - 1].history if isinstance(event, Asked)]
            stored = [(event.seat == seat, event.rank) for event in events]
            assert any(stored[at : at + len(shown)] == shown for at in range(len(stored) + 1))
        decided = [view.history[at] for view in views for at in view.decisions]
        typed = iter(player.typed)
        assert all(event.rank in typed for event in decided if event.seat == seat)
    return len(games)


async def test_a_killed_servers_players_are_missed_and_come_back_anywhere(cluster):
    (first, second), (ann, bo) = await two_servers(cluster)
    second.kill()
    await ann.reads("bo is away")
    ann.send("/anyone there?\n")
    await ann.reads('ann says: "anyone there?"')
    await bo.connect(first.port)
    await play([ann, bo], 6)
    await check_history(cluster, [ann, bo])


class Wire:
    """A way to the database. Unless it is open, it holds up each write of a table."""

    def __init__(self, port):
        self.database_port, self.holding, self.open, self.tasks = port, False, asyncio.Event(), []
        self.open.set()

    async def serve(self, reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", self.database_port)
        for work in (self._carry(reader, requests, holds=True), self._carry(answers, writer)):
            self.tasks.append(asyncio.create_task(work))

    async def _carry(self, reader, writer, holds=False):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                if holds and b"gofish-record" in data and not self.open.is_set():
                    self.holding = True
                    await self.open.wait()
                writer.write(data)


@pytest.fixture
async def wire(postgres):
    wire = Wire(postgres.port)
    relay = await asyncio.start_server(wire.serve, "127.0.0.1", 0)
    wire.port = relay.sockets[0].getsockname()[1]
    yield wire
    relay.close()
    for task in wire.tasks:
        task.cancel()
    await asyncio.gather(*wire.tasks, return_exceptions=True)


async def test_a_frozen_server_overwrites_nothing_when_it_wakes(cluster, wire):
    url = cluster.url.replace(f":{wire.database_port}/", f":{wire.port}/")
    first, second = await asyncio.gather(cluster.start(), cluster.start(url=url))
    ann, bo = await sit(first.port, second.port)
    await play([ann, bo], 6)
    while bo.prompt != "ask":
        await until(lambda: ann.prompt or bo.prompt)
        for each in (ann, bo):
            if each.prompt and (each, each.prompt) != (bo, "ask"):
                each.answer()
    # It freezes with a move on its way, which must reach the database late to prove anything.
    wire.open.clear()
    bo.answer()
    bo.typed.pop()
    await until(lambda: wire.holding)
    second.process.send_signal(signal.SIGSTOP)
    await ann.reads("bo is away")
    stale = bo.channel
    await bo.connect(first.port)
    await play([ann, bo], 8)
    ann.send("/over\n")
    await bo.reads('"over"')
    before = sql(cluster.url, "SELECT sitting FROM saves")
    second.process.send_signal(signal.SIGCONT)
    wire.open.set()
    stale.write(b"quit\n")
    await stale.wait_closed()
    assert sql(cluster.url, "SELECT sitting FROM saves") == before
    await bo.connect(second.port)
    await play([ann, bo], 6)
    await check_history(cluster, [ann, bo])


async def test_a_player_who_waits_out_a_freeze_has_their_seat_back(cluster):
    (_, second), (ann, bo) = await two_servers(cluster)
    second.process.send_signal(signal.SIGSTOP)
    await ann.reads("bo is away")
    second.process.send_signal(signal.SIGCONT)
    await until(lambda: ann.text.rfind("bo is here") > ann.text.rfind("bo is away"))
    await play([ann, bo], 6)
    await check_history(cluster, [ann, bo])


async def test_a_bot_covers_for_a_frozen_server_and_its_waking_seats_nobody_who_left(cluster):
    first, second = await asyncio.gather(*(cluster.start("--hold-seconds", 1) for _ in range(2)))
    ann, bo = await sit(first.port, second.port)
    second.process.send_signal(signal.SIGSTOP)
    await ann.reads("covers")
    await play([ann], 4)
    stale = bo.channel
    await bo.connect(first.port, "join pond")
    await bo.reads("Welcome back")
    bo.send("leave\n")
    async with cluster.store() as store:
        table = (await store.find("pond")).id
        await until(
            lambda: sql(cluster.url, "SELECT summary::json -> 'left' FROM saves") == [([1],)]
        )
        second.process.send_signal(signal.SIGCONT)
        await cluster.admin(second, "totals")
        stale.write(b"quit\n")
        await stale.wait_closed()
        assert (await store.load(table)).seats_left_on_purpose == [1]


async def test_play_waits_for_the_database_and_for_no_listener(cluster, postgres):
    _, players = await two_servers(cluster)
    mover = (await until(lambda: [each for each in players if each.prompt]))[0]
    postgres.stop()
    try:
        for player in players:
            await player.reads("has lost its database")
        made = mover.moves
        mover.answer()
        await until(lambda: mover.prompt)
        assert mover.moves == made
    finally:
        postgres.start()
    for player in players:
        await player.reads("The database is back")
    await play(players, 6)
    told = [player.text.count("The database is back") for player in players]
    assert postgres.drop_listeners() == 2
    for player, count in zip(players, told, strict=True):
        await until(lambda p=player, n=count: p.text.count("The database is back") > n)
    await play(players, 12)
    await check_history(cluster, players)


async def test_a_seeded_churn_of_faults_loses_and_repeats_nothing(cluster, postgres):
    rng = Random(1)
    servers = list(await asyncio.gather(*(cluster.start() for _ in range(3))))
    tables = {
        f"t{n}": await sit(servers[n].port, servers[n - 1].port, f"t{n}", (f"a{n}", f"b{n}"))
        for n in range(3)
    }
    seats = {player: code for code, players in tables.items() for player in players}
    answering = list(servers)

    async def reconnect(player):
        with suppress(OSError, asyncssh.Error):
            await player.connect(rng.choice(answering).port, f"join {seats[player]}")

    async def all_tables_move(count=6):
        goals = {players: sum(p.moves for p in players) + count for players in tables.values()}
        async with asyncio.timeout(30):
            while any(sum(p.moves for p in players) < goal for players, goal in goals.items()):
                await asyncio.gather(*(reconnect(player) for player in seats if player.closed))
                await asyncio.sleep(0.02)

    async def kill():
        (victim := answering.pop(rng.randrange(3))).kill()
        await all_tables_move()
        answering.append(await cluster.start(port=victim.port))

    async def freeze():
        victim = answering.pop(rng.randrange(3))
        victim.process.send_signal(signal.SIGSTOP)
        await asyncio.gather(*(reconnect(each) for each in seats if each.port == victim.port))
        await all_tables_move()
        victim.process.send_signal(signal.SIGCONT)
        answering.append(victim)

    async def restart_database():
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)

    async def drop_listeners():
        postgres.drop_listeners()

    playing = [asyncio.create_task(player.play_on(0.01)) for player in seats]
    try:
        for fault in rng.sample([kill, freeze, restart_database, drop_listeners] * 2, 8):
            await fault()
            await all_tables_move()
    finally:
        for task in playing:
            task.cancel()
    for server in answering:
        server.kill()
    deals = Counter(
        {code: await check_history(cluster, each, code) for code, each in tables.items()}
    )
    assert min(deals.values()) >= 1
    assert sql(cluster.url, "SELECT count(*) FROM deals") == [(deals.total(),)]

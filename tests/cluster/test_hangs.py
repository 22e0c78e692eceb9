"""A PostgreSQL that takes connections and requests, and answers none."""

import asyncio
import re
from time import monotonic

import pytest

from gofish_tui.tables.values.errors import Unreachable
from tests.support import ssh
from tests.support.lines import LinePlayer, play, sit
from tests.support.tables import until
from tests.support.terminals import run
from tests.support.web import PageSocket


async def on_turn(players):
    return (await until(lambda: [each for each in players if each.prompt]))[0]


async def test_the_mover_is_told_and_play_goes_on_afterwards(cluster, postgres):
    server = await cluster.start()
    players = await sit(server.port, server.port)
    mover = await on_turn(players)
    with postgres.frozen():
        mover.answer()
        await mover.reads("cannot reach its database")
        for player in players:
            await player.reads("Play is paused")
    await mover.reads("The database is back")
    await play(players, 6)


@pytest.mark.parametrize("workers", [(), ("--workers", 2)])
async def test_a_server_stops_within_ten_seconds_and_tells_everyone(cluster, postgres, workers):
    server = await cluster.start("--web-port", 0, *workers)
    players = await sit(server.port, server.port)
    mover = await on_turn(players)
    screen = await ssh.start(await ssh.log_in(server.port, "cy"), "play --speed instant")
    await screen.sees("Your turn")
    async with PageSocket(re.search(r"http://.*:(\d+)", server.log)[1], plain=1) as page:
        await page.reads("Hello")
        with postgres.frozen():
            mover.answer()
            screen.send("\r")
            newcomer = await LinePlayer("di").connect(server.port)
            server.process.terminate()
            assert await asyncio.to_thread(server.process.wait, 10) == 0
        assert "shutting down" in await page.ended()
    for client in (*players, screen, newcomer):
        await client.reads("shutting down")
    assert screen.restored and "ended at once" not in server.log


@pytest.mark.parametrize("command", ["serve --port 0", "transfer"])
async def test_a_start_gives_up_in_one_line(cluster, postgres, home, command):
    with postgres.frozen():
        options = *command.split(), "--database", f"{cluster.url}&connect_timeout=2"
        done = await asyncio.to_thread(run, home, *options)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "timeout" in done.stderr


async def test_every_request_in_a_queue_fails_by_its_own_deadline(cluster, postgres, monkeypatch):
    monkeypatch.setattr("gofish_tui.storage.postgres.pool.QUERY_TIMEOUT_SECONDS", 0.5)
    async with cluster.store() as store:
        with postgres.frozen():
            began = monotonic()
            requests = [store.save_settings("ann", {"speed": "fast"}) for _ in range(30)]
            answers = await asyncio.gather(*requests, return_exceptions=True)
            assert {type(each) for each in answers} == {Unreachable} and monotonic() - began < 3

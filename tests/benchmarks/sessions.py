"""What a player costs a server by being there, and whether anything is left when they go."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter

from .builds import OURS, ROOMY, at_rest, cpu, megabytes
from .clients import connect
from .common import compare, compare_heading, mb, ms, whole

PLAY = "play --speed instant"
PLAYERS, IDLE_SECONDS, CHURN, READINGS = 40, 5, 600, 4


async def measure(run):
    async with AsyncExitStack() as stack:
        servers = [
            await stack.enter_async_context(each.serving(run.home, *ROOMY))
            for each in run.with_bare
        ]
        compare_heading("Over SSH", run.with_bare)
        await _connecting(servers)
        # Nobody leaves in between, or the next would be given their memory for nothing.
        players = {server: [] for server in servers}
        for place, command, size in (
            ("at an 80×24 table", PLAY, (80, 24)),
            ("at a 140×40 table", PLAY, (140, 40)),
            ("in the lobby", None, (80, 24)),
        ):
            sizes = [await _growth(each, players[each], command, size) for each in servers]
            compare(f"Memory for a player {place}", sizes, mb)
        await _idle(players)
    await _churn(run)


async def _arrive(server, command=PLAY, size=(80, 24)):
    player = await connect(server.port, command, size)
    await player.shows("Your turn", "Here now")
    return player


async def _connecting(servers):
    waits, costs = ({server: [] for server in servers} for _ in range(2))
    for _ in range(15):
        for server in servers:
            used, began = await at_rest(server), perf_counter()
            player = await _arrive(server)
            waits[server].append(perf_counter() - began)
            costs[server].append(await at_rest(server) - used)
            player.close()
    compare("Connect to a playable table", map(median, waits.values()), ms)
    compare("Its CPU", map(median, costs.values()), ms)


async def _growth(server, players, command, size):
    # The first ones fill the caches that all share.
    players += [await _arrive(server, command, size) for _ in range(PLAYERS // 5)]
    before = megabytes(server)
    players += [await _arrive(server, command, size) for _ in range(PLAYERS)]
    return (megabytes(server) - before) / PLAYERS


async def _idle(players):
    def totals():
        return [(cpu(key), sum(each.received for each in some)) for key, some in players.items()]

    for server in players:
        await at_rest(server, 3)
    before = totals()
    await asyncio.sleep(IDLE_SECONDS)
    pairs = list(zip(totals(), before, strict=True))
    name = f"{max(map(len, players.values()))} idle for {IDLE_SECONDS} s"
    compare(f"{name}: CPU", [now[0] - was[0] for now, was in pairs], ms)
    compare(f"{name}: bytes", [now[1] - was[1] for now, was in pairs], whole)


async def _churn(run):
    readings = []
    async with OURS.serving(run.home / "churn", *ROOMY) as server:
        for number in range(1, CHURN + 1):
            (await _arrive(server)).close()
            if number % (CHURN // READINGS) == 0:
                readings.append(mb(megabytes(server)))
    print(f"\nAfter each {CHURN // READINGS} who sit down and hang up: {', '.join(readings)}.")

"""The CPU that it takes to open each screen, over SSH, where nothing is left to import."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from .builds import at_rest
from .clients import connect
from .common import compare, compare_heading, ms

ROUNDS, ESCAPE = 5, "\x1b"
FROM_LOBBY = {"Set-up": "n", "Saved games": "g", "Score log": "s", "Settings": "o", "Help": "?"}
FROM_RESULT = {"Replay": "r", "Review": "c"}


async def measure(run):
    costs = {build: defaultdict(list) for build in run.builds}
    async with AsyncExitStack() as stack:
        servers = [await stack.enter_async_context(each.serving(run.home)) for each in costs]
        for _ in range(ROUNDS):
            await asyncio.gather(*map(_tour, servers, costs.values()))
    compare_heading("CPU to open", run.builds)
    for name in costs[run.builds[0]]:
        compare(name, [median(each[name]) for each in costs.values()], ms)


async def _tour(server, costs):
    async def open_with(key, name=None):
        before = await at_rest(server)
        await player.press(key)
        used = await at_rest(server) - before
        if name:
            costs[name].append(used)

    async def look_at(screens):
        for name, key in screens.items():
            await open_with(key, name)
            await open_with(ESCAPE)

    player = await connect(server.port, "play --speed instant")
    await player.shows("Your turn")
    await look_at({"The table's menu": ESCAPE})
    await play_out(player)
    await look_at(FROM_RESULT)
    await open_with(ESCAPE)
    await open_with("l", "Lobby")
    assert "Here now" in player.text, player.text
    await look_at(FROM_LOBBY)
    await open_with("\r", "Table, with its deal")
    player.close()


async def play_out(player, seed=1, pause=0.0):
    """Against bots, to the end of the deal. Gives the time that each ask took to paint."""
    rng, times = Random(seed), []
    while True:
        await player.until(lambda: player.may_ask or "Game over" in player.text)
        await asyncio.sleep(pause)
        if "Game over" in player.text:
            return times
        if player.may_ask:
            times.append(await player.ask(rng))

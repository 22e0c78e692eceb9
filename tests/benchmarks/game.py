"""How long a game against a bot takes at normal speed, for a player who never stops to think."""

import asyncio
import json
from contextlib import closing
from statistics import mean
from time import perf_counter

from .common import compare, compare_heading
from .screens import play_out

SEEDS = (1, 2, 3, 4)


async def measure(run):
    games = await asyncio.gather(
        *(asyncio.gather(*(_game(run, build, seed) for seed in SEEDS)) for build in run.builds)
    )
    seconds, moves = ([mean(game[at] for game in some) for some in games] for at in (0, 1))
    compare_heading("A game at normal speed", run.builds)
    compare("From the first turn to `Game over`", seconds, "{:.0f} s".format)
    compare("Moves", moves, "{:.0f}".format)
    compare("For each move", map(float.__truediv__, seconds, moves), "{:.2f} s".format)


async def _game(run, build, seed):
    record = run.home / f"{build.name}-{seed}.json"
    options = "--seed", seed, "--speed", "normal", "--seats", "human,easy", "--record", record
    with closing(build.start(run.home / str(seed), "play", *options)) as player:
        began = await player.shows("Your turn")
        await play_out(player, seed)
        return perf_counter() - began, len(json.loads(record.read_text("utf-8"))["moves"])

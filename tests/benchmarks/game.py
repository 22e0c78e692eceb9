"""How long a game against bots takes at normal speed, for a player who never stops to think."""

import asyncio
import json
from contextlib import closing, suppress
from random import Random
from statistics import mean
from time import perf_counter

from .common import compare, compare_heading

SEEDS = (1, 2, 3, 4)
#: Before each ask, and not counted, so that no key is taken for the last one held down.
_PAUSE_SECONDS = 0.3


async def measure(run):
    compare_heading("A game at normal speed", run.builds)
    for bots in (1, 4):
        games = await asyncio.gather(
            *(asyncio.gather(*(_game(run, b, seed, bots) for seed in SEEDS)) for b in run.builds)
        )
        seconds, moves = ([mean(game[at] for game in some) for some in games] for at in (0, 1))
        name = f"{bots + 1} players"
        compare(f"{name}: from the first frame to `Game over`", seconds, "{:.0f} s".format)
        compare(f"{name}: moves", moves, "{:.0f}".format)
        compare(f"{name}: for each move", map(float.__truediv__, seconds, moves), "{:.2f} s".format)


async def _game(run, build, seed, bots):
    record, rng = run.home / f"{build.name}-{seed}.json", Random(seed)
    seats = ",".join(["human", *["easy"] * bots])
    options = "--seed", seed, "--speed", "normal", "--seats", seats, "--record", record
    with closing(build.start(run.home / f"{bots}-{seed}", "play", *options)) as player:
        began, lost = await player.shows("GO FISH"), 0
        while True:
            await player.until(lambda: player.may_ask or "Game over" in player.text)
            if "Game over" in player.text:
                moves = len(json.loads(record.read_text("utf-8"))["moves"])
                return perf_counter() - began - lost, moves
            await asyncio.sleep(_PAUSE_SECONDS)
            if not player.may_ask:  # that prompt was the last move's, and a key would skip motion
                continue
            lost += _PAUSE_SECONDS
            with suppress(TimeoutError):  # a refused ask may leave the screen as it was
                await asyncio.wait_for(player.ask(rng, bots), _PAUSE_SECONDS)

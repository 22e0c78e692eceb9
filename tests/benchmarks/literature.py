"""How long Literature with five bots takes at normal speed, for a player who takes each hint."""

import asyncio
import json
from contextlib import closing
from statistics import median
from time import perf_counter

from .builds import OURS
from .common import heading, row

SEEDS = range(1, 10)
MOST_SECONDS = 900
#: Before each of the player's moves.
THINKING_SECONDS = 6


async def measure(run):
    games = await asyncio.gather(*(_game(run, seed) for seed in SEEDS))
    heading("Literature at normal speed", "Median", "Least", "Most")
    names = ("Minutes to `Game over`", "Moves", "The player's moves")
    for name, figures, digits in zip(names, zip(*games, strict=True), (1, 0, 0), strict=True):
        row(name, *(f"{of(figures):.{digits}f}" for of in (median, min, max)))


async def _game(run, seed):
    record = run.home / f"{seed}.json"
    options = "--game", "literature", "--seed", seed, "--speed", "normal", "--record", record
    own_moves = 0
    with closing(OURS.start(run.home / str(seed), "play", *options)) as player:
        began = await player.shows("GO FISH")
        while "Game over" not in player.text:
            if not player.prompt:
                await asyncio.sleep(0.1)
                continue
            await asyncio.sleep(THINKING_SECONDS / 2 - 0.5)
            player.send("h")
            await asyncio.sleep(THINKING_SECONDS / 2)
            player.send("\r")
            await asyncio.sleep(0.5)  # after a hit, the prompt never goes
            own_moves += 1
        minutes = (perf_counter() - began) / 60
    return minutes, len(json.loads(record.read_text("utf-8"))["moves"]), own_moves

"""``gofish puzzle``."""

import asyncio
import json
from argparse import Namespace

from .front_ends import pause_gc_during_startup, run_front_end
from .this_terminal import local_session


def run(args: Namespace) -> None:
    if args.json:
        from gofish_tui.bots.puzzles import make_puzzle

        level = args.level or asyncio.run(_players_puzzle_level(args))
        print(json.dumps(make_puzzle(level, args.seed).to_json()))
    else:
        asyncio.run(_solve(args))


async def _players_puzzle_level(args: Namespace) -> int:
    async with local_session(args) as session:
        return session.settings.puzzle_level


async def _solve(args: Namespace) -> None:
    pause_gc_during_startup()
    async with local_session(args) as session:
        await run_front_end(args, session, None, puzzle_level=args.level, puzzle_seed=args.seed)

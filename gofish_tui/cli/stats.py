"""``gofish stats``."""

import asyncio
import json
import sys
from argparse import Namespace

from gofish_tui.storage import files
from gofish_tui.words.stats import stats_json, stats_lines

from .databases import open_store


def run(args: Namespace) -> None:
    print(asyncio.run(_report(args)))


async def _report(args: Namespace) -> str:
    async with open_store(files.LOCAL_DATABASE, lambda note: print(note, file=sys.stderr)) as store:
        players = [standing.player for standing in await store.most_wins(None, sys.maxsize)]
        if args.json:
            return json.dumps(await stats_json(store, players))
        return "\n".join(await stats_lines(store, players))

"""The ``gofish play``, ``daily`` and ``ladder`` commands, and ``gofish`` with no command."""

import asyncio
from argparse import Namespace
from functools import partial

from gofish_tui import options
from gofish_tui.storage import files

from .front_ends import pause_gc_during_startup, run_front_end
from .this_terminal import local_session

_GAME_STARTERS_BY_COMMAND = {
    "play": options.sit_down,
    "daily": options.sit_down_for_daily,
    "ladder": options.sit_down_for_ladder,
}


def run(args: Namespace) -> None:
    asyncio.run(_play(args))


async def _play(args: Namespace) -> None:
    pause_gc_during_startup()
    path = getattr(args, "record", None)
    if path:
        files.check_record_file(path)
    keep_record = partial(files.write_record, path) if path else None
    async with local_session(args, keep_record) as session:
        link = (
            await _GAME_STARTERS_BY_COMMAND[args.command](session, args) if args.command else None
        )
        await run_front_end(args, session, link)

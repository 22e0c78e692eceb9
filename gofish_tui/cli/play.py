"""``gofish`` and ``gofish play``."""

import asyncio
from argparse import Namespace
from functools import partial

from gofish_tui import options
from gofish_tui.storage import files

from .front_ends import local_session, put_off_collections, show_screens, wants_lines


def run(args: Namespace) -> None:
    asyncio.run(_play(args))


async def _play(args: Namespace) -> None:
    put_off_collections()
    path = getattr(args, "record", None)
    if path:
        files.check_writable(path)
    keep_record = partial(files.write_record, path) if path else None
    async with local_session(args, keep_record) as session:
        link = await options.sit_down(session, args) if args.command else None
        if wants_lines(args):
            from gofish_tui.plain.local import play_in_lines

            await play_in_lines(session, link)
        else:
            await show_screens(session, link)

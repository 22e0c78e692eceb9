"""``gofish replay``."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from gofish_tui.games import from_record

from .record_list import open_records, print_each


def run(args: Namespace) -> None:
    with open_records(args.file) as records:
        if args.json:
            print_each(records, _as_json)
        else:
            import asyncio

            asyncio.run(_show(args, records))


def _as_json(record: Mapping[str, Any]) -> str:
    return json.dumps(from_record(record).position())


async def _show(args: Namespace, records: Sequence[Mapping[str, Any]]) -> None:
    from gofish_tui.plain.games import tell_record
    from gofish_tui.text import to_ascii

    from .front_ends import show_screens
    from .this_terminal import local_session, wants_line_mode

    async with local_session(args) as session:
        if not wants_line_mode(args):
            await show_screens(session, None, records)
            return
        for record in records:
            text = "\n".join(tell_record(record))
            print(to_ascii(text) if session.settings.ascii else text)

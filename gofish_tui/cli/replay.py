"""``gofish replay``."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gofish_tui.engine import Game, RecordError
from gofish_tui.engine.record_file import MAX_FILE_BYTES, Read, read_records


def run(args: Namespace) -> None:
    # Read every record first, so that nothing is shown from a file that turns out to be broken.
    if args.json:
        print("\n".join([json.dumps(game.position()) for game, _ in read_file(args.file)]))
    else:
        import asyncio

        asyncio.run(_show(args, records_in(args.file)))


def records_in(path: Path) -> list[dict[str, Any]]:
    """Return a file's records in standard form, keeping their deck style and faces."""
    return [
        game.to_record() | {key: record[key] for key in ("cards", "faces") if key in record}
        for game, record in read_file(path)
    ]


def read_file(path: Path) -> Iterator[Read]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        yield from read_records(data)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


async def _show(args: Namespace, records: Sequence[Mapping[str, Any]]) -> None:
    from gofish_tui.plain.describe import tell_record
    from gofish_tui.tables.values.setup import read_deck
    from gofish_tui.text import to_ascii

    from .front_ends import show_screens
    from .this_terminal import local_session, wants_lines

    async with local_session(args) as session:
        if not wants_lines(args):
            await show_screens(session, None, records)
            return
        for record in records:
            text = "\n".join(tell_record(Game.from_record(record), read_deck(record.get("cards"))))
            print(to_ascii(text) if session.settings.ascii else text)

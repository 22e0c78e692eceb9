"""Checks all of a file's records before any is used, and keeps them in a temporary file."""

import json
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from gofish_tui.engine import RecordError
from gofish_tui.games.record_file import check_size, read_records
from gofish_tui.parallel import cores, map_in_parallel

from .progress import Progress

#: The keys of a record that replays and reviews use, though the engine ignores them.
_EXTRA_RECORD_KEYS = ("cards", "faces", "helped")
_MAX_BYTES_IN_MEMORY = 2**20
_RECORDS_PER_PROGRESS_UPDATE = 200
_RECORDS_PER_BATCH = 25


class RecordList(Sequence[Mapping[str, Any]]):
    """A list of checked records, kept one to a line in a temporary file to save memory."""

    def __init__(self, lines: IO[bytes]) -> None:
        self._lines = lines
        self._starts = array("Q")

    def append(self, record: Mapping[str, Any]) -> None:
        self._starts.append(self._lines.tell())
        self._lines.write(f"{json.dumps(record)}\n".encode())

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        self._lines.seek(self._starts[index])
        return json.loads(self._lines.readline())


@contextmanager
def open_records(path: Path) -> Iterator[RecordList]:
    """Yield the file's records. Raises RecordError first if any of them is broken."""
    with SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY) as lines:
        records = RecordList(lines)
        try:
            _read_and_check_records(records, path)
        except OSError as error:
            raise RecordError(f"cannot read {path}: {error.strerror}") from None
        except RecordError as error:
            raise RecordError(f"{path}: {error}") from None
        yield records


def _read_and_check_records(records: RecordList, path: Path) -> None:
    check_size(path.stat().st_size)
    with path.open("rb") as file, Progress() as progress:
        for game, record in read_records(iter(partial(file.read, _MAX_BYTES_IN_MEMORY), b"")):
            extras = {key: record[key] for key in _EXTRA_RECORD_KEYS if key in record}
            records.append(game.to_record() | extras)
            if len(records) % _RECORDS_PER_PROGRESS_UPDATE == 0:
                progress.show(f"Checked {len(records):,} records")


def print_each(
    records: Sequence[Mapping[str, Any]],
    format_record: Callable[[Mapping[str, Any]], str],
    gap: str = "",
) -> None:
    """Print ``format_record(record)`` for each record, in order, with ``gap`` between them.

    A long file is shared among several processes, so ``format_record`` must be picklable.
    """
    starts = range(0, len(records), _RECORDS_PER_BATCH)
    batches = (records[start : start + _RECORDS_PER_BATCH] for start in starts)
    results = map_in_parallel(
        partial(_format_batch, format_record), batches, min(cores(), len(starts))
    )
    done = 0
    with Progress() as progress, closing(results):
        for texts in results:
            progress.clear()
            for text in texts:
                print(f"{gap if done else ''}{text}", flush=True)
                done += 1
            if done < len(records):
                progress.show_bar(done, len(records))


def _format_batch(
    format_record: Callable[[Mapping[str, Any]], str], records: Sequence[Mapping[str, Any]]
) -> list[str]:
    return [format_record(record) for record in records]

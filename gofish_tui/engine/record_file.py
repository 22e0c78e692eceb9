"""The bytes of a record file, however an editor saved them, to games."""

import itertools
import json
import re
from collections.abc import Generator, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from gofish_tui.cardplay.errors import RecordError
from gofish_tui.cardplay.record import FORMAT

from .game import Game

MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_CHARACTERS = 2**20
MAX_NESTING = 32

# Files joined with `cat` keep a byte-order mark in front of each record.
_GAP = re.compile(r"[\s\ufeff]*")
_NEXT_RECORD = re.compile(r"\n\ufeff?[{\[]")
_TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING}"
_TOO_LARGE = f"a record is larger than the limit of {MAX_RECORD_CHARACTERS:,} characters"


class Read(NamedTuple):
    game: Game
    #: With any fields that the engine does not know.
    record: Mapping[str, Any]


def read_records(data: bytes) -> Iterator[Read]:
    """Each record in the file, played out. Raises RecordError and nothing else."""
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    text = _decode(data)
    start = _skip_gap(text, 0)
    if start == len(text):
        raise RecordError("the file is empty")
    numbers = itertools.count(1)
    while start < len(text):
        if text[start] == "[":
            end = yield from _read_array(text, start, numbers)
        else:
            read, end = _read_record(text, start, next(numbers))
            yield read
        start = _skip_gap(text, end)


def is_made_of_records(file: BinaryIO) -> bool:
    """Whether it holds nothing else. They are not played out, so this is quick."""
    if len(data := file.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
        return _are_records(data)
    file.seek(0)  # only ``simulate`` writes so many, and it puts one on each line
    return all(map(_are_records, iter(lambda: file.readline(MAX_RECORD_CHARACTERS), b"")))


def _are_records(data: bytes) -> bool:
    try:
        text = _decode(data)
        at = _skip_gap(text, 0)
        while at < len(text):
            value, end = json.JSONDecoder().raw_decode(text, at)
            values = value if isinstance(value, list) and value else [value]
            if not all(map(_is_record, values)):
                return False
            at = _skip_gap(text, end)
    except (ValueError, RecursionError):
        return False
    return True


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and str(value.get("format")).strip().lower() == FORMAT


def _read_array(text: str, start: int, numbers: Iterator[int]) -> Generator[Read, None, int]:
    """Take the records one by one, so that the limits apply to each. Returns the array's end."""
    at = _skip_gap(text, start + 1)
    if text.startswith("]", at):
        raise RecordError(f"the array at line {_line(text, start)} holds no records")
    while at < len(text):
        number = next(numbers)
        read, end = _read_record(text, at, number)
        yield read
        at = _skip_gap(text, end)
        if text.startswith("]", at):
            return at + 1
        if text.startswith(",", at):
            at = _skip_gap(text, at + 1)
            if text.startswith("]", at):
                raise _not_json(text, end, f"remove the ',' after record {number}, the last")
        elif at < len(text):
            raise _not_json(text, end, f"no ',' or ']' after record {number}")
    raise _not_json(text, start, "the array has no closing ']'")


def _read_record(text: str, start: int, number: int) -> tuple[Read, int]:
    end = None
    try:
        record, end = _parse(text, start)
        return Read(Game.from_record(record), record), end
    except RecordError as error:
        if end is None:  # where it ends is unknown, so look for a line that opens another
            is_last = not _NEXT_RECORD.search(text, start)
        else:
            is_last = _skip_gap(text, end) == len(text)
        if is_last and start == _skip_gap(text, 0):
            raise
        raise RecordError(f"record {number} (line {_line(text, start)}): {error}") from None


def _not_json(text: str, at: int, reason: str) -> RecordError:
    return RecordError(f"not valid JSON at line {_line(text, at)}: {reason}")


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        reason = f"byte {error.start + 1} is not {encoding.removesuffix('-sig').upper()} text"
        raise RecordError(f"{reason}: save the file as UTF-8") from None


def _skip_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    assert gap
    return gap.end()


def _parse(text: str, start: int) -> tuple[Any, int]:
    """Returns the JSON value that begins there, and where it ends."""
    if text[start] not in "{[":
        raise RecordError(f"not a JSON record: it starts with {text[start]!r}, not '{{'")
    limit = start + MAX_RECORD_CHARACTERS
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        # An unterminated string is reported at its start, though it runs to the end of the text.
        reached = len(text) if error.msg.startswith("Unterminated") else error.pos
        if reached > limit:
            raise RecordError(_TOO_LARGE) from None
        raise _not_json(text, error.pos, error.msg) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP) from None
    except ValueError:
        raise RecordError("not valid JSON: a number is too long") from None
    if end > limit:
        raise RecordError(_TOO_LARGE)
    if _is_deeper(value, MAX_NESTING):
        raise RecordError(_TOO_DEEP)
    return value, end


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)

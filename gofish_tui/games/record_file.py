"""Reads and checks the records in a file, in any encoding that an editor may have saved."""

import codecs
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from gofish_tui.cardplay.errors import RecordError
from gofish_tui.cardplay.interface import Deal
from gofish_tui.cardplay.record import FORMAT

from .registry import from_record

MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_CHARACTERS = 2**20
MAX_NESTING = 32

#: How far ahead to read. A record that runs past this is certainly over the size limit.
_READ_AHEAD_CHARACTERS = 2 * MAX_RECORD_CHARACTERS

# Byte-order marks count as whitespace, since files joined with `cat` have one before each record.
_WHITESPACE = re.compile(r"[\s\ufeff]*")
_RECORD_START_PATTERN = re.compile(r"\n\ufeff?[{\[]")
_TOO_DEEP_MESSAGE = f"the JSON is nested deeper than the limit of {MAX_NESTING}"
_TOO_LARGE_MESSAGE = f"a record is larger than the limit of {MAX_RECORD_CHARACTERS:,} characters"


class LoadedRecord(NamedTuple):
    game: Deal
    #: The record as it was in the file, including any keys that the engine ignores.
    record: Mapping[str, Any]


class _Cursor:
    """A position in a file's text, which buffers just enough to read the next record."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = _decode(pieces)
        self.text = ""
        self.at = 0
        self.line = 1

    def line_at(self, at: int) -> int:
        return self.line + self.text.count("\n", self.at, at)

    def move_to(self, at: int) -> None:
        self.line = self.line_at(at)
        self.at = at

    def skip_whitespace(self) -> str:
        """Skip whitespace, and return the next character, or "" at the end of the file."""
        while True:
            self._read_ahead()
            end = _end_of_whitespace(self.text, self.at)
            if end == self.at:
                return self.text[end : end + 1]
            self.move_to(end)

    def _read_ahead(self) -> None:
        while len(self.text) - self.at < _READ_AHEAD_CHARACTERS:
            if (piece := next(self._pieces, None)) is None:
                return
            self.text = self.text[self.at :] + piece
            self.at = 0


def read_records(pieces: Iterable[bytes]) -> Iterator[LoadedRecord]:
    """Yield each record, played out, from a file that is read in pieces. Raises RecordError."""
    cursor = _Cursor(pieces)
    if not cursor.skip_whitespace():
        raise RecordError("the file is empty")
    numbers = itertools.count(1)
    while character := cursor.skip_whitespace():
        if character == "[":
            yield from _read_array(cursor, numbers)
        else:
            number = next(numbers)
            yield _read_record(cursor, number, opens_file=number == 1)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise RecordError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")


def is_made_of_records(file: BinaryIO) -> bool:
    """Return whether the file holds only records. Their moves are not checked, for speed."""
    if len(data := file.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
        return _are_records(data)
    file.seek(0)  # only ``simulate`` writes files this large, with one record on each line
    return all(map(_are_records, iter(lambda: file.readline(MAX_RECORD_CHARACTERS), b"")))


def _are_records(data: bytes) -> bool:
    try:
        text = "".join(_decode([data]))
        at = _end_of_whitespace(text, 0)
        while at < len(text):
            value, end = json.JSONDecoder().raw_decode(text, at)
            values = value if isinstance(value, list) and value else [value]
            if not all(map(_is_record, values)):
                return False
            at = _end_of_whitespace(text, end)
    except (ValueError, RecursionError):
        return False
    return True


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and str(value.get("format")).strip().lower() == FORMAT


def _read_array(cursor: _Cursor, numbers: Iterator[int]) -> Iterator[LoadedRecord]:
    """Yield the records of a JSON array one by one, so that the limits apply to each."""
    first_line = cursor.line
    cursor.move_to(cursor.at + 1)
    if cursor.skip_whitespace() == "]":
        raise RecordError(f"the array at line {first_line} holds no records")
    while cursor.skip_whitespace():
        number = next(numbers)
        yield _read_record(cursor, number, opens_file=False)
        line = cursor.line
        character = cursor.skip_whitespace()
        if character and character not in ",]":
            raise _invalid_json_error(line, f"no ',' or ']' after record {number}")
        cursor.move_to(cursor.at + len(character))
        if character == "]":
            return
        if cursor.skip_whitespace() == "]":
            raise _invalid_json_error(line, f"remove the ',' after record {number}, the last")
    raise _invalid_json_error(first_line, "the array has no closing ']'")


def _read_record(cursor: _Cursor, number: int, *, opens_file: bool) -> LoadedRecord:
    line = cursor.line
    record = None
    try:
        record = _parse(cursor)
        return LoadedRecord(from_record(record), record)
    except RecordError as error:
        # If the JSON did not parse, guess from the later lines whether another record follows.
        if record is None:
            is_alone = opens_file and not _RECORD_START_PATTERN.search(cursor.text, cursor.at)
        else:
            is_alone = opens_file and not cursor.skip_whitespace()
        if is_alone:
            raise
        raise RecordError(f"record {number} (line {line}): {error}") from None


def _invalid_json_error(line: int, reason: str) -> RecordError:
    return RecordError(f"not valid JSON at line {line}: {reason}")


def _decode(pieces: Iterable[bytes]) -> Iterator[str]:
    pieces = iter(pieces)
    first = next(pieces, b"")
    encoding = json.detect_encoding(first)
    decoder = codecs.getincrementaldecoder(encoding)()
    size = 0
    for data in itertools.chain([first], pieces, [b""]):
        size += len(data)
        check_size(size)
        try:
            yield decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            byte = size - len(error.object) + error.start + 1
            reason = f"byte {byte} is not {encoding.removesuffix('-sig').upper()} text"
            raise RecordError(f"{reason}: save the file as UTF-8") from None


def _end_of_whitespace(text: str, start: int) -> int:
    gap = _WHITESPACE.match(text, start)
    assert gap
    return gap.end()


def _parse(cursor: _Cursor) -> Any:
    """Return the JSON value that begins at the cursor, and move past it."""
    text = cursor.text
    start = cursor.at
    if text[start] not in "{[":
        raise RecordError(f"not a JSON record: it starts with {text[start]!r}, not '{{'")
    limit = start + MAX_RECORD_CHARACTERS
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        # An unterminated string is reported at its start, though it runs to the end of the text.
        reached = len(text) if error.msg.startswith("Unterminated") else error.pos
        if reached > limit:
            raise RecordError(_TOO_LARGE_MESSAGE) from None
        raise _invalid_json_error(cursor.line_at(error.pos), error.msg) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP_MESSAGE) from None
    except ValueError:
        raise RecordError("not valid JSON: a number is too long") from None
    if end > limit:
        raise RecordError(_TOO_LARGE_MESSAGE)
    if _is_nested_deeper_than(value, MAX_NESTING):
        raise RecordError(_TOO_DEEP_MESSAGE)
    cursor.move_to(end)
    return value


def _is_nested_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_nested_deeper_than(item, levels - 1) for item in items)

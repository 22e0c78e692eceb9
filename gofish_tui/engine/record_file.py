"""The bytes of a record file, however an editor saved them, to games."""

import json
import re
from collections.abc import Iterator

from .errors import RecordError
from .game import Game

MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_CHARACTERS = 2**20
MAX_NESTING = 32

# Files joined with `cat` keep a byte-order mark in front of each record.
_GAP = re.compile(r"[\s\ufeff]*")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')


def read_games(data: bytes) -> Iterator[Game]:
    """Each record in the file, played out. Raises RecordError and nothing else."""
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    text = _decode(data)
    start = _skip_gap(text, 0)
    if start == len(text):
        raise RecordError("the file is empty")
    number = 0
    while start < len(text):
        number += 1
        end = start
        try:
            end = _end_of_record(text, start)
            game = Game.from_record(_parse(text, start, end))
        except RecordError as error:
            if number == 1 and (end == start or _skip_gap(text, end) == len(text)):
                raise
            line = text.count("\n", 0, start) + 1
            raise RecordError(f"record {number} (line {line}): {error}") from None
        yield game
        start = _skip_gap(text, end)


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


def _end_of_record(text: str, start: int) -> int:
    """Find the closing brace, so that the limits hold before the JSON parser is let loose."""
    if text[start] not in "{[":
        raise RecordError(f"not a JSON record: it starts with {text[start]!r}, not '{{'")
    depth, limit = 0, start + MAX_RECORD_CHARACTERS
    for token in _STRING_OR_BRACKET.finditer(text, start, limit):
        sign = text[token.start()]
        depth += (sign in "{[") - (sign in "}]")
        if depth > MAX_NESTING:
            raise RecordError(f"the JSON is nested deeper than the limit of {MAX_NESTING}")
        if depth == 0:
            return token.end()
    if len(text) > limit:
        raise RecordError(
            f"a record is larger than the limit of {MAX_RECORD_CHARACTERS:,} characters"
        )
    return len(text)


def _parse(text: str, start: int, end: int) -> dict[str, object]:
    try:
        record: dict[str, object] = json.loads(text[start:end])
    except json.JSONDecodeError as error:
        line = text.count("\n", 0, start) + error.lineno
        raise RecordError(f"not valid JSON at line {line}: {error.msg}") from None
    except ValueError:
        raise RecordError("not valid JSON: a number is too long") from None
    return record

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofish_tui import RecordError
from gofish_tui.games.record_file import (
    MAX_FILE_BYTES,
    MAX_NESTING,
    MAX_RECORD_CHARACTERS,
    read_records,
)
from tests.support.decks import random_game

GAME = random_game(4, 3, moves=30)
RECORD = GAME.to_record()
LINE = json.dumps(RECORD)
PRETTY = json.dumps(RECORD, indent=2)


def read(data):
    return [game.position() for game, _ in read_records([data])]


def changed(**changes):
    return json.dumps({**RECORD, **changes}).encode()


@pytest.mark.parametrize(
    "data",
    [
        PRETTY.encode(),
        LINE.encode("utf-8-sig"),
        PRETTY.replace("\n", "\r\n").encode(),
        *(PRETTY.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        f"\n\n  {LINE}\n\n".encode(),
        LINE.lower().encode(),
        LINE.replace("T", "10").encode(),
        changed(comment={"by": ["anyone", "}"]}),
        changed(rules={}),
    ],
    ids=range(12),
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read(data) == [GAME.position()]


def test_several_records_in_a_file():
    assert len(read(f"{LINE}\r\n\r\n\ufeff{LINE}\n{PRETTY}".encode())) == 3


@pytest.mark.parametrize("indent", [None, 2, "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_array_of_records(indent, encoding):
    games = [GAME, random_game(5, 2, moves=9), GAME]
    text = json.dumps([game.to_record() for game in games], indent=indent)
    assert read(text.encode(encoding)) == [game.position() for game in games]


def test_arrays_and_records_joined_in_one_file():
    assert len(read(f"[{LINE}]\n{LINE}\n\ufeff[{LINE},{PRETTY}]".encode())) == 4


def test_the_limits_apply_to_each_record_of_an_array():
    longest = changed(note="x" * (MAX_RECORD_CHARACTERS - len(changed(note=""))))
    deepest = changed(note=json.loads("[" * (MAX_NESTING - 1) + "]" * (MAX_NESTING - 1)))
    assert len(read(b"[%b, %b, %b]" % (longest, longest, deepest))) == 3
    with pytest.raises(RecordError, match=r"record 2 .* larger than the limit"):
        read(b"[%b, %b]" % (longest, longest.replace(b"xx", b"xxx", 1)))
    with pytest.raises(RecordError, match=r"record 2 .* nested deeper"):
        read(b"[%b, %b]" % (deepest, deepest.replace(b"[]", b"[[]]")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[{}]", r'record 1 \(line 1\): the record has no "format"'),
        (f"[\n{LINE},\n{{}}\n]", r'record 2 \(line 3\): the record has no "format"'),
        (f"{LINE}\n[{LINE}, 7]", r"record 3 \(line 2\): not a JSON record"),
        (f"[{LINE},\n{LINE[:-20]}", r"record 2 \(line 2\): not valid JSON"),
        (f"[{LINE},]", "line 1: remove the ',' after record 1"),
        (f"[\n{LINE}\n{LINE}]", r"line 2: no ',' or '\]' after record 1"),
        (f"[{LINE}", "has no closing"),
        (f"[{LINE},\n", "has no closing"),
        ("[ ]", "holds no records"),
    ],
    ids=range(9),
)
def test_a_broken_array_says_where(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text.encode())


DECK = RECORD["deck"].split()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            changed(deck=" ".join([DECK[1], *DECK[1:]])),
            f"{DECK[1]} is doubled, {DECK[0]} is missing",
        ),
        (changed(deck=" ".join(["1X", *DECK[1:]])), "'1X' in the deck is not a card"),
        (changed(deck=RECORD["deck"] + " *R"), "Classic uses none"),
        (changed(moves=[*RECORD["moves"][:2], "7:K"]), r"move 3 \(7:K\) is illegal: .* no seat 7"),
        (changed(moves=[5]), "move 1: 5 is not a move"),
        (changed(format="gofish-record/2"), "newer format"),
        (changed(dealer=3), "from 0 to 2, not 3"),
        (changed(dealer=True), "must be a seat number"),
        (changed(players=["Ann"]), "2 to 5 players, not 1"),
        (changed(rules={"game": "\x1b[2J"}), r"\\x1b\[2J"),
        (f"{LINE}\n{{}}".encode(), r'record 2 \(line 2\): the record has no "format"'),
        (PRETTY[:-20].encode(), "not valid JSON at line"),
        (b"", "empty"),
        (b'{"a": "\xff"}', "byte 8 is not UTF-8"),
        (b"[[1]]", "a record is a JSON object"),
        (b"[" * 100_000, "nested deeper than the limit"),
        (b'{"dealer": ' + b"9" * 5000 + b"}", "number is too long"),
        (changed(note="x" * MAX_RECORD_CHARACTERS), "larger than the limit"),
    ],
    ids=range(18),
)
def test_a_broken_record_names_its_cause(data, cause):
    with pytest.raises(RecordError, match=cause):
        read(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(RecordError, match="larger than the limit of 64 MiB"):
        read(bytes(MAX_FILE_BYTES + 1))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["game", "refill", "x"]), inner)
    ),
    max_leaves=8,
)
SPLICED = st.builds(
    lambda data, at, cut, junk: data[:at] + junk + data[at + cut :],
    st.sampled_from([LINE.encode(), f"[{LINE}, {LINE}]".encode()]),
    st.integers(0, len(LINE) + 3),
    st.integers(0, 9),
    st.binary(max_size=6),
)
RETYPED = st.builds(
    lambda key, value: changed(**{key: value}), st.sampled_from(list(RECORD)), VALUES
)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.binary() | SPLICED | RETYPED)
def test_nothing_but_a_clear_error_comes_out(data):
    try:
        assert read(data)
    except RecordError as error:
        assert str(error).isprintable() and len(str(error)) < 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_file_is_read_a_piece_at_a_time_and_errors_keep_their_lines(encoding):
    padded = json.dumps({**RECORD, "note": "é" * 300_000}, ensure_ascii=False)
    data = "\n".join([*[padded] * 30, "{}"]).encode(encoding)
    starts = iter(range(0, len(data), 99_999))
    records = read_records(data[start : start + 99_999] for start in starts)
    assert next(records).game.position() == GAME.position()
    assert next(starts) < len(data) / 3
    with pytest.raises(RecordError, match=r"record 31 \(line 31\)"):
        list(read_records(data[start : start + 99_999] for start in range(0, len(data), 99_999)))

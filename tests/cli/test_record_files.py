"""What --record and --records may replace, and when a host's record is written."""

import json
import stat
import sys

import pytest

from gofish_tui.games import record_file
from gofish_tui.storage import files
from tests.support.decks import random_game
from tests.support.releases import EVERY_ASK
from tests.support.terminals import run

RECORD = json.dumps(random_game(1).to_record())
COMMANDS = [
    "play --record",
    "daily --record",
    "host --host 127.0.0.1 --record",
    "simulate --games 1 --records",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_of_notes_is_left_alone(home, tmp_path, command):
    (notes := tmp_path / "notes.txt").write_text("milk, eggs\n")
    done = run(home, *command.split(), notes)
    assert done.returncode == 2 and "not a file of records" in done.stderr
    assert notes.read_text() == "milk, eggs\n"


@pytest.mark.parametrize(
    ("data", "replaced"),
    [
        (b"", True),
        (b"\n", True),
        (f"{RECORD}\r\n{RECORD}\r\n".encode("utf-16"), True),
        (f"[{RECORD}, {RECORD}]".encode(), True),
        (f"{RECORD}\nA fine game!".encode(), False),
        (b'{"format": "gofish-stats/1"}', False),
        (b"[]", False),
        (b"[" * 100_000, False),
        (b"\x89PNG\xff", False),
    ],
    ids=range(9),
)
def test_only_records_may_be_replaced(tmp_path, data, replaced):
    (path := tmp_path / "file").write_bytes(data)
    with path.open("rb") as file:
        assert record_file.is_made_of_records(file) == replaced


@pytest.mark.parametrize("ending", ["", "notes\n"])
def test_a_file_too_large_to_replay_is_read_a_line_at_a_time(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(record_file, "MAX_FILE_BYTES", len(RECORD) * 2)
    (path := tmp_path / "file").write_text(f"{RECORD}\n" * 5 + ending)
    with path.open("rb") as file:
        assert record_file.is_made_of_records(file) == (not ending)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_a_replaced_record_keeps_its_mode(tmp_path):
    (path := tmp_path / "game.json").touch(mode=0o600)
    files.write_record(path, json.loads(RECORD))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.slow
def test_a_host_gets_the_record_when_the_deal_ends_and_says_that_it_is_seeded(home, tmp_path):
    path, host = tmp_path / "game.json", ("host", "--host", "127.0.0.1")
    done = run(home, *host, "--seats", "human,easy", "--seed", 1, "--record", path, typed="5\n6\n")
    assert "could know every card" in done.stdout and not path.exists()
    assert "Game over" in run(home, *host, "--resume", "--record", path, typed=EVERY_ASK).stdout
    assert json.loads(run(home, "replay", path, "--json").stdout)["over"]

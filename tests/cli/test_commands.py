import json
import re
from pathlib import Path

import pytest

from gofish_tui.cli import main
from gofish_tui.engine import GAMES
from tests.support.decks import random_game
from tests.support.terminals import run


@pytest.fixture
def here(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOFISH_HOME", str(home))
    return tmp_path


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --resume --game split", "cannot go with --game"),
        ("play --resume", "no unfinished game"),
        ("play --seats human", "2 to 5 players, not 1"),
        ("play --seats human,shark", "not 'shark'"),
        ("play --seats A=human,a=easy", "both called"),
        ("play --game split --book-size 2", "house rule of Classic"),
        ("play --to 0", "from 1 to 999"),
        ("play --record nowhere/file", "no such folder"),
        ("play --record .", "not a regular file"),
        ("simulate --seats human,easy", "not 'human'"),
        ("simulate --seats bsd,easy,easy", "table of two"),
        ("simulate --games 0", "--games"),
        ("simulate --records nowhere/file", "Cannot write"),
        ("replay missing.json", "cannot read missing.json"),
        ("replay . --json", "cannot read"),
        ("shuffle", "invalid choice"),
    ],
)
def test_bad_usage_exits_2_and_names_the_cause(here, capsys, line, cause):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


@pytest.mark.parametrize("game", GAMES)
def test_simulated_records_replay_to_the_reported_result(here, capsys, game):
    flags = f"--game {game} --seats A=easy,hard --games 10 --seed 3 --records r.jsonl --json"
    assert main(["simulate", *flags.split()]) == 0
    report = json.loads(capsys.readouterr().out)
    assert main(["replay", "r.jsonl", "--json"]) == 0
    ends = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    seats = [
        json.loads(line)["players"].index("A") for line in Path("r.jsonl").read_text().splitlines()
    ]
    wins = sum((s in e["winners"]) / len(e["winners"]) for s, e in zip(seats, ends, strict=True))
    assert (len(ends), report["seats"][0]["wins"]) == (10, wins)


def test_a_broken_record_prints_nothing_but_the_cause(here, capsys):
    record = random_game(1).to_record()
    Path("r.jsonl").write_text(f"{json.dumps(record)}\n{json.dumps({**record, 'dealer': 9})}")
    assert main(["replay", "r.jsonl", "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "record 2 (line 2): the dealer" in err


def test_a_damaged_database_is_kept_and_play_goes_on(home):
    home.mkdir()
    (home / "gofish.db").write_bytes(b"precious" * 100)
    assert "Not saved. gofish.db is damaged" in run(home, "play").stdout
    assert run(home, "stats").returncode == 2
    assert (home / "gofish.db").read_bytes() == b"precious" * 100


@pytest.mark.parametrize(
    "line", ["--help", "stats", "simulate --games 2", "replay FILE --json", "replay FILE", "play"]
)
def test_light_commands_import_nothing_heavy(home, tmp_path, line):
    (tmp_path / "r").write_text(json.dumps(random_game(1).to_record()))
    done = run(
        home, *line.replace("FILE", str(tmp_path / "r")).split(), PYTHONPROFILEIMPORTTIME="1"
    )
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert done.returncode == 0 and "gofish_tui" in imported
    assert not imported & {"textual", "rich", "asyncssh", "numpy"}


def test_the_python_example_in_the_docs_runs():
    text = (Path(__file__).parents[2] / "docs" / "interfaces.md").read_text(encoding="utf-8")
    names = {"record": random_game(1, moves=0).to_record()}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    assert names["game"].over

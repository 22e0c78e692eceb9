import errno
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gofish_tui import Game, IllegalMove, RecordError, make_bot
from gofish_tui.cli import main
from gofish_tui.cli.arguments import make_parser
from gofish_tui.engine import GAMES
from tests.support.decks import random_game
from tests.support.terminals import environment, run

INTERFACES = (Path(__file__).parents[2] / "docs" / "interfaces.md").read_text(encoding="utf-8")
EVERY_MOVE = "".join(f"{rank}\n" for rank in "d23456789tjqkaw") * 60


def documented(key):
    """The JSON example that has this key or format."""
    examples = map(json.loads, re.findall(r"```json\n(.*?)```", INTERFACES, re.DOTALL))
    return next(example for example in examples if key in (*example, example.get("format")))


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
        ("review missing.json --json", "cannot read missing.json"),
        ("play --clock 30", "unrecognized arguments"),
        ("daily --date 2026-02-30", "YYYY-MM-DD"),
        ("daily --date 2026-W01-1", "YYYY-MM-DD"),
        ("daily --date 9999-01-01", "not out yet"),
        ("puzzle --level 4", "invalid choice"),
        ("ladder --game split", "cannot be chosen for the ladder"),
        ("ladder --game literature", "Literature has no ladder"),
        ("daily --game literature", "Literature has no daily deal"),
        ("puzzle --game literature", "Literature has no puzzles"),
        ("play --game literature --book-size 2", "house rule of Classic, not of Literature"),
        ("play --game literature --deck pictures", "Literature has no picture"),
        ("play --game literature --preset children", "not of literature"),
        ("play --game literature --seats human,easy", "for 6 players, not 2"),
        ("play --game literature --seats human" + ",gentle" * 5, "gentle"),
        ("simulate --game literature --seats bsd" + ",easy" * 5, "bsd"),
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


def test_a_review_has_a_line_for_each_record_and_a_cost_for_each_move(here, capsys):
    records = [random_game(1).to_record(), random_game(2, moves=0).to_record()]
    Path("r.json").write_text(json.dumps(records))
    assert main(["review", "r.json", "--json"]) == 0
    played, dealt = map(json.loads, capsys.readouterr().out.splitlines())
    example = documented("gofish-review/1")
    assert played.keys() == example.keys() and played["format"] == example["format"]
    assert [seat["name"] for seat in played["seats"]] == records[0]["players"]
    moves = {move["number"]: move["move"] for seat in played["seats"] for move in seat["moves"]}
    assert moves == dict(enumerate(records[0]["moves"], 1))
    for seat in played["seats"]:
        assert seat.keys() == example["seats"][0].keys()
        assert seat["moves"][0].keys() == example["seats"][0]["moves"][0].keys()
        assert seat["cost"] == pytest.approx(sum(move["cost"] for move in seat["moves"]))
    assert all((seat["moves"], seat["grade"]) == ([], None) for seat in dealt["seats"])
    assert main(["review", "r.json", "--plain"]) == 0
    told = capsys.readouterr().out
    assert f"accuracy {played['seats'][0]['accuracy']:.0f}" in told and "Too few choices" in told


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_broken_record_prints_nothing_but_the_cause(here, capsys, command):
    record = random_game(1).to_record()
    Path("r.jsonl").write_text(f"{json.dumps(record)}\n{json.dumps({**record, 'dealer': 9})}")
    assert main([command, "r.jsonl", "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "record 2 (line 2): the dealer" in err


def test_a_damaged_database_is_kept_and_play_goes_on(home):
    home.mkdir()
    (home / "gofish.db").write_bytes(b"precious" * 100)
    assert "Not saved. gofish.db is damaged" in run(home, "play").stdout
    assert run(home, "stats").returncode == 2
    assert (home / "gofish.db").read_bytes() == b"precious" * 100


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "stats",
        "simulate --games 2",
        "replay FILE --json",
        "replay FILE",
        "review FILE --json",
        "play",
        "puzzle",
    ],
)
def test_light_commands_import_nothing_heavy(home, tmp_path, line):
    (tmp_path / "r").write_text(json.dumps(random_game(1).to_record()))
    done = run(
        home, *line.replace("FILE", str(tmp_path / "r")).split(), PYTHONPROFILEIMPORTTIME="1"
    )
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert done.returncode == 0 and "gofish_tui" in imported
    assert not imported & {"textual", "rich", "asyncssh", "numpy", "shtab"}


def test_the_python_example_in_the_docs_runs():
    names = {"record": random_game(1, moves=0).to_record()}
    exec(re.search(r"```python\n(.*?)```", INTERFACES, re.DOTALL)[1], names)
    assert names["game"].over


def test_the_python_api_refuses_as_documented():
    game = random_game(1, moves=0)
    view = game.view(game.turn)
    with pytest.raises(IllegalMove):
        game.play("draw")
    with pytest.raises(RecordError):
        Game.from_record({})
    assert game.view(game.turn) == view and make_bot("easy").choose(view) in view.legal_moves
    assert issubclass(IllegalMove, ValueError) and issubclass(RecordError, ValueError)


def test_json_has_the_documented_keys(home, tmp_path):
    def printed(*args):
        return json.loads(run(home, *args, "--json").stdout)

    run(home, "play", "--seed", 1, "--record", tmp_path / "r", typed=EVERY_MOVE)
    assert json.loads((tmp_path / "r").read_text()).keys() == documented("deck").keys()
    assert printed("replay", tmp_path / "r").keys() == documented("hands").keys()
    player = printed("stats")["players"][0]
    assert player.keys() == documented("gofish-stats/1")["players"][0].keys()
    assert len(player["by_game"]["classic"]) == len(player["against"]["medium"]) == 9
    report, example = printed("simulate", "--games", 2), documented("games")
    assert (report.keys(), report["seats"][0].keys()) == (
        example.keys(),
        example["seats"][0].keys(),
    )
    assert printed("puzzle").keys() == documented("answers").keys()


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_puzzle_is_printed_with_asks_that_succeed(here, capsys, level):
    for _ in range(2):
        assert main(["puzzle", "--level", str(level), "--seed", "4", "--json"]) == 0
    first, again = capsys.readouterr().out.splitlines()
    puzzle = json.loads(first)
    assert first == again and puzzle["level"] == level and puzzle["answers"]
    for answer in puzzle["answers"]:
        assert Game.from_record(puzzle["record"]).play(answer)[0].got


@pytest.mark.parametrize(
    ("day", "players", "top", "par"),
    [
        ("2026-01-05", ["Player", "Coral"], "8S KD 6C AC JC 5S AD JH 2D 7C", 6),
        ("2026-01-06", ["Player", "Finn", "Snapper"], "3D TC 6S 2S QS 7D 8S 4D 8C 7C", 11),
    ],
)
@pytest.mark.slow
def test_a_date_has_the_same_deal_and_par_everywhere(home, tmp_path, day, players, top, par):
    """If this fails, players on different releases would no longer share a daily deal."""
    typed = "".join(f"{name} {rank}\n" for name in players[1:] for rank in "23456789tjqkaw") * 60
    said = run(home, "daily", "--date", day, "--record", tmp_path / "r", typed=typed).stdout
    record = json.loads((tmp_path / "r").read_text())
    assert record["players"] == players and record["deck"].startswith(top)
    assert f"par ({par}). This was practice" in said


def test_the_ladder_begins_with_a_gentle_bot(home):
    assert re.search(r"Ladder 1 of \d+, Classic.*\(gentle\)", run(home, "ladder").stdout)


def test_the_examples_in_the_help_are_real_commands(capsys):
    for command in ("", "play", "host", "replay", "simulate", "serve"):
        assert main([*command.split(), "--help"]) == 0
    examples = re.findall(r"^  gofish (\S.*?)(?:  |$)", capsys.readouterr().out, re.MULTILINE)
    commands = [each for each in examples if "--help" not in each]
    assert len(commands) > 10 and all(make_parser().parse_args(shlex.split(c)) for c in commands)


@pytest.mark.skipif(sys.platform != "linux", reason="locales differ")
@pytest.mark.parametrize(
    ("flags", "names", "name"),
    [
        ([], {}, "Zoë"),
        (["-X", "utf8"], {}, "Zoë"),  # as Python 3.15 always runs
        ([], {"LANG": ""}, "Zoë"),  # as in most containers
        ([], {"LANG": "xx_XX.UTF-8"}, "Zoë"),  # one that is not installed
        ([], {"LANG": "C", "LC_ALL": "C.UTF-8"}, "Zoë"),
        ([], {"LANG": "C"}, "Zoe"),
        ([], {"LC_ALL": "C"}, "Zoe"),
        (["-X", "utf8"], {"LANG": "C"}, "Zoe"),
        ([], {"LANG": "en_GB.ISO-8859-1"}, "Zoe"),
        ([], {"PYTHONIOENCODING": "cp1252"}, "Zoe"),  # as a pipe has on Windows
    ],
)
@pytest.mark.slow
def test_the_locale_decides_between_utf8_and_ascii(home, flags, names, name):
    command = [sys.executable, *flags, "-m", "gofish_tui", "play", "--seats", "human,Zoë=easy"]
    done = subprocess.run(command, env=environment(home, **names), input=b"", capture_output=True)
    assert f"{name} (easy)" in done.stdout.decode()


def test_a_pipe_closed_on_windows_is_no_error(tmp_path, monkeypatch):
    def closed(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("w") as pipe, monkeypatch.context() as patch:
        patch.setattr(pipe, "write", closed)
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "platform", "win32")
        assert main(["--version"]) == 0
        patch.setattr(sys, "platform", "linux")
        with pytest.raises(OSError, match="Invalid argument"):
            main(["--version"])

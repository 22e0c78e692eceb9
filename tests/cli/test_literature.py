"""Literature by the commands and the Python API."""

import json
from pathlib import Path

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.cli import main
from gofish_tui.cli.arguments import make_parser
from gofish_tui.options import setup_from
from gofish_tui.tables.values.setup import Setup
from tests.literature.support import dealt, finished

CASES = (Path(__file__).parents[1] / "data" / "literature.jsonl").read_text().splitlines()


@pytest.fixture
def run(tmp_path, home, monkeypatch, capsys):
    """Runs a command beside a file r.json that holds a record."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOFISH_HOME", str(home))

    def run(line, record=None):
        if record:
            Path("r.json").write_text(json.dumps(record))
        return main(line.split()), *capsys.readouterr()

    return run


def test_replay_gives_each_cases_position_or_refuses_its_last_move(run):
    for case in map(json.loads, CASES):
        status, out, err = run("replay r.json --json", case["record"])
        if case["expect"] == "illegal":
            assert status == 2 and f"move {len(case['record']['moves'])}" in err, case["name"]
        else:
            assert json.loads(out) == case["expect"], case["name"]


def test_the_python_api_plays_a_whole_deal():
    game = Game.from_record(dealt().to_record())
    bot = make_bot("hard", seed=1)
    while not game.over:
        game.play(bot.choose(game.view(game.turn)))
    assert game.winners in ((0, 2, 4), (1, 3, 5)) and game.scores[game.winners[0]] == 5
    assert Game.from_record(game.to_record()).scores == game.scores


def test_simulated_records_replay_to_the_reported_result(run):
    seats = "A=hard,easy,hard,easy,hard,easy"
    flags = f"--game literature --seats {seats} --games 4 --seed 3 --records r.jsonl --json"
    report = json.loads(run(f"simulate {flags}")[1])
    ends = map(json.loads, run("replay r.jsonl --json")[1].splitlines())
    records = map(json.loads, Path("r.jsonl").read_text().splitlines())
    pairs = zip(records, ends, strict=True)
    wins = sum(record["players"].index("A") in end["winners"] for record, end in pairs)
    assert [seat["wins"] for seat in report["seats"]] == [wins, 4 - wins] * 3


def test_a_review_lists_what_can_be_proved_and_gives_no_figures(run):
    record = finished(1, "careless").to_record()
    seats = json.loads(run("review r.json --json", record)[1])["seats"]
    assert {seat[key] for seat in seats for key in ("accuracy", "cost", "luck", "grade")} == {None}
    listed = [move for seat in seats for move in seat["moves"]]
    assert listed and all(record["moves"][each["number"] - 1] == each["move"] for each in listed)
    lines = run("review r.json --plain")[1].splitlines()
    assert sum(line.startswith("Move ") for line in lines) == len(listed)
    assert all(any(line.startswith(name) for line in lines) for name in record["players"])


def test_a_replay_can_be_read(run):
    told = run("replay r.json --plain", dealt("1:7C", "claim:2C:000000").to_record())[1]
    assert "Ann asked Bo for the seven of clubs" in told and "The record ends here." in told


@pytest.mark.parametrize(
    ("flags", "game", "levels"),
    [
        ("", "literature", "- medium hard medium hard medium"),
        ("--seats human,human", "literature", "- medium - medium hard medium"),
        ("--seats human,easy", "classic", "- easy"),
        ("--book-size 2", "classic", "- medium"),
        ("--game split", "split", "- medium"),
    ],
)
def test_after_literature_the_options_of_go_fish_still_work(flags, game, levels):
    def setup_after(last, line):
        return setup_from(make_parser().parse_args(["play", *line.split()]), last)

    setup = setup_after(setup_after(Setup(), "--game literature"), flags)
    assert (setup.rules.game, [seat.level or "-" for seat in setup.seats]) == (game, levels.split())

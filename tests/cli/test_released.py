"""The commands, JSON and Python API of version 1.0.0 answer as they did."""

import json
from pathlib import Path

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.cli import main
from gofish_tui.cli.arguments import make_parser
from tests.support.databases import DATA
from tests.support.releases import EVERY_ASK, holds
from tests.support.terminals import run

#: What that version printed and recorded. It holds no choice by a level, since levels may improve.
RELEASED = json.loads((DATA / "commands-v1.json").read_text(encoding="utf-8"))


def test_each_command_deals_as_it_did_after_the_ones_before(home, tmp_path):
    for line, then in RELEASED["deals"]:
        assert run(home, *line.split(), "--record", tmp_path / "r").returncode == 0
        now = json.loads((tmp_path / "r").read_text(encoding="utf-8"))
        assert {key: now[key] for key in then} == then, line


def test_a_whole_game_is_recorded_replayed_and_counted_as_it_was(home, tmp_path):
    then, path = RELEASED["game"], tmp_path / "r"
    run(home, *then["command"].split(), "--record", path, typed=EVERY_ASK)
    assert json.loads(path.read_text(encoding="utf-8")) == then["record"]
    assert json.loads(run(home, "replay", path, "--json").stdout) == then["replay"]
    assert holds(json.loads(run(home, "stats", "--json").stdout), then["stats"])


def test_the_yardsticks_simulate_as_they_did(tmp_path, capsys):
    then, path = RELEASED["simulate"], tmp_path / "r"
    assert main([*then["command"].split(), "--records", str(path)]) == 0
    assert holds(json.loads(capsys.readouterr().out), then["report"])
    assert json.loads(path.read_text().splitlines()[0]) == then["record"]


def test_serve_takes_the_options_that_it_took():
    numbers = "port max-connections max-per-address max-tables"
    numbers += " hold-seconds idle-seconds expire-seconds"
    line = "serve --host 127.0.0.2 --address fish.example --authorized-keys keys --no-chat"
    args = make_parser().parse_args([*line.split(), *(f"--{n}=7" for n in numbers.split())])
    assert {getattr(args, name.replace("-", "_")) for name in numbers.split()} == {7}
    assert (args.host, args.authorized_keys, args.no_chat) == ("127.0.0.2", Path("keys"), True)


@pytest.mark.parametrize(
    "then", RELEASED["python"], ids=lambda then: then["record"]["rules"]["game"]
)
def test_the_python_api_answers_as_it_did(then):
    game = Game.from_record({**then["record"], "moves": []})
    for move in then["record"]["moves"]:
        game.play(move)
    view = game.view(game.turn)
    assert game.to_record() == then["record"]
    assert {name: repr(getattr(game, name)) for name in then["game"]} == then["game"]
    assert {name: repr(getattr(view, name)) for name in then["view"]} == then["view"]
    assert [str(move) for move in view.legal_moves] == then["legal_moves"]
    for level in ("easy", "medium", "hard", "expert"):
        assert make_bot(level, seed=1).choose(view) in view.legal_moves

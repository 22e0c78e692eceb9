import json
from pathlib import Path

import pytest

from gofish_tui import Game, IllegalMove

LINES = (Path(__file__).parents[1] / "data" / "rules.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", map(json.loads, LINES), ids=lambda case: case["name"])
def test_each_record_reaches_its_position(case):
    record = case["record"]
    if case["expect"] != "illegal":
        game = Game.from_record(record)
        assert game.position() == case["expect"]
        assert game.to_record() == record
        return
    game = Game.from_record({**record, "moves": record["moves"][:-1]})
    before = game.position(), game.to_record(), game.view(game.turn)
    with pytest.raises(IllegalMove):
        game.play(record["moves"][-1])
    assert (game.position(), game.to_record(), game.view(game.turn)) == before

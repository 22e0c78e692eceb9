import json
from pathlib import Path
from random import Random

import pytest

from gofish_tui.literature.engine import (
    LITERATURE,
    SEATS,
    SETS,
    Ask,
    Asked,
    Claim,
    Claimed,
    Ended,
    Game,
    IllegalMove,
    Pass,
    Passed,
    RecordError,
    cards_of,
    read_move,
    team_of,
)
from tests.literature.support import dealt, finished, holders, play, shuffled

LINES = (Path(__file__).parents[1] / "data" / "literature.jsonl").read_text().splitlines()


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


def test_the_sets_divide_the_deck():
    assert sorted(card for each in SETS for card in cards_of(each)) == sorted(LITERATURE.deck)
    assert cards_of("8C") == ("8C", "8D", "8H", "8S", "*R", "*B")
    assert cards_of("9S") == ("9S", "TS", "JS", "QS", "KS", "AS")


def test_deals_keep_every_card_and_end_at_five_sets():
    passes = set()
    for seed in range(40):
        for game in play(seed, ["careless"]):
            view = game.view(None)
            in_play = [card for each in view.sets_in_play for card in cards_of(each)]
            assert sorted(holders(game)) == sorted(in_play)
            assert sum(view.hand_sizes) == len(in_play)
            assert game.over == (5 in game.scores)
            assert game.over or game.view(game.turn).legal_moves
        assert game.winners == team_of(game.scores.index(5))
        assert view.history[-1] == Ended(game.winners)
        assert Game.from_record(game.to_record()).view(0) == game.view(0)
        passes |= {
            (event.forced, event.target in team_of(event.seat))
            for event in view.history
            if isinstance(event, Passed)
        }
    assert passes == {(False, True), (True, True), (True, False)}


def test_a_rewound_view_is_the_view_that_the_seat_had():
    for seed in range(6):
        seat = [*SEATS[:5], None][seed]
        views = [game.view(seat) for game in play(seed, ["careless"])]
        assert [views[-1].at(len(view.history)) for view in views] == views
        assert views[-1].decisions == [len(view.history) for view in views[:-1]]
        assert views[-1].at(0).hand == ()


def test_the_legal_asks_and_passes_are_those_without_a_fault():
    trials = [Ask(seat, card) for seat in SEATS for card in LITERATURE.deck]
    trials += map(Pass, SEATS)
    for game in play(1, ["careless"]):
        view = game.view(game.turn)
        assert not any(map(view.fault, view.legal_moves))
        listed = {move for move in view.legal_moves if not isinstance(move, Claim)}
        assert listed == {move for move in trials if not view.fault(move)}


def test_swapping_two_hidden_cards_changes_nobody_elses_view():
    rng = Random(0)
    compared = 0
    for seed in range(30):
        record = finished(seed, "careless").to_record()
        record["moves"] = record["moves"][:12]
        game = Game.from_record(record)
        where = holders(game)
        first, second = rng.sample(
            sorted(where.keys() - {move[-2:] for move in record["moves"]}), 2
        )
        swap = {first: second, second: first}
        deck = " ".join(swap.get(card, card) for card in record["deck"].split())
        try:
            other = Game.from_record({**record, "deck": deck})
        except RecordError:  # one of the two was what let its holder ask
            continue
        for seat in {None, *SEATS} - {where[first], where[second]}:
            assert other.view(seat) == game.view(seat)
            compared += 1
    assert compared > 50


def test_each_move_is_one_public_event():
    game = dealt("1:7C", "claim:2C:000000", "1:JC")
    hit, claim, miss = game.view(None).history[1:]
    assert hit == Asked(0, 1, "7C", hit=True)
    assert claim == Claimed(0, "2C", named=(0,) * 6, holders=(0,) * 6)
    assert miss == Asked(0, 1, "JC", hit=False)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("1:ks", Ask(1, "KS")),
        (" 3 : 10h ", Ask(3, "TH")),
        ("5:*r", Ask(5, "*R")),
        ("CLAIM:8c:022400", Claim("8C", (0, 2, 2, 4, 0, 0))),
        ("Pass:2", Pass(2)),
    ],
)
def test_moves_are_read_as_people_type_them(text, move):
    assert read_move(text) == move
    assert read_move(str(move)) == move


@pytest.mark.parametrize(
    "move", [Ask(1, "ZZ"), Ask(True, "7C"), Ask(9, "7C"), Claim("3C", (0,) * 6), Claim("2C", (0,))]
)
def test_a_move_that_no_record_could_hold_is_refused(move):
    game = dealt()
    with pytest.raises(IllegalMove):
        game.play(move)
    assert game.moves_made == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["A", "B"]}, "Literature is for 6 players, not 2"),
        ({"rules": {"game": "literature", "refill": 5}}, "no house rules: leave out 'refill'"),
        ({"rules": {"game": "classic"}}, "game must be literature"),
        ({"dealer": 6}, "a seat from 0 to 5"),
        ({"deck": " ".join(LITERATURE.deck[:-1])}, r"\*B is missing"),
        ({"format": "gofish-record/2"}, "newer format"),
        ({"moves": ["1:K"]}, "move 1: '1:K' is not a move"),
        ({"moves": [7]}, "move 1: 7 is not a move"),
        ({"moves": ["1:7C", "draw"]}, "move 2: 'draw' is not a move"),
        ({"moves": ["claim:3C:000000"]}, "'3C' is not a set"),
        ({"moves": ["claim:2C:00000"]}, "a claim names six seats"),
        ({"moves": ["claim:2C:000009"]}, "no such seat"),
        ({"moves": ["2:7C"]}, r"move 1 \(2:7C\) is illegal: .* cannot ask a teammate"),
        ({"moves": ["1:2S"]}, "holds no card of that set"),
        ({"moves": ["1:" + "\x1b" * 5000]}, "is not a move"),
    ],
)
def test_a_bad_record_gets_a_short_error_that_names_the_cause(change, cause):
    with pytest.raises(RecordError, match=cause) as raised:
        Game.from_record({**dealt().to_record(), **change})
    assert len(str(raised.value)) < 130
    assert str(raised.value).isprintable()


def test_no_move_follows_the_end():
    record = finished(0, "careless").to_record()
    with pytest.raises(RecordError, match="the deal is over"):
        Game.from_record({**record, "moves": [*record["moves"], "pass:0"]})


def test_a_watcher_has_no_cards_and_no_moves():
    game = shuffled(0)
    assert game.view(None) == game.view(game.turn).without_hand()
    assert game.view(None).hand == ()
    assert game.view(None).legal_moves == []

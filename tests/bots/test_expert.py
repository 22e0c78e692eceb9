from itertools import chain
from random import Random

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.bots.bot import HistoryReader
from gofish_tui.bots.deduction import Deduction
from gofish_tui.bots.expert import Expert
from gofish_tui.bots.features import FEATURES, position_features
from gofish_tui.bots.network import (
    HIDDEN_UNITS,
    WEIGHT_SCALE,
    Network,
    read_origin_commands,
    read_weights,
    write_weights,
)
from gofish_tui.bots.simulation import deal
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, RecordError, Rules
from tests.bots.support import MOST_MOVES, PAIRS, PLAIN_TABLES, on_turn, positions, table_id
from tools.results import measure
from tools.tuning.__main__ import main as tune
from tools.tuning.practice import Practice

SHORT = Rules.from_options({"ranks": 9})
#: With the short deck and pairs alone, gentle loses only 62% of games.
YOUNG_CHILDREN = Rules.from_options(
    {"ranks": 9, "book_size": 2, "lucky_draw": "match", "after_refill": "pass"}
)


def random_weights(seed: int) -> list[list[int]]:
    rng = Random(seed)
    return [[rng.randint(-300, 300) for _ in range(HIDDEN_UNITS)] for _ in FEATURES]


def rearranged(game: Game, rng: Random) -> Game | None:
    """The game with a card in another hand swapped for one in the stock, if play would not show."""
    record, view = game.to_record(), on_turn(game)
    deck = record["deck"].split()
    hidden = [card for seat in view.opponents for card in game.view(seat).hand]
    if not (hidden and view.stock):
        return None
    here, there = deck.index(rng.choice(hidden)), -rng.randint(1, view.stock)
    deck[here], deck[there] = deck[there], deck[here]
    deck[-view.stock :] = rng.sample(deck[-view.stock :], view.stock)
    try:
        other = Game.from_record({**record, "deck": " ".join(deck)})
    except RecordError:
        return None
    return other if other.view(view.seat) == view else None


@pytest.mark.parametrize("table", PLAIN_TABLES, ids=table_id)
def test_rearranging_unseen_cards_never_changes_the_move(table):
    rules, players = table
    rng, compared = Random(1), 0
    for game in positions(rules, ["hard"] * players, 4):
        for attempt in range(0 if game.over else 3):
            if (other := rearranged(game, rng)) and other.position() != game.position():
                move = make_bot("expert", attempt).choose(on_turn(game))
                assert make_bot("expert").choose(on_turn(other)) == move
                compared += 1
    assert compared >= 5


@pytest.mark.parametrize("table", PLAIN_TABLES, ids=table_id)
def test_the_expert_finishes_whatever_its_weights(table):
    rules, players = table
    for seed in range(2):
        bot = Expert(Network(random_weights(seed)))
        game = deal(rules, "ABCDE"[:players], 0, Random(seed))
        while not game.over and game.moves_made < MOST_MOVES:
            game.play(bot.choose(on_turn(game)))
        assert game.over


def test_the_packed_network_agrees_with_plain_arithmetic():
    weights = random_weights(0)
    game = next(game for game in positions(SPLIT, ["hard"] * 3, 2) if game.moves_made == 9)
    view = on_turn(game)
    position = position_features(view, HistoryReader(Deduction).read(view), view.legal_moves)
    expected = []
    for rank, move in zip(position.rank_of_move, position.moves, strict=True):
        features = [
            int(x * 128) / 128 for x in position.table + position.rank_features[rank] + move
        ]
        units = [
            max(0, sum(x * row[unit] for x, row in zip(features, weights, strict=True)))
            for unit in range(HIDDEN_UNITS)
        ]
        expected.append(
            (sum(units[: HIDDEN_UNITS // 2]) - sum(units[HIDDEN_UNITS // 2 :])) / WEIGHT_SCALE
        )
    assert Network(weights).scores(position) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rules", "seats", "games", "floor"),
    [
        (CLASSIC, ["easy", "gentle"], 300, 2 / 3),
        (PAIRS, ["easy", "gentle"], 300, 2 / 3),
        (YOUNG_CHILDREN, ["easy", "gentle"], 1000, 2 / 3),
        (SHORT, ["expert", "hard"], 250, 0.53),
        (CLASSIC, ["medium", "easy", "easy", "easy"], 60, 0.45),
        (CLASSIC, ["hard", "medium", "medium", "medium"], 150, 0.32),
        (CLASSIC, ["expert", "hard", "hard", "hard"], 150, 0.38),
        (DELUXE, ["expert", "easy"], 100, 0.6),
        (SPLIT, ["medium", "easy"], 400, 0.53),
        (SPLIT, ["hard", "medium"], 400, 0.53),
        (SPLIT, ["expert", "hard"], 200, 0.6),
        (SPLIT, ["hard", "medium", "medium", "medium"], 500, 0.28),
        (SPLIT, ["expert", "steady", "steady", "steady"], 400, 0.28),
    ],
)
@pytest.mark.slow
def test_a_level_beats_those_below_it(rules, seats, games, floor):
    assert measure(rules, seats, games, seed=5, workers=1).win_rate > floor


def test_tuning_writes_weights_that_record_their_origin(tmp_path):
    pytest.importorskip("numpy")
    tune(["book3-duel", "--games", "1", "--seed", "3", "--into", str(tmp_path)])
    path = tmp_path / "book3-duel.txt"
    assert path.read_text().splitlines()[0].endswith("book3-duel --games 1 --seed 3")
    assert {len(row) for row in read_weights(path)} == {HIDDEN_UNITS}


def test_resumed_tuning_starts_from_the_file_and_adds_to_its_origin(tmp_path):
    pytest.importorskip("numpy")
    path, weights = tmp_path / "book3-duel.txt", random_weights(0)
    write_weights(path, weights, ["the first run"])
    tune(["book3-duel", "--games", "1", "--favour", "bsd", "--resume", "--into", str(tmp_path)])
    first, second = read_origin_commands(path)
    assert first == "the first run" and second.endswith("--favour bsd --resume")
    steps = [abs(a - b) for a, b in zip(chain(*weights), chain(*read_weights(path)), strict=True)]
    assert 0 < max(steps) < 20


def test_a_favoured_opponent_is_met_more_often():
    network = Network(random_weights(0))
    met = []
    for favoured in [], ["easy"]:
        practice = Practice("book3-duel", Random(1), favoured)
        met.append(sum(practice.play(network).opponents == ["easy"] for _ in range(60)))
    assert met[0] < 20 < met[1]

"""Scores moves with a small neural network, in integer arithmetic.

There is one hidden layer of ReLU units. The first half add to a move's score, and the rest subtract
from it. All the units are packed into one big integer, each in its own "lane" of bits, so that a
single multiplication does the work of a Python loop over them.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gofish_tui.engine import Rules

from .features import FEATURES, RANK_FEATURES, TABLE_FEATURES, PositionFeatures

HIDDEN_UNITS = 32
#: Weights are multiplied by this, and features by ``_FEATURE_SCALE``, to make them integers.
WEIGHT_SCALE = 256
_FEATURE_SCALE = 128.0

WEIGHTS_FOLDER = Path(__file__).with_name("weights")

_LANE_BITS = 30
_LANE_MASK = (1 << _LANE_BITS) - 1
_HALF_LAYER_BITS = _LANE_BITS * HIDDEN_UNITS // 2
_POSITIVE_LANES_MASK = (1 << _HALF_LAYER_BITS) - 1
_LANE_TOP_BITS = sum(1 << (_LANE_BITS * (unit + 1) - 1) for unit in range(HIDDEN_UNITS))


class Network:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        """``weights`` has a row for each input feature and a column for each hidden unit."""
        rows = [
            sum(weight << _LANE_BITS * unit for unit, weight in enumerate(row)) for row in weights
        ]
        first_rank = len(TABLE_FEATURES)
        first_ask = first_rank + len(RANK_FEATURES)
        self._table = rows[:first_rank]
        self._rank = rows[first_rank:first_ask]
        self._ask = rows[first_ask:]

    def scores(self, position: PositionFeatures) -> list[float]:
        # Start each unit's lane (its field of bits) at half its range. The lane's top bit then acts
        # as a sign: it is clear only if the unit's sum is negative.
        table = _add_weighted(self._table, position.table, _LANE_TOP_BITS)
        ranks = [_add_weighted(self._rank, rank, table) for rank in position.rank_features]
        return [
            _score(_add_weighted(self._ask, move, ranks[rank]))
            for rank, move in zip(position.rank_of_move, position.moves, strict=True)
        ]


def _add_weighted(rows: list[int], features: list[float], lanes: int) -> int:
    for row, feature in zip(rows, features, strict=True):
        if feature:
            lanes += row * int(feature * _FEATURE_SCALE)
    return lanes


def _score(lanes: int) -> float:
    top_bits = lanes & _LANE_TOP_BITS
    active = lanes & (top_bits - (top_bits >> _LANE_BITS - 1))
    # The remainder by ``_LANE_MASK`` is the sum of the lanes, because each lane is one digit in
    # base ``_LANE_MASK + 1``.
    total = (active & _POSITIVE_LANES_MASK) % _LANE_MASK - (active >> _HALF_LAYER_BITS) % _LANE_MASK
    return total / (WEIGHT_SCALE * _FEATURE_SCALE)


def network_name(rules: Rules, players: int) -> str:
    """Return the name of the weights file for these rules, by book size and number of players."""
    # Four-player Split has its own network: it deals over half the deck, so asks hit far sooner.
    if rules.ask_or_draw and players == 4:
        return f"book{rules.book_size}-four"
    return f"book{rules.book_size}-{'duel' if players == 2 else 'crowd'}"


@cache
def load_network(name: str) -> Network:
    return Network(read_weights(WEIGHTS_FOLDER / f"{name}.txt"))


def read_weights(path: Path) -> list[list[int]]:
    """Read a row of weights for each feature. A feature that the file lacks gets zeros."""
    lines = [line.split() for line in path.read_text("ascii").splitlines()]
    rows = {words[0]: [int(word) for word in words[1:]] for words in lines if words[0] != "#"}
    return [rows.get(feature, [0] * HIDDEN_UNITS) for feature in FEATURES]


def read_origin_commands(path: Path) -> list[str]:
    """Return the commands that made a weights file, which are kept in its comments."""
    lines = path.read_text("ascii").splitlines()
    return [line.removeprefix("# ") for line in lines if line.startswith("# ")]


def write_weights(path: Path, weights: Sequence[Sequence[int]], origin: Sequence[str]) -> None:
    rows = (" ".join([name, *map(str, row)]) for name, row in zip(FEATURES, weights, strict=True))
    path.write_text("\n".join([*(f"# {command}" for command in origin), *rows, ""]), "ascii")

"""Estimates how many points each legal move loses, compared with the expert's move."""

from dataclasses import dataclass

from gofish_tui.engine import Move, View

from ..deduction import Deduction
from ..expert import useful_moves
from ..features import PositionFeatures, position_features
from ..network import WEIGHTS_FOLDER, load_network, network_name

#: The folder of the neural networks that estimate costs, and of the weights for measuring luck.
COSTS_FOLDER = WEIGHTS_FOLDER / "costs"
#: A cost network outputs points multiplied by this, so that its integer weights are precise enough.
NETWORK_UNITS_PER_POINT = 8


@dataclass(frozen=True, slots=True)
class Costs:
    #: The expert's move, against which the other moves' costs are measured.
    best_move: Move
    #: The cost of each legal move, in points.
    cost_by_move: dict[Move, float]


def move_costs(view: View, deduction: Deduction) -> Costs:
    """Return the cost of each legal move, never below 0. The viewing seat must be on turn."""
    moves = view.legal_moves
    if len(moves) == 1:
        return Costs(moves[0], {moves[0]: 0.0})
    position = position_features(view, deduction, moves)
    network = load_network(f"{COSTS_FOLDER.name}/{network_name(view.rules, len(view.players))}")
    worth = dict(zip(moves, network.scores(position), strict=True))
    best = best_move(view, deduction, position)
    gaps = {move: (worth[best] - worth[move]) / NETWORK_UNITS_PER_POINT for move in moves}
    return Costs(best, {move: round(max(0.0, gap), 3) for move, gap in gaps.items()})


def best_move(view: View, deduction: Deduction, position: PositionFeatures) -> Move:
    """Return the expert's move, given the features of every legal move."""
    moves = view.legal_moves
    expert = load_network(network_name(view.rules, len(view.players)))
    scores = dict(zip(moves, expert.scores(position), strict=True))
    return max(useful_moves(view, deduction, moves), key=scores.__getitem__)

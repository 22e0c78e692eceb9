"""What each move in a position costs beside the expert's, in the game's own points."""

from dataclasses import dataclass

from gofish_tui.engine import Move, View

from ..deduction import Deduction
from ..expert import useful_moves
from ..features import Description, describe
from ..network import WEIGHTS, load_network, network_name

#: Holds a cost network for each of the expert's, and beside it what luck is worth.
COSTS = WEIGHTS / "costs"
#: A cost network's scores are in these parts of a point, so that whole weights are fine enough.
SCORES_PER_POINT = 8


@dataclass(frozen=True, slots=True)
class Costs:
    #: The expert's move, which the hint gives too.
    best: Move
    #: For every legal move.
    of: dict[Move, float]


def move_costs(view: View, deduction: Deduction) -> Costs:
    """The view's seat must be on turn. A move that seems as good as the best costs nothing."""
    moves = view.legal_moves
    if len(moves) == 1:
        return Costs(moves[0], {moves[0]: 0.0})
    position = describe(view, deduction, moves)
    network = load_network(f"{COSTS.name}/{network_name(view.rules, len(view.players))}")
    worth = dict(zip(moves, network.scores(position), strict=True))
    best = best_move(view, deduction, position)
    gaps = {move: (worth[best] - worth[move]) / SCORES_PER_POINT for move in moves}
    return Costs(best, {move: round(max(0.0, gap), 3) for move, gap in gaps.items()})


def best_move(view: View, deduction: Deduction, position: Description) -> Move:
    """The expert's move, from a description of every legal move."""
    moves = view.legal_moves
    expert = load_network(network_name(view.rules, len(view.players)))
    scores = dict(zip(moves, expert.scores(position), strict=True))
    return max(useful_moves(view, deduction, moves), key=scores.__getitem__)

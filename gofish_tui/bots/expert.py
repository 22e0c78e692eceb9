"""The expert bot, which plays the move that a small neural network scores highest."""

from gofish_tui.engine import Ask, Move, View

from .bot import Bot, HistoryReader
from .deduction import RANK_INDEX, Deduction
from .features import position_features
from .network import Network, load_network, network_name
from .odds import unseen_by_rank
from .simple import asks_among

#: A character's habit may choose any ask whose score is within this margin of the best.
_HABIT_SCORE_MARGIN = 1.5


class Expert(Bot):
    """Always gives the same move for the same view, unless it has a seed for breaking ties."""

    def __init__(self, network: Network | None = None, seed: int | None = None) -> None:
        super().__init__(seed)
        self._network = network
        self._reader = HistoryReader(Deduction)

    def _pick(self, view: View, moves: list[Move]) -> Move:
        deduction = self._reader.read(view)
        moves = useful_moves(view, deduction, moves)
        if len(moves) == 1:
            return moves[0]
        network = self._network or load_network(network_name(view.rules, len(view.players)))
        scores = network.scores(position_features(view, deduction, moves))
        top = max(scores)
        equal = [each for each, score in zip(moves, scores, strict=True) if score == top]
        move = equal[0] if self._seed is None else self._rng.choice(equal)
        if not (self.habit and isinstance(move, Ask)):
            return move
        near = [
            each
            for each, score in zip(moves, scores, strict=True)
            if score > top - _HABIT_SCORE_MARGIN
        ]
        return self.habit(view, move, asks_among(near))


def useful_moves(view: View, deduction: Deduction, moves: list[Move]) -> list[Move]:
    """Filter out asks that are sure to miss, unless a miss would draw a card.

    This ensures that the deal ends, whatever the network prefers. Each remaining ask either gathers
    a rank into fewer hands or proves that a hand lacks it, and neither can happen for ever.
    """
    if view.stock and not view.rules.ask_or_draw:
        return moves
    unseen = sum(1 << rank for rank, n in enumerate(unseen_by_rank(view, deduction)) if n)
    possible = [hand.possible_ranks & (hand.shown_ranks | unseen) for hand in deduction.hands]
    return [
        move
        for move in moves
        if not isinstance(move, Ask) or possible[move.target] >> RANK_INDEX[move.rank] & 1
    ]

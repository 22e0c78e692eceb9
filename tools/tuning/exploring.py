"""Games for fitting costs: the expert plays, but some of its moves are made by a weaker player."""

from random import Random

from gofish_tui.bots.bot import HistoryReader
from gofish_tui.bots.coach.costs import best_move
from gofish_tui.bots.deduction import RANK_INDEX, Deduction
from gofish_tui.bots.features import PositionFeatures, position_features
from gofish_tui.bots.simulation import deal, make_player
from gofish_tui.engine import Ask, Booked, Move, View

from .practice import Episode, Fixtures, log_decision

#: How often each opponent is met, which follows what people play against.
OPPONENTS = {"medium": 32, "hard": 32, "easy": 14, "steady": 9, "expert": 8, "greedy": 3, "bsd": 2}
#: Who makes the moves that are not the expert's.
_STUDENTS = {
    "easy": 36,
    "medium": 14,
    "hard": 14,
    "steady": 14,
    "greedy": 12,
    "bsd": 6,
    "gentle": 4,
}
#: The student's share of a game's moves. A high one reaches the positions that poor play leads to.
_STUDENT_SHARES = (0.3, 0.5, 0.8)


class Exploring:
    """In each decision logged, move 0 is the expert's and move 1 is the one made."""

    def __init__(self, name: str, rng: Random) -> None:
        self._rng = rng
        self._fixtures = Fixtures(name, rng, OPPONENTS)

    def play(self) -> Episode:
        rng = self._rng
        episode = self._fixtures.pick()
        count = len(episode.opponents) + 1
        students = {name: n for name, n in _STUDENTS.items() if name != "bsd" or count == 2}
        levels = rng.choices(list(students), list(students.values())) + episode.opponents
        bots = [make_player(level, rng.getrandbits(64)) for level in levels]
        game = deal(episode.rules, levels, rng.randrange(count), rng)
        share = rng.choice(_STUDENT_SHARES)
        reader = HistoryReader(Deduction)
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if seat or len(view.legal_moves) == 1:
                move = bots[seat].choose(view)
            else:
                deduction = reader.read(view)
                students_move = bots[0].choose(view) if rng.random() < share else None
                best, pair = beside_best(view, deduction, students_move)
                move = students_move or best
                rank = RANK_INDEX[move.rank] if isinstance(move, Ask) else -1
                decision = log_decision(
                    game,
                    deduction,
                    position=pair,
                    choice=int(move != best),
                    probability=1.0,
                    rank=rank,
                )
                episode.decisions.append(decision)
            for event in game.play(move):
                if isinstance(event, Booked) and event.seat == 0 and episode.decisions:
                    episode.decisions[-1].gains[RANK_INDEX[event.rank]] += event.points
        return episode


def beside_best(
    view: View, deduction: Deduction, move: Move | None
) -> tuple[Move, PositionFeatures]:
    """The expert's move, and a description of it and then the other. None is the expert's again."""
    moves = view.legal_moves
    position = position_features(view, deduction, moves)
    best = best_move(view, deduction, position)
    rows = moves.index(best), moves.index(move or best)
    ranks = [position.rank_features[position.rank_of_move[row]] for row in rows]
    return best, PositionFeatures(
        position.table, ranks, [0, 1], [position.moves[row] for row in rows]
    )

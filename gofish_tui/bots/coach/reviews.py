"""Reviews a seat's moves, judging each by what the seat could have known at the time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import floor, sqrt
from statistics import fmean
from typing import Any, Literal, TypeAlias

from gofish_tui.engine import DRAW, Ask, Asked, Drew, Game, Move, Rules, View

from ..bot import HistoryReader
from ..deduction import Deduction
from .costs import move_costs
from .hints import Hint, hint_for
from .luck import luck
from .mistakes import Mistake, mistake_in
from .tracing import TracedDeduction

Grade: TypeAlias = Literal["masterly", "sharp", "sound", "loose", "careless"]
#: The lowest accuracy that earns each grade.
MIN_ACCURACY_FOR_GRADE: dict[Grade, int] = {
    "masterly": 94,
    "sharp": 80,
    "sound": 66,
    "loose": 45,
    "careless": 0,
}
GOOD_GRADES: tuple[Grade, ...] = ("masterly", "sharp", "sound")
#: Why a review has no grade. A poor grade is withheld if the moves cost very little ("little at
#: stake"), or if the coach can name no mistake ("no lesson").
UngradedReason: TypeAlias = Literal["helped", "few choices", "little at stake", "no lesson"]
#: The verdict on a seat's luck. It is "unclear" if the result contradicts the measured luck.
LuckVerdict: TypeAlias = Literal["good", "slightly good", "even", "slightly bad", "bad", "unclear"]

#: Luck of up to this many points is called "even". The limit is low because "even" is shown without
#: a figure, and the figures shown for all the players should add up to zero.
_MAX_EVEN_LUCK_POINTS = 0.1
#: Luck is notable if it is at least this share of a winning score. Smaller amounts are called
#: slight or even.
_NOTABLE_LUCK_SHARE = 0.1
#: If the measured luck is slight, but ``Review.unexplained_margin`` is at least this many times the
#: threshold for notable luck, the luck is reported as "unclear".
_UNCLEAR_LUCK_MARGIN_FACTOR = 2.5
#: Luck is called "good" or "bad" only if the final scores agree: ``Review.unexplained_margin`` must
#: be at least this share of the measured luck.
_MIN_LUCK_SHARE_IN_RESULT = 1 / 3
#: The accuracy that random play scores on average, on a scale of 0 to 1.
_RANDOM_PLAY_ACCURACY = 0.3
#: A grade needs this many moves in which the choice mattered. With fewer, random play too often
#: looks good.
_MIN_CHOICES_FOR_GRADE = 4
_MAX_MISTAKES_REPORTED = 3
#: The least that a move must cost, in points, to count as a mistake.
_MIN_MISTAKE_COST = 0.01
#: A kind of mistake is reported only if its moves together cost at least this many points.
_MIN_REPORTED_COST = 0.05
#: A poor grade is given only if the moves cost at least this many points in all.
_POOR_GRADE_MIN_COST = 0.25
#: For a poor grade, the moves must also cost at least this share of a winning score.
_POOR_GRADE_MIN_SHARE = 0.04


@dataclass(frozen=True, slots=True)
class Decision:
    #: The history index of the move's first event, so ``view.at(at)`` is the position before it.
    at: int
    #: The move's number, counting every seat's moves from 1, as a replay does.
    number: int
    move: Move
    #: The move that the expert bot would have made.
    best_move: Move
    #: How many more points the seat could expect from ``best_move`` than from ``move``.
    cost: float
    #: The mean cost of the legal moves.
    mean_legal_move_cost: float


@dataclass(frozen=True, slots=True)
class ReportedMistake:
    """One kind of mistake, represented by the move on which it cost most."""

    mistake: Mistake
    decision: Decision
    #: The hint that the player would have been given before that move.
    hint: Hint
    #: The other moves that made the same mistake, in order.
    repeats: tuple[Decision, ...]

    @property
    def number(self) -> int:
        """The move's number. To retry it, replay the record's first ``number - 1`` moves."""
        return self.decision.number

    @property
    def cost(self) -> float:
        """The total cost of this move and its repeats."""
        return self.decision.cost + sum(each.cost for each in self.repeats)


@dataclass(frozen=True, slots=True)
class JudgedMoves:
    """All of one seat's decisions in a deal, with their total cost, accuracy and grade."""

    decisions: tuple[Decision, ...]

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def accuracy(self) -> float:
        """A score out of 100: 100 if no move cost anything, and about 30 for random play.

        Comparing with random play in the same positions makes short and long games comparable.
        Decisions with more at stake weigh more, since they best tell good players from poor ones.
        """
        weighed = [(sqrt(each.mean_legal_move_cost), each) for each in self.decisions]
        cost = sum(weight * each.cost for weight, each in weighed)
        mean_legal_move_cost = sum(weight * each.mean_legal_move_cost for weight, each in weighed)
        share: float = (
            _RANDOM_PLAY_ACCURACY ** (cost / mean_legal_move_cost) if mean_legal_move_cost else 1.0
        )
        return 100 * share

    @property
    def grade(self) -> Grade | None:
        """The grade that the accuracy earns, or None if there were too few choices to judge by."""
        if (
            sum(decision.mean_legal_move_cost > 0 for decision in self.decisions)
            < _MIN_CHOICES_FOR_GRADE
        ):
            return None
        accuracy = self.accuracy
        return next(grade for grade, least in MIN_ACCURACY_FOR_GRADE.items() if accuracy >= least)


@dataclass(frozen=True, slots=True)
class Review:
    rules: Rules
    judged_moves: JudgedMoves
    #: One entry for each of the costliest kinds of mistake, sorted by move number.
    moments: tuple[ReportedMistake, ...]
    #: The points that this seat gained from its opponents by luck. Negative for bad luck.
    luck: float
    #: Whether the player used a hint, the memory panel or undo.
    helped: bool = False
    #: The seat's score minus the mean score, minus the points that it gained by skill. What remains
    #: is the effect of luck. None until the deal is over.
    unexplained_margin: float | None = None

    @property
    def luck_verdict(self) -> LuckVerdict:
        notable = _NOTABLE_LUCK_SHARE * winning_score(self.rules)
        unexplained_margin = (
            self.luck if self.unexplained_margin is None else self.unexplained_margin
        )
        if abs(self.luck) < notable:
            fits = abs(unexplained_margin) < _UNCLEAR_LUCK_MARGIN_FACTOR * notable
        else:
            fits = unexplained_margin / self.luck >= _MIN_LUCK_SHARE_IN_RESULT
        if not fits:
            return "unclear"
        # Round as the screen does, so that the same figure always gets the same word.
        size = round(abs(self.luck), 1)
        if size <= _MAX_EVEN_LUCK_POINTS:
            return "even"
        if size < notable:
            return "slightly good" if self.luck > 0 else "slightly bad"
        return "good" if self.luck > 0 else "bad"

    @property
    def accuracy(self) -> int:
        """The accuracy, rounded down so that it never seems to deserve a better grade."""
        return floor(self.judged_moves.accuracy)

    @property
    def ungraded_reason(self) -> UngradedReason | None:
        if self.helped:
            return "helped"
        if self.judged_moves.grade is None:
            return "few choices"
        if self.judged_moves.grade in GOOD_GRADES:
            return None
        least = max(_POOR_GRADE_MIN_COST, _POOR_GRADE_MIN_SHARE * winning_score(self.rules))
        if self.judged_moves.cost < least:
            return "little at stake"
        return None if self.moments else "no lesson"

    @property
    def grade(self) -> Grade | None:
        return None if self.ungraded_reason else self.judged_moves.grade


def review(record: Mapping[str, Any], seats: Sequence[int] | None = None) -> list[Review]:
    """Return a review of each of ``seats``, or by default of every seat. Raises RecordError."""
    game = Game.from_record(record)
    by_seat = luck(game)
    helped = record.get("helped")
    plays = [judge_moves(game.view(seat)) for seat in range(len(game.players))]
    reviews = []
    for seat in range(len(game.players)) if seats is None else seats:
        play = plays[seat]
        moments = find_mistakes(game.view(seat), play)[:_MAX_MISTAKES_REPORTED]
        margin = game.scores[seat] - fmean(game.scores)
        reviews.append(
            Review(
                rules=game.rules,
                judged_moves=play,
                moments=tuple(sorted(moments, key=lambda moment: moment.number)),
                luck=by_seat[seat],
                helped=isinstance(helped, list) and seat in helped,
                unexplained_margin=margin - _points_gained_by_skill(plays, seat, game.rules)
                if game.over
                else None,
            )
        )
    return reviews


def _points_gained_by_skill(plays: Sequence[JudgedMoves], seat: int, rules: Rules) -> float:
    """Return the points that the seat gained because its mistakes cost less than others'."""
    # If every book is played out, the points that one seat loses go to the others. If the game is a
    # race to a number of books, they go to nobody.
    costs = [play.cost for other, play in enumerate(plays) if other != seat or rules.books_to_win]
    return fmean(costs) - plays[seat].cost


def winning_score(rules: Rules) -> float:
    """Return roughly the score that wins a deal, as a scale for comparing different games."""
    return rules.books_to_win or rules.total_books / 2


def find_mistakes(view: View, play: JudgedMoves) -> list[ReportedMistake]:
    """Return each kind of mistake that is worth reporting, the costliest first."""
    reader = HistoryReader(TracedDeduction)
    by_kind: dict[Mistake, list[tuple[Decision, Hint]]] = {}
    for decision in play.decisions:
        if decision.cost >= _MIN_MISTAKE_COST:
            faced = view.at(decision.at)
            hint = hint_for(decision.best_move, faced, reader.read(faced))
            if mistake := mistake_in(decision.move, hint, faced):
                by_kind.setdefault(mistake, []).append((decision, hint))
    moments = []
    for mistake, made in by_kind.items():
        worst, hint = max(made, key=lambda each: each[0].cost)
        repeats = tuple(decision for decision, _ in made if decision is not worst)
        moments.append(ReportedMistake(mistake=mistake, decision=worst, hint=hint, repeats=repeats))
    told = [moment for moment in moments if moment.cost >= _MIN_REPORTED_COST]
    return sorted(told, key=lambda moment: -moment.cost)


def judge_moves(view: View) -> JudgedMoves:
    """Work out the cost of each of the seat's moves.

    This takes under half the time of ``review``.
    """
    reader = HistoryReader(Deduction)
    decisions = []
    for number, faced, move in own_moves(view):
        costs = move_costs(faced, reader.read(faced))
        mean_legal_move_cost = fmean(costs.cost_by_move.values())
        at = len(faced.history)
        decisions.append(
            Decision(
                at=at,
                number=number,
                move=move,
                best_move=costs.best_move,
                cost=costs.cost_by_move[move],
                mean_legal_move_cost=mean_legal_move_cost,
            )
        )
    return JudgedMoves(tuple(decisions))


def own_moves(view: View) -> Iterator[tuple[int, View, Move]]:
    """Yield each of the seat's moves as its number, the view before it, and the move."""
    for number, at in enumerate(view.decisions, 1):
        event = view.history[at]
        assert isinstance(event, Asked | Drew)
        if event.seat == view.seat:
            move = Ask(event.target, event.rank) if isinstance(event, Asked) else DRAW
            yield number, view.at(at), move

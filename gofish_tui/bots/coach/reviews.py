"""One seat's moves, judged on what it could have known at the time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import Any, Literal, TypeAlias

from gofish_tui.engine import DRAW, Ask, Asked, Drew, Game, Move, View

from ..bot import Bookmark
from ..deduction import Deduction
from .costs import move_costs
from .lessons import Lesson, Why, lesson
from .luck import Luck, luck

Grade: TypeAlias = Literal["masterly", "sharp", "sound", "loose", "careless"]
#: The least accuracy that earns each grade.
GRADES: dict[Grade, float] = {"masterly": 94, "sharp": 80, "sound": 66, "loose": 45, "careless": 0}
PRAISE: tuple[Grade, ...] = ("masterly", "sharp", "sound")

#: The accuracy, out of 1, of moves that cost what random ones would on average.
_RANDOM_ACCURACY = 0.3
#: In fewer real choices than this, random play too often looks good.
_CHOICES_TO_GRADE = 4
_MOST_MOMENTS = 3
#: In points. A smaller cost is within the error of the estimate.
_LEAST_MOMENT = 0.05
#: A move with no plain reason teaches nothing, so it is told only if it cost this much.
_LEAST_UNEXPLAINED = 0.25


@dataclass(frozen=True, slots=True)
class Decision:
    #: The index in the history of the move's first event: ``view.at(at)`` is the position faced.
    at: int
    #: Counting every seat's moves from 1, as a replay does.
    number: int
    move: Move
    #: The expert's move.
    best: Move
    #: The points that the seat could expect to end with after ``best``, less those after ``move``.
    cost: float
    #: The mean cost of the legal moves.
    random_cost: float


@dataclass(frozen=True, slots=True)
class Moment:
    """One of the few decisions that mattered."""

    decision: Decision
    lesson: Lesson

    @property
    def number(self) -> int:
        """Of the move. Play can go on from the record's first ``number - 1`` moves."""
        return self.decision.number


@dataclass(frozen=True, slots=True)
class Play:
    """A seat's decisions in order, and what they add up to."""

    decisions: tuple[Decision, ...]

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def accuracy(self) -> float:
        """100 with no cost, falling by the cost as a share of random play's in the same positions.

        As a share, it means the same in a long game and a short one, and at any table. Decisions
        with more at stake count for more, since those tell good players from poor ones best.
        """
        weighed = [(sqrt(each.random_cost), each) for each in self.decisions]
        cost = sum(weight * each.cost for weight, each in weighed)
        random_cost = sum(weight * each.random_cost for weight, each in weighed)
        share: float = _RANDOM_ACCURACY ** (cost / random_cost) if random_cost else 1.0
        return 100 * share

    @property
    def grade(self) -> Grade | None:
        """None when there were too few choices to judge by."""
        if sum(decision.random_cost > 0 for decision in self.decisions) < _CHOICES_TO_GRADE:
            return None
        accuracy = self.accuracy
        return next(grade for grade, least in GRADES.items() if accuracy >= least)


@dataclass(frozen=True, slots=True)
class Review:
    play: Play
    #: In the order played.
    moments: tuple[Moment, ...]
    luck: Luck


def review(view: View) -> Review:
    """The seat's game so far. A move that the hint would have given costs nothing."""
    play = judge_play(view)
    return Review(play, _moments(view, play), luck(view))


def _moments(view: View, play: Play) -> tuple[Moment, ...]:
    """The costliest decisions. A mistake that was made again and again is told once."""
    found: dict[tuple[Why, Move], Moment] = {}
    for each in sorted(play.decisions, key=lambda decision: -decision.cost):
        if each.cost < _LEAST_MOMENT or len(found) == _MOST_MOMENTS:
            break
        taught = lesson(view.at(each.at), each.move, each.best)
        if taught.why != "judgement" or each.cost >= _LEAST_UNEXPLAINED:
            found.setdefault((taught.why, each.best), Moment(each, taught))
    return tuple(sorted(found.values(), key=lambda moment: moment.number))


def accuracy(record: Mapping[str, Any], seat: int) -> float | None:
    """The seat's, as its review gives it. None when there were too few choices to judge by."""
    play = judge_play(Game.from_record(record).view(seat))
    return play.accuracy if play.grade else None


def judge_play(view: View) -> Play:
    """The costs alone, in under half the time of a whole review."""
    bookmark = Bookmark(Deduction)
    decisions = []
    for number, faced, move in own_moves(view):
        costs = move_costs(faced, bookmark.read(faced))
        random_cost = fmean(costs.of.values())
        at = len(faced.history)
        decisions.append(
            Decision(
                at=at,
                number=number,
                move=move,
                best=costs.best,
                cost=costs.of[move],
                random_cost=random_cost,
            )
        )
    return Play(tuple(decisions))


def own_moves(view: View) -> Iterator[tuple[int, View, Move]]:
    """Each of the seat's moves: its number, the position faced, and the move."""
    for number, at in enumerate(view.decisions, 1):
        event = view.history[at]
        assert isinstance(event, Asked | Drew)
        if event.seat == view.seat:
            move = Ask(event.target, event.rank) if isinstance(event, Asked) else DRAW
            yield number, view.at(at), move

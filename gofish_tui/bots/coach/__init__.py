"""The coach: hints, reviews and the memory panel.

It returns only facts, and the ``words`` package turns them into sentences.
"""

from .beliefs import Belief, beliefs_by_seat
from .hints import Hint, Option, hint
from .missed import missed_sure_asks
from .mistakes import Mistake
from .reviews import (
    GOOD_GRADES,
    Decision,
    Grade,
    JudgedMoves,
    ReportedMistake,
    Review,
    find_mistakes,
    judge_moves,
    review,
    winning_score,
)

__all__ = [
    "GOOD_GRADES",
    "Belief",
    "Decision",
    "Grade",
    "Hint",
    "JudgedMoves",
    "Mistake",
    "Option",
    "ReportedMistake",
    "Review",
    "beliefs_by_seat",
    "find_mistakes",
    "hint",
    "judge_moves",
    "missed_sure_asks",
    "review",
    "winning_score",
]

"""The coach: what a seat could have worked out for itself. Facts only, with no wording."""

from .beliefs import Belief, memory
from .hints import Hint, Option, Reason, hint
from .missed import MissedAsk, missed_sure_asks
from .mistakes import Mistake
from .reviews import (
    PRAISE,
    Decision,
    Grade,
    Moment,
    Play,
    Review,
    find_mistakes,
    judge_play,
    review,
    winning_score,
)

__all__ = [
    "PRAISE",
    "Belief",
    "Decision",
    "Grade",
    "Hint",
    "MissedAsk",
    "Mistake",
    "Moment",
    "Option",
    "Play",
    "Reason",
    "Review",
    "find_mistakes",
    "hint",
    "judge_play",
    "memory",
    "missed_sure_asks",
    "review",
    "winning_score",
]

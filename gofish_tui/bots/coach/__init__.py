"""The coach: what a seat could have worked out for itself. Facts only, with no wording."""

from .beliefs import Belief, memory
from .hints import Hint, Reason, Source, hint
from .lessons import Lesson, Option, Why, lesson
from .luck import Luck
from .missed import MissedAsk, missed_sure_asks
from .reviews import PRAISE, Decision, Grade, Moment, Play, Review, accuracy, judge_play, review

__all__ = [
    "PRAISE",
    "Belief",
    "Decision",
    "Grade",
    "Hint",
    "Lesson",
    "Luck",
    "MissedAsk",
    "Moment",
    "Option",
    "Play",
    "Reason",
    "Review",
    "Source",
    "Why",
    "accuracy",
    "hint",
    "judge_play",
    "lesson",
    "memory",
    "missed_sure_asks",
    "review",
]

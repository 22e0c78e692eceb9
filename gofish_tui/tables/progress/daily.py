"""The daily deal: one deck and one table for everyone on a date."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES

from ..values.history import DailyAttempt
from ..values.setup import Seat, Setup

#: From Monday. Changing any of this changes every day's deal, for those who upgrade first.
_WEEK = (
    ("classic", ("medium",)),
    ("deluxe", ("medium", "hard")),
    ("split", ("hard",)),
    ("classic", ("easy", "medium", "hard")),
    ("deluxe", ("hard",)),
    ("split", ("medium", "hard")),
    ("classic", ("hard", "hard")),
)


class DailyStanding(NamedTuple):
    day: date
    #: None if today's has not been begun.
    attempt: DailyAttempt | None
    streak: int
    #: The latest first.
    recent: Sequence[DailyAttempt] = ()


def daily_setup(day: date) -> Setup:
    """The game and the opponents, which are no secret."""
    game, levels = _WEEK[day.weekday()]
    bots = [
        Seat(level, BOT_NAMES[level][(day.toordinal() + order) % len(BOT_NAMES[level])])
        for order, level in enumerate(levels)
    ]
    return Setup(games.rules_named(game), (Seat(), *bots))


def streak(attempts: Sequence[DailyAttempt], today: date) -> int:
    """Days running with a finished deal. Today's need not have been played yet."""
    finished = {attempt.day for attempt in attempts if attempt.points is not None}
    day = today if today.isoformat() in finished else today - timedelta(1)
    days = 0
    while (day - timedelta(days)).isoformat() in finished:
        days += 1
    return days

"""The daily deal, in which everyone gets the same deck and opponents on a given date."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from gofish_tui import games
from gofish_tui.cardplay.characters import BOT_NAMES

from ..values.history import DailyAttempt
from ..values.setup import Seat, Setup

#: The game and the opponents' levels for each weekday, starting with Monday. Changing these would
#: give players on different releases different deals.
_GAME_AND_LEVELS_BY_WEEKDAY = (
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
    #: The player's attempt at that day's deal, or None if they have not begun it.
    attempt: DailyAttempt | None
    streak: int
    #: The player's recent attempts, the latest first.
    recent: Sequence[DailyAttempt] = ()


def daily_setup(day: date) -> Setup:
    """Return the day's game and opponents. The deck is not included."""
    game, levels = _GAME_AND_LEVELS_BY_WEEKDAY[day.weekday()]
    bots = [
        Seat(level, BOT_NAMES[level][(day.toordinal() + order) % len(BOT_NAMES[level])])
        for order, level in enumerate(levels)
    ]
    return Setup(games.rules_named(game), (Seat(), *bots))


def streak(attempts: Sequence[DailyAttempt], today: date) -> int:
    """Return on how many days in a row the player has finished the daily deal.

    If today's deal is not finished yet, the count ends with yesterday.
    """
    finished = {attempt.day for attempt in attempts if attempt.points is not None}
    day = today if today.isoformat() in finished else today - timedelta(1)
    days = 0
    while (day - timedelta(days)).isoformat() in finished:
        days += 1
    return days

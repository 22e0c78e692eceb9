"""The daily deal: one deck and one table for everyone on a date."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from gofish_tui.bots import BOT_NAMES
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, Game

from ..table import play
from ..table.state import TableState
from ..values.history import DailyAttempt
from ..values.setup import Occasion, Seat, Setup

#: From Monday. Changing any of this changes every day's deal, for those who upgrade first.
_WEEK = (
    (CLASSIC, ("medium",)),
    (DELUXE, ("medium", "hard")),
    (SPLIT, ("hard",)),
    (CLASSIC, ("easy", "medium", "hard")),
    (DELUXE, ("hard",)),
    (SPLIT, ("medium", "hard")),
    (CLASSIC, ("hard", "hard")),
)


def daily_setup(day: date) -> Setup:
    """The game and the opponents, which are no secret."""
    rules, levels = _WEEK[day.weekday()]
    bots = [
        Seat(level, BOT_NAMES[level][(day.toordinal() + order) % len(BOT_NAMES[level])])
        for order, level in enumerate(levels)
    ]
    return Setup(rules, (Seat(), *bots))


def daily_state(day: date, secret: str, player: Seat, *, counts: bool) -> TableState:
    """Dealt, with its par. A server's ``secret`` keeps its decks from being worked out."""

    # From a hash, since Python does not promise the same shuffle in every version.
    def number(purpose: str) -> int:
        return int.from_bytes(hashlib.sha256(f"{secret} {day} {purpose}".encode()).digest()[:7])

    setup = replace(daily_setup(day).seated(0, player), seed=number("bots"))
    names, deck = [seat.name for seat in setup.seats], sorted(setup.rules.deck, key=number)

    def dealt(setup: Setup) -> TableState:
        game = Game(setup.rules, names, number("dealer") % len(names), deck)
        return TableState(setup, game=game, dealt=1)

    par = _score_of_seat_zero(dealt(setup.with_seat(0, Seat("expert", player.name))))
    occasion = Occasion("daily" if counts else "practice", day.isoformat(), par)
    return dealt(replace(setup, occasion=occasion))


def streak(attempts: Sequence[DailyAttempt], today: date) -> int:
    """Days running with a finished deal. Today's need not have been played yet."""
    finished = {attempt.day for attempt in attempts if attempt.points is not None}
    day = today if today.isoformat() in finished else today - timedelta(1)
    days = 0
    while (day - timedelta(days)).isoformat() in finished:
        days += 1
    return days


def _score_of_seat_zero(state: TableState) -> int:
    assert state.game
    while state.game.turn is not None:
        play.play_for_bot(state, state.setup.seats[state.game.turn].level or "")
    return state.game.scores[0]

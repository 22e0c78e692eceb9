"""The table for a day's deal."""

import hashlib
from dataclasses import replace
from datetime import date

from gofish_tui.engine import Game

from ..progress.daily import daily_setup
from ..table import play
from ..table.state import TableState
from ..values.setup import Occasion, Seat, Setup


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


def _score_of_seat_zero(state: TableState) -> int:
    assert state.game
    while state.game.turn is not None:
        play.play_for_bot(state, state.setup.seats[state.game.turn].level or "")
    return state.game.scores[0]

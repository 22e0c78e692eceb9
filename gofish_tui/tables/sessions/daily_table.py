"""The table for a day's deal."""

import hashlib
from datetime import date

from gofish_tui.engine import Game

from ..progress.daily import daily_setup
from ..table import play
from ..table.state import TableState
from ..values.setup import Occasion, Seat


def daily_state(day: date, secret: str, player: Seat, *, counts: bool) -> TableState:
    """Deal a day's table and work out its par.

    A server's ``secret`` makes its decks unguessable.
    """
    state = _deal_day(day, secret, player)
    par = par_game(day, secret, player).scores[0]
    occasion = Occasion("daily" if counts else "practice", day.isoformat(), par)
    state.set_setup(state.setup._replace(occasion=occasion))
    return state


def par_game(day: date, secret: str, player: Seat) -> Game:
    """The day's deal, played to its end with the expert in the player's seat."""
    state = _deal_day(day, secret, player)
    state.set_setup(state.setup.with_seat(0, Seat("expert", player.name)))
    assert state.game
    while state.game.turn is not None:
        play.play_for_bot(state, state.setup.seats[state.game.turn].level or "")
    return state.game


def _deal_day(day: date, secret: str, player: Seat) -> TableState:
    # Shuffle by hashing, since ``random`` may shuffle differently in another version of Python.
    def hashed(purpose: str) -> int:
        return int.from_bytes(hashlib.sha256(f"{secret} {day} {purpose}".encode()).digest()[:7])

    setup = daily_setup(day).seated(0, player)._replace(seed=hashed("bots"))
    names = [seat.name for seat in setup.seats]
    deck = sorted(setup.rules.deck, key=hashed)
    game = Game(setup.rules, names, hashed("dealer") % len(names), deck)
    return TableState(setup, game=game, dealt=1)

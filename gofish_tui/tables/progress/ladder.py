"""The ladder: the cast, one at a time, from the gentlest to the expert."""

from dataclasses import replace

from gofish_tui.bots import BOT_NAMES, LEVELS
from gofish_tui.engine import GAMES

from ..values.setup import Occasion, Seat, Setup

RUNGS = tuple(Seat(level, name) for level in LEVELS for name in BOT_NAMES[level])


def rung_setup(rung: int, player: Seat) -> Setup:
    """Rung 0 is the first. Past the top, the last opponent is played again."""
    rung = min(rung, len(RUNGS) - 1)
    rules = list(GAMES.values())[rung % len(GAMES)]
    setup = Setup(rules, (player, RUNGS[rung]), occasion=Occasion("ladder", rung=rung))
    return setup.seated(0, player) if player.name else setup


def after(setup: Setup, *, climbed: bool) -> Setup:
    """What follows an occasion: the next rung or the same again, or else an ordinary game."""
    if setup.occasion and setup.occasion.kind == "ladder":
        return rung_setup(setup.occasion.rung + climbed, setup.seats[0])
    return replace(setup, seed=None, occasion=None)

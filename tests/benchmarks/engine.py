"""Whole games of random legal moves through the public API, beside OpenSpiel's C++ go_fish."""

import time
from random import Random
from statistics import median

import pyspiel

from gofish_tui import Game

from .common import heading, row, times, whole

GAMES, ROUNDS = 1000, 5
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


def _ours(rng):
    record = {"format": "gofish-record/1", "players": ["A", "B"], "dealer": 0, "moves": []}
    game = Game.from_record({**record, "deck": " ".join(rng.sample(DECK, len(DECK)))})
    while not game.over:
        game.play(rng.choice(game.view(game.turn).legal_moves))


async def measure(_):
    theirs, rng = pyspiel.load_game("go_fish"), Random(1)

    def open_spiel(rng):
        state = theirs.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))

    rates = {_ours: [], open_spiel: []}
    for _ in range(ROUNDS):
        for play, samples in rates.items():
            began = time.perf_counter()
            for _ in range(GAMES):
                play(rng)
            samples.append(GAMES / (time.perf_counter() - began))
    ours, floor = map(median, rates.values())
    heading("The engine", "Game", "OpenSpiel", "Ratio")
    row("Random games a second", whole(ours), whole(floor), times(ours / floor))

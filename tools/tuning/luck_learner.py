"""Fits what each kind of lucky event is worth, by least squares on the final scores."""

import numpy as np

from gofish_tui.bots.coach.luck import LuckTally
from gofish_tui.bots.levels import make_bot
from gofish_tui.bots.simulation import deal
from gofish_tui.cardplay.deal import play_out
from gofish_tui.dealing import randomness

from .practice import Fixtures

#: Every seat plays alike, so each can expect the table's mean score.
_LEVELS = {"medium": 1, "hard": 1}
#: Draws the worth of a kind that is seldom seen towards nothing.
_RIDGE = 3.0


def fit_luck(name: str, games: int, seed: int) -> dict[str, float]:
    rng = randomness(seed, "luck", name)
    fixtures = Fixtures(name, rng, _LEVELS)
    deals = []
    gains = []
    for _ in range(games):
        fixture = fixtures.pick()
        levels = fixture.opponents[:1] * (len(fixture.opponents) + 1)
        game = deal(fixture.rules, levels, rng.randrange(len(levels)), rng)
        play_out(game, [make_bot(level, rng.getrandbits(64)) for level in levels])
        deals.append(LuckTally(game).by_seat)
        gains += [score - sum(game.scores) / len(levels) for score in game.scores]
    kinds = sorted({kind for seats in deals for by_kind in seats for kind in by_kind})
    tables = (np.array([[by_kind[kind] for kind in kinds] for by_kind in seats]) for seats in deals)
    residuals = np.vstack([table - table.mean(axis=0) for table in tables])
    products = residuals.T @ residuals + _RIDGE * np.eye(len(kinds))
    worth = np.linalg.solve(products, residuals.T @ np.array(gains))
    return {kind: round(float(each), 2) + 0.0 for kind, each in zip(kinds, worth, strict=True)}

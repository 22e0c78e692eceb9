"""Fits what each kind of surprise is worth, by least squares on the final score."""

import numpy as np

from gofish_tui.bots.coach.luck import ASK_KINDS, DRAW_KINDS, Surprises
from gofish_tui.bots.levels import make_bot
from gofish_tui.bots.simulation import play_out
from gofish_tui.dealing import deal, randomness

from .practice import Fixtures

#: Every seat plays alike, so each can expect the table's mean score.
_LEVELS = {"medium": 1, "hard": 1}


def fit_luck(name: str, games: int, seed: int) -> dict[str, float]:
    rng = randomness(seed, "luck", name)
    fixtures = Fixtures(name, rng, _LEVELS)
    surprises = []
    gains = []
    for _ in range(games):
        fixture = fixtures.pick()
        levels = fixture.opponents[:1] * (len(fixture.opponents) + 1)
        game = deal(fixture.rules, levels, rng.randrange(len(levels)), rng)
        play_out(game, [make_bot(level, rng.getrandbits(64)) for level in levels])
        surprises.append(list(Surprises(game.view(0)).by_kind.values()))
        gains.append(game.scores[0] - sum(game.scores) / len(levels))
    worth = np.linalg.lstsq(np.array(surprises), np.array(gains))[0]
    kinds = ASK_KINDS + DRAW_KINDS
    return {kind: round(float(each), 2) + 0.0 for kind, each in zip(kinds, worth, strict=True)}

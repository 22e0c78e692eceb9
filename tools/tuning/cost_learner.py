"""Fits a cost network to two things at once.

What single exploring moves led to says which moves are costly. It misses small effects that come
late, so each kind of player's summed costs are also drawn towards what it really loses.
"""

from dataclasses import dataclass

import numpy as np

from gofish_tui.bots.coach.costs import NETWORK_UNITS_PER_POINT
from gofish_tui.bots.network import WEIGHT_SCALE, WEIGHTS_FOLDER, read_weights
from gofish_tui.dealing import randomness

from .check_costs import tolerance
from .descent import Adam, Array
from .exploring import Exploring
from .learner import SIGNS, feature_rows
from .pairings import Pairing
from .practice import Decision, Episode, tables_for
from .surprises import PointsCritic, faded_sums

_DECISIONS_PER_ROUND = 3000
#: The share of the games that only teach the critic.
_WARM_UP = 0.15
#: How much of each later decision's surprise is put down to a move. More is truer, but noisier.
_REACH = 0.5
_EPOCHS = 10
_BATCH = 512
_RATE = 4e-3
#: The fit starts from this share of the expert's weights, and is drawn back to them this hard.
_START = 0.1
_PULL = 0.3
#: The weight of the sums' errors, beside that of single moves'.
_SUMS = 0.06


@dataclass(frozen=True, slots=True)
class Samples:
    """Each has a row for every decision, in the order played."""

    #: The features of the expert's move, and of the move made.
    pairs: Array
    surprises: Array
    ends_game: Array
    #: Whether the move made was not the expert's.
    strayed: Array


class _Sum:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._pairs = feature_rows(pairing.moves).reshape(len(pairing.moves), 2, -1)

    def gradient(self, weights: Array) -> Array:
        """Of the squared error in the summed cost, as a share of what the check allows."""
        loss = self._pairing.loss
        deals = self._pairing.deals
        costs = _costs(weights, self._pairs)
        error = (np.maximum(costs, 0).sum() / deals - loss) / tolerance(loss) ** 2
        return _gradient(weights, self._pairs, (costs > 0) * np.float32(error / deals))


def gather(name: str, games: int, seed: int) -> Samples:
    exploring = Exploring(name, randomness(seed, "costs", name))
    critic = PointsCritic(max(size for _, size in tables_for(name)), np.random.default_rng(seed))
    rounds = []
    played = 0
    while played < games:
        episodes: list[Episode] = []
        decisions: list[Decision] = []
        while len(decisions) < _DECISIONS_PER_ROUND:
            episode = exploring.play()
            if episode.decisions:
                episodes.append(episode)
                decisions += episode.decisions
        surprises = critic.surprises(episodes, pace=min(1.0, 1.5 * (1 - played / games) + 0.02))
        played += len(episodes)
        pairs = feature_rows([each.position for each in decisions]).reshape(len(decisions), 2, -1)
        ends_game = [each is e.decisions[-1] for e in episodes for each in e.decisions]
        rounds.append((pairs, surprises, ends_game, [each.choice > 0 for each in decisions]))
    return Samples(*map(np.concatenate, zip(*rounds, strict=True)))


def fit_weights(name: str, samples: Samples, pairings: list[Pairing], seed: int) -> Array:
    rng = np.random.default_rng(seed)
    start = (
        np.array(read_weights(WEIGHTS_FOLDER / f"{name}.txt"), np.float32) * _START / WEIGHT_SCALE
    )
    network = Adam(start)
    game = np.cumsum(samples.ends_game) - samples.ends_game
    (rows,) = np.nonzero(samples.strayed & (game >= _WARM_UP * game[-1]))
    batches = max(1, len(rows) // _BATCH)
    sums = [_Sum(pairing) for pairing in pairings if pairing.moves]
    for epoch in range(_EPOCHS):
        targets = _targets(network.weights, samples)
        for step, batch in enumerate(np.array_split(rng.permutation(rows), batches)):
            rate = _RATE * (1 - (epoch + step / batches) / _EPOCHS)
            pairs = samples.pairs[batch]
            errors = _costs(network.weights, pairs) - targets[batch]
            gradient = _gradient(network.weights, pairs, errors / len(batch))
            if sums:
                gradient += _SUMS * sums[step % len(sums)].gradient(network.weights)
            network.descend(gradient, rate)
            network.weights -= rate * _PULL * (network.weights - start)
    return network.weights


def _costs(weights: Array, pairs: Array) -> Array:
    scores = np.maximum(pairs @ weights, 0) @ SIGNS
    return np.asarray((scores[:, 0] - scores[:, 1]) / NETWORK_UNITS_PER_POINT)


def _targets(weights: Array, samples: Samples) -> Array:
    """What each move lost, by its own surprise and the part of later ones that is unexplained."""
    costs = np.zeros_like(samples.surprises)
    costs[samples.strayed] = _costs(weights, samples.pairs[samples.strayed])
    reach = np.where(samples.ends_game, 0, _REACH).astype(np.float32)
    return np.asarray(costs - faded_sums(samples.surprises + costs, reach))


def _gradient(weights: Array, pairs: Array, slopes: Array) -> Array:
    """Of the sum of the pairs' costs, each multiplied by its slope."""
    rows = pairs.reshape(2 * len(pairs), -1)
    by_row = np.stack([slopes, -slopes], 1).reshape(-1, 1)
    return np.asarray(rows.T @ ((rows @ weights > 0) * by_row) * SIGNS)

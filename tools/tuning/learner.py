"""Improves the weights by proximal policy optimisation."""

from collections.abc import Callable, Container

import numpy as np

from gofish_tui.bots.features import FEATURES, PositionFeatures
from gofish_tui.bots.network import HIDDEN_UNITS, WEIGHT_SCALE, Network
from gofish_tui.dealing import randomness

from .critic import Critic
from .descent import Adam, Array
from .practice import Decision, Episode, Practice, tables_for

_DECISIONS_PER_ROUND = 3000
_EPOCHS = 3
_STEPS_PER_EPOCH = 4
_RATE = 4e-3
#: Weights that are already good take smaller steps.
_RESUMED_PACE = 0.4
_ONE_FEATURE_PACE = 2.0
_CLIP = 0.2
#: The reward for keeping options open, which fades with the pace.
_CURIOSITY = 0.02
SIGNS = np.repeat(np.array([1, -1], np.float32), HIDDEN_UNITS // 2)


def tune(
    name: str,
    games: int,
    seed: int,
    report: Callable[[int, list[Episode]], None],
    *,
    greed: float = 0,
    favoured: Container[str] = (),
    start: list[list[int]] | None = None,
    only: str | None = None,
) -> list[list[int]]:
    """Weights for the named network. ``report`` gets the games played, and the latest of them.

    The learner begins from ``start``, or at random. ``greed`` adds to the weight of a hit's chance.
    With ``only``, the weights of every other feature stay as they are.
    """
    rng = np.random.default_rng(seed)
    practice = Practice(name, randomness(seed, "tuning", name), favoured)
    critic = Critic(max(players for _, players in tables_for(name)), rng)
    if start:
        policy = Adam(np.array(start) / WEIGHT_SCALE)
    else:
        policy = Adam(rng.normal(0, 0.08, (len(FEATURES), HIDDEN_UNITS)))
    policy.weights[FEATURES.index("chance"), 0] += greed
    free = np.array([[only in (None, feature)] for feature in FEATURES])
    played = 0
    while played < games:
        network = Network(rounded(policy.weights))
        episodes: list[Episode] = []
        decisions: list[Decision] = []
        while len(decisions) < _DECISIONS_PER_ROUND:
            episode = practice.play(network)
            if episode.decisions:
                episodes.append(episode)
                decisions += episode.decisions
        pace = min(1.0, 1.5 * (1 - played / games) + 0.02)
        advantages = critic.judge(episodes, pace)
        if start:
            pace *= _ONE_FEATURE_PACE if only else _RESUMED_PACE
        advantages = (advantages - advantages.mean()) / advantages.std()
        _improve(policy, free, decisions, advantages, pace, rng)
        played += len(episodes)
        report(played, episodes)
    return rounded(policy.weights)


def rounded(weights: Array) -> list[list[int]]:
    rows: list[list[int]] = np.rint(weights * WEIGHT_SCALE).astype(int).tolist()
    return rows


def _improve(
    policy: Adam,
    free: Array,
    decisions: list[Decision],
    advantages: Array,
    pace: float,
    rng: np.random.Generator,
) -> None:
    batches = [
        _Batch([decisions[row] for row in rows], advantages[rows])
        for rows in np.array_split(rng.permutation(len(decisions)), _STEPS_PER_EPOCH)
    ]
    for batch in batches * _EPOCHS:
        policy.descend(free * batch.gradient(policy.weights, _CURIOSITY * pace), _RATE * pace)


class _Batch:
    """Some decisions, with one row of features for each move that was open in them."""

    def __init__(self, decisions: list[Decision], advantages: Array) -> None:
        self._rows = feature_rows([decision.position for decision in decisions])
        sizes = [len(decision.position.moves) for decision in decisions]
        self._starts = np.cumsum(sizes) - sizes
        self._owner = np.repeat(np.arange(len(decisions)), sizes)
        self._chosen = self._starts + np.array([decision.choice for decision in decisions])
        self._played_at = np.array([decision.probability for decision in decisions])
        self._advantages = advantages

    def gradient(self, weights: Array, curiosity: float) -> Array:
        starts = self._starts
        owner = self._owner
        units = np.maximum(self._rows @ weights, 0)
        scores = units @ SIGNS
        scores -= np.maximum.reduceat(scores, starts)[owner]
        logs = scores - np.log(np.add.reduceat(np.exp(scores), starts))[owner]
        probabilities = np.exp(logs)
        ratios = probabilities[self._chosen] / self._played_at
        moved_enough = np.sign(self._advantages) * (ratios - 1) > _CLIP
        push = np.where(moved_enough, 0, ratios * self._advantages)
        entropy = -np.add.reduceat(probabilities * logs, starts)
        slope = probabilities * (push[owner] + curiosity * (logs + entropy[owner]))
        slope[self._chosen] -= push
        by_unit = (units > 0) * slope.astype(np.float32)[:, None]
        return np.asarray(self._rows.T @ by_unit * SIGNS / len(starts))


def feature_rows(positions: list[PositionFeatures]) -> Array:
    sizes = [len(position.moves) for position in positions]
    rank_counts = [len(position.rank_features) for position in positions]
    tables = np.array([position.table for position in positions], np.float32)
    ranks = np.array(
        [rank for position in positions for rank in position.rank_features], np.float32
    )
    moves = np.array([move for position in positions for move in position.moves], np.float32)
    rank_rows = np.array([row for position in positions for row in position.rank_of_move])
    rank_rows += np.repeat(np.cumsum(rank_counts) - rank_counts, sizes)
    return np.hstack([np.repeat(tables, sizes, 0), ranks[rank_rows], moves])

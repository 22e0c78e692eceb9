"""What each exploring move led to, beside what the expert could have expected in its place.

A critic that sees every hand predicts the points that the expert would go on to make from each
rank. A move's surprise is how far that prediction, with the points made, moves by the next
decision. Most of the luck of the deal is in both predictions, and cancels.
"""

import numpy as np

from gofish_tui.engine import RANKS

from .critic import critic_inputs, padded
from .descent import Array, Regression
from .practice import Episode

#: How much of the surprises that follow the critic learns from, for each further expert move.
_REACH = 0.9
_RATE = 2e-3


class PointsCritic:
    def __init__(self, seats: int, rng: np.random.Generator) -> None:
        self._seats = seats
        self._rng = rng
        self._network: Regression | None = None

    def surprises(self, episodes: list[Episode], pace: float) -> Array:
        """For each decision in order, in points. Also learns from these episodes."""
        decisions = [decision for episode in episodes for decision in episode.decisions]
        last = np.cumsum([len(episode.decisions) for episode in episodes]) - 1
        table, ranks, live = critic_inputs(episodes, self._seats)
        inputs = np.hstack([ranks[live], table[np.nonzero(live)[0]]])
        if self._network is None:
            self._network = Regression([inputs.shape[1], 96, 48], self._rng)
        values = np.zeros(live.shape, np.float32)
        values[live] = self._network.predict(inputs)
        following = np.roll(values, -1, 0)
        following[last] = 0
        gains = padded([decision.gains for decision in decisions], len(RANKS))
        surprises = gains + following - values

        # What follows a student's move says nothing about how the expert would have fared.
        by_expert = np.array([not decision.choice for decision in decisions])
        reach = _REACH * np.roll(by_expert, -1).astype(np.float32)
        reach[last] = 0
        targets = (values + faded_sums(surprises, reach[:, None]))[live]
        rows = by_expert[np.nonzero(live)[0]]
        self._network.fit(inputs[rows], targets[rows], _RATE * pace, steps=48)
        return np.asarray(surprises.sum(1))


def faded_sums(terms: Array, reach: Array) -> Array:
    """Each term, plus its ``reach`` times the same sum for the next term."""
    sums = terms.copy()
    reach = reach.copy()
    span = 1
    while reach.any():  # each pass doubles the number of terms that a sum covers
        sums[:-span] += reach[:-span] * sums[span:]
        reach[:-span] *= reach[span:]
        reach[-span:] = 0
        span *= 2
    return sums

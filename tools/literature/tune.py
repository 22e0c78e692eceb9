"""``python -m tools.literature.tune``: improve the expert's weights by natural policy gradient.

A team of experts picks its asks at random, favouring those that score higher. After each round the
weights move towards the features of the asks that were followed by gains.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gofish_tui.literature.bots import make_player
from gofish_tui.literature.bots.expert import WEIGHTS, Expert, describe_options
from gofish_tui.literature.bots.features import Features
from gofish_tui.literature.deduction import Knowledge
from gofish_tui.literature.engine import SETS, Ask, Asked, Claimed, Game, set_of, team_of

from .deals import Maker, play, win_rate

Array: TypeAlias = NDArray[np.float64]

_RIVALS = ("counter", "hard", "expert")
#: An ask that scores this much less than another is picked about a third as often.
_TEMPERATURE = 0.04
_STEP = 0.3
#: How much of a gain in another set is credited to the ask one move earlier.
_DECAY = 0.9
_RIDGE = 1e-4


class _Learner(Expert):
    """Notes, for each place in the history, how its ask differed from its average one."""

    def __init__(self, weights: Array, notes: dict[int, Array], seed: int) -> None:
        super().__init__(seed)
        self._weights = weights
        self._notes = notes

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        options = describe_options(knowledge, asks)
        features = np.array(list(options.values()))
        scores = features @ self._weights
        odds = np.exp((scores - scores.max()) / _TEMPERATURE)
        (ask,) = self._dice.choices(list(options), odds.tolist())
        self._notes[len(knowledge.view.history)] = options[ask] - odds @ features / odds.sum()
        return ask


def _shares(game: Game) -> Array:
    """After each event, the even team's share of each set: all or none of one that is claimed."""
    share = dict.fromkeys(SETS, 0.0)
    for seat in team_of(0):
        for card in game.view(seat).dealt:
            share[set_of(card)] += 1 / 6
    rows = []
    for event in game.view(None).history:
        if isinstance(event, Asked) and event.hit:
            share[set_of(event.card)] += 1 / 6 if event.seat in team_of(0) else -1 / 6
        elif isinstance(event, Claimed):
            share[event.card_set] = float(0 in event.won_by)
        rows.append(list(share.values()))
    return np.array(rows)


def _gain(game: Game, shares: Array, index: int) -> float:
    """An ask is credited with all that became of its own set, and the near future of the rest."""
    ask = game.view(None).history[index]
    assert isinstance(ask, Asked)
    changes = np.diff(shares[index - 1 :], axis=0)
    gains = _DECAY ** np.arange(len(changes)) @ changes
    own_set = SETS.index(set_of(ask.card))
    gains[own_set] = changes[:, own_set].sum()
    return float(gains.sum())


def improve(weights: Array, deals: int, seed: str) -> tuple[Array, int]:
    """Returns the new weights, and how many of the deals the old ones won."""
    differences: list[Array] = []
    gains = []
    wins = 0
    for number, rivals in zip(range(deals), cycle(_RIVALS)):
        notes: dict[int, Array] = {}
        seats: list[Maker] = [partial(_Learner, weights, notes), partial(make_player, rivals)] * 3
        game = play(seats, f"{seed} {number}").game
        wins += 0 in game.winners
        shares = _shares(game)
        differences += notes.values()
        gains += [_gain(game, shares, index) for index in notes]
    rows = np.array(differences)
    fisher = rows.T @ rows / len(rows) + _RIDGE * np.eye(len(weights))
    gradient = rows.T @ (np.array(gains) - np.mean(gains)) / len(rows)
    return weights + _STEP * np.linalg.solve(fisher, gradient), wins


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.literature.tune", description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--deals", type=int, default=4000, help="in each round")
    parser.add_argument("--afresh", action="store_true", help="start from the likeliest ask")
    parser.add_argument("--seed", default="tuning")
    options = parser.parse_args(arguments)
    if min(options.rounds, options.deals) < 1:
        parser.error("--rounds and --deals must be at least 1")
    likeliest = [float(name == "chance") for name in Features._fields]
    weights = np.array(likeliest if options.afresh else WEIGHTS)
    for number in range(1, options.rounds + 1):
        weights, wins = improve(weights, options.deals, f"{options.seed} {number}")
        print(f"Round {number} won {win_rate(wins, options.deals)}", flush=True)
    print(f"WEIGHTS = {Features(*weights.round(2).tolist())}")


if __name__ == "__main__":
    main()

"""``python -m tools.literature.tune``: improve the expert's weights by natural policy gradient.

A team of experts picks its asks at random, favouring those that score higher. After each round the
weights move towards the features of the asks that were followed by gains.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gofish_tui.literature.bots import make_player
from gofish_tui.literature.bots.expert import WEIGHTS, Expert, features_of_likely_asks
from gofish_tui.literature.bots.features import Features
from gofish_tui.literature.deduction import Knowledge
from gofish_tui.literature.engine import (
    SEATS,
    SETS,
    Ask,
    Asked,
    Card,
    CardSet,
    Claimed,
    Game,
    Passed,
    cards_of,
    set_of,
    team_of,
)

from .deals import Maker, play, win_rate

Array: TypeAlias = NDArray[np.float64]

_EVEN = team_of(0)
_RIVALS = ("counter", "hard", "expert")
#: An ask that scores this much less than another is picked about a third as often.
_TEMPERATURE = 0.04
_STEP = 0.3
#: How much of a gain in another set is credited to the ask one move earlier.
_DECAY = 0.9
_RIDGE = 1e-4


class _SetState(NamedTuple):
    """From the even team's side. A card is shown once it has been handed over."""

    held: int
    shown: int
    rivals_shown: int
    on_turn: bool
    mover_holds_one: bool


class _Learner(Expert):
    """Notes, for each place in the history, how its ask differed from its average one."""

    def __init__(self, weights: Array, notes: dict[int, Array], seed: int) -> None:
        super().__init__(seed)
        self._weights = weights
        self._notes = notes

    def _pick_ask(self, knowledge: Knowledge, asks: Sequence[Ask]) -> Ask:
        options = features_of_likely_asks(knowledge, asks)
        features = np.array(list(options.values()))
        scores = features @ self._weights
        odds = np.exp((scores - scores.max()) / _TEMPERATURE)
        (ask,) = self._rng.choices(list(options), odds.tolist())
        self._notes[len(knowledge.view.history)] = options[ask] - odds @ features / odds.sum()
        return ask


class _Critic:
    """Learns how often the even team wins a set from each kind of position.

    Counting cards alone would mislead: a card that has been shown is soon taken back.
    """

    def __init__(self) -> None:
        self._won = defaultdict[_SetState, float](float)
        self._visits = Counter[_SetState]()

    def judge(self, game: Game) -> Array:
        """The even team's chance of each set after each event. It then learns from the deal."""
        states = list(_states(game))
        chances = np.array([[self._chance(state) for state in row] for row in states])
        for row in states:
            for state, outcome in zip(row, chances[-1].tolist(), strict=True):
                if isinstance(state, _SetState):
                    self._won[state] += outcome
                    self._visits[state] += 1
        return chances

    def _chance(self, state: _SetState | bool) -> float:
        if isinstance(state, bool):
            return float(state)
        return (self._won[state] + state.held / 6) / (self._visits[state] + 1)


def _states(game: Game) -> Iterator[list[_SetState | bool]]:
    """After each event, each set's state, or once it is claimed, whether the even team won it."""
    holders = {card: seat for seat in SEATS for card in game.view(seat).dealt_cards}
    shown: set[Card] = set()
    won: dict[CardSet, bool] = {}
    turn = (game.dealer + 1) % len(SEATS)

    def state(cards: Sequence[Card]) -> _SetState:
        return _SetState(
            held=sum(holders[card] in _EVEN for card in cards),
            shown=sum(holders[card] in _EVEN for card in shown.intersection(cards)),
            rivals_shown=sum(holders[card] not in _EVEN for card in shown.intersection(cards)),
            on_turn=turn in _EVEN,
            mover_holds_one=turn in map(holders.get, cards),
        )

    for event in game.view(None).history:
        match event:
            case Asked(hit=True):
                holders[event.card] = event.seat
                shown.add(event.card)
            case Asked() | Passed():
                turn = event.target
            case Claimed():
                won[event.card_set] = event.won_by == _EVEN
        yield [won[each] if each in won else state(cards_of(each)) for each in SETS]


def _gain(game: Game, chances: Array, index: int) -> float:
    """An ask is credited with all that became of its own set, and the near future of the rest."""
    ask = game.view(None).history[index]
    assert isinstance(ask, Asked)
    changes = np.diff(chances[index - 1 :], axis=0)
    gains = _DECAY ** np.arange(len(changes)) @ changes
    own_set = SETS.index(set_of(ask.card))
    gains[own_set] = changes[:, own_set].sum()
    return float(gains.sum())


def _improve(weights: Array, critic: _Critic, deals: int, seed: str) -> tuple[Array, int]:
    """Returns the new weights, and how many of the deals the old ones won."""
    differences: list[Array] = []
    gains = []
    wins = 0
    for number, rivals in zip(range(deals), cycle(_RIVALS)):
        notes: dict[int, Array] = {}
        seats: list[Maker] = [partial(_Learner, weights, notes), partial(make_player, rivals)] * 3
        game = play(seats, f"{seed} {number}").game
        wins += 0 in game.winners
        chances = critic.judge(game)
        differences += notes.values()
        gains += [_gain(game, chances, index) for index in notes]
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
    critic = _Critic()
    for number in range(1, options.rounds + 1):
        weights, wins = _improve(
            weights, critic, deals=options.deals, seed=f"{options.seed} {number}"
        )
        print(f"Round {number} won {win_rate(wins, options.deals)}", flush=True)
    print(f"WEIGHTS = {Features(*weights.round(2).tolist())}")


if __name__ == "__main__":
    main()

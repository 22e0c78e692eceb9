"""``python -m gofish_tui.bots.tuning.fit_anchors``: the ratings in ``anchors.py``, from play."""

import argparse
from collections.abc import Mapping
from itertools import combinations
from math import hypot, log, sqrt

from openskill.models import PlackettLuce

from ..anchors import SIGMA
from ..levels import LEVELS
from ..results import VARIANTS, measure

_MODEL = PlackettLuce()
#: The gap in mu at which the model's update expects odds of e to one.
_SCALE = sqrt(2) * hypot(_MODEL.beta, SIGMA)


def fit(win_rates: Mapping[tuple[str, str], float]) -> dict[str, float]:
    """Each level's mu, given how often the first of each pair of levels beats the second.

    Where every pair has met, least squares on the log odds gives each level its mean log odds.
    """
    strength = dict.fromkeys(LEVELS, 0.0)
    for (level, rival), rate in win_rates.items():
        share = log(rate / (1 - rate)) / len(LEVELS)
        strength[level] += share
        strength[rival] -= share
    return {level: _MODEL.mu + _SCALE * (strength[level] - strength["medium"]) for level in LEVELS}


def expected_win_rate(mu: float, rival_mu: float) -> float:
    """The win rate at which the model's updates leave a rating where it is."""
    teams = [[_MODEL.rating(mu, SIGMA)], [_MODEL.rating(rival_mu, SIGMA)]]
    gain = _MODEL.rate(teams, ranks=[1, 2])[0][0].mu - mu
    loss = mu - _MODEL.rate(teams, ranks=[2, 1])[0][0].mu
    return loss / (gain + loss)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m gofish_tui.bots.tuning.fit_anchors",
        description="Print each level's rating in each game, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=3000, help="deals for each pair of levels")
    parser.add_argument("--seed", type=int, default=25)
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    print("| Game |", *(f"{level} |" for level in LEVELS), "Worst error |")
    print("|---" * (2 + len(LEVELS)) + "|")
    for title, rules in VARIANTS.items():
        rates = {}
        for pair in combinations(LEVELS, 2):
            wins = measure(rules, list(pair), options.games, options.seed).wins
            rates[pair] = (wins + 0.5) / (options.games + 1)  # a clean sweep has no log odds
        mu = fit(rates)
        error = max(abs(expected_win_rate(mu[a], mu[b]) - rate) for (a, b), rate in rates.items())
        cells = [title, *(f"{mu[level]:.1f}" for level in LEVELS), f"{100 * error:.1f} points"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

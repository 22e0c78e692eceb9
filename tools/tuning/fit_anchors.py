"""``python -m tools.tuning.fit_anchors``: the ratings in ``anchors.py``, from play."""

import argparse
from collections.abc import Mapping
from itertools import combinations
from math import hypot, log, sqrt

from openskill.models import PlackettLuce

from gofish_tui.bots.anchors import RATING_DEVIATION, RATING_MEANS
from gofish_tui.bots.levels import LEVELS
from gofish_tui.engine import CLASSIC, GAMES, HOUSE_RULES, Rules
from tools.results import measure

_MODEL = PlackettLuce()
#: The gap in mu at which the model's update expects odds of e to one.
_SCALE = sqrt(2) * hypot(_MODEL.beta, RATING_DEVIATION)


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
    teams = [[_MODEL.rating(mu, RATING_DEVIATION)], [_MODEL.rating(rival_mu, RATING_DEVIATION)]]
    gain = _MODEL.rate(teams, ranks=[1, 2])[0][0].mu - mu
    loss = mu - _MODEL.rate(teams, ranks=[2, 1])[0][0].mu
    return loss / (gain + loss)


def win_rates(rules: Rules, games: int, seed: int) -> dict[tuple[str, str], float]:
    # Half a win is added, since a clean sweep has no log odds.
    return {
        pair: (measure(rules, list(pair), games, seed).wins + 0.5) / (games + 1)
        for pair in combinations(LEVELS, 2)
    }


def _worst_error(mu: Mapping[str, float], rates: Mapping[tuple[str, str], float]) -> str:
    error = max(abs(expected_win_rate(mu[a], mu[b]) - rate) for (a, b), rate in rates.items())
    return f"{100 * error:.1f} points"


def _print_ratings(games: int, seed: int) -> None:
    print("| Game |", *(f"{level} |" for level in LEVELS), "Worst error |")
    print("|---" * (2 + len(LEVELS)) + "|")
    for rules in GAMES.values():
        rates = win_rates(rules, games, seed)
        mu = fit(rates)
        cells = [rules.title, *(f"{mu[level]:.1f}" for level in LEVELS), _worst_error(mu, rates)]
        print(f"| {' | '.join(cells)} |", flush=True)


def _print_house_rules(keys: list[str], games: int, seed: int) -> None:
    print("| House rule | Worst error |\n|---|---|")
    for key in keys:
        for value in HOUSE_RULES[key][1:]:
            rates = win_rates(Rules.from_options({key: value}), games, seed)
            print(
                f"| {key} {value} | {_worst_error(RATING_MEANS[CLASSIC.game], rates)} |", flush=True
            )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.tuning.fit_anchors",
        description="Print each level's rating in each game, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=3000, help="deals for each pair of levels")
    parser.add_argument("--seed", type=int, default=25)
    parser.add_argument(
        "--house-rules",
        nargs="+",
        choices=HOUSE_RULES,
        help="print instead how far Classic's ratings are off under each of these",
    )
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    if options.house_rules:
        _print_house_rules(options.house_rules, options.games, options.seed)
    else:
        _print_ratings(options.games, options.seed)


if __name__ == "__main__":
    main()

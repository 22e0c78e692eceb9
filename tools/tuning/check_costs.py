"""``python -m tools.tuning.check_costs``: whether the review's costs are true.

Over many deals against the same opponents, a player's summed costs must equal the points by which
it trails the expert in the same seat. The expert's own moves cost nothing.
"""

import argparse
import json
from bisect import bisect_left
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import fmean, pvariance

from gofish_tui.bots.coach import GOOD_GRADES, JudgedMoves, judge_moves
from gofish_tui.bots.levels import LEVELS
from gofish_tui.bots.simulation import YARDSTICKS, deal, make_player
from gofish_tui.cardplay.deal import play_out
from gofish_tui.dealing import randomness
from gofish_tui.engine import GAMES, Game, Rules
from gofish_tui.parallel import cores, map_in_parallel

_PLAYERS = ("easy", "medium", "hard", *YARDSTICKS)
#: A summed cost is true enough within this share of the real loss, or this many points.
_SHARE_OFF = 1 / 3
_POINTS_OFF = 0.2
_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Trial:
    """One player's deals from seat 0."""

    scores: list[int]
    plays: list[JudgedMoves]


def players_for(count: int) -> list[str]:
    return [player for player in _PLAYERS if player != "bsd" or count == 2]


def tolerance(loss: float) -> float:
    return max(_POINTS_OFF, _SHARE_OFF * loss)


def play_deal(rules: Rules, levels: list[str], seed: int, number: int) -> Game:
    """Deals of one number have the same cards, whoever plays them."""
    rng = randomness(seed, "check costs", number)
    game = deal(rules, levels, number % len(levels), rng)
    play_out(game, [make_player(level, rng.getrandbits(64)) for level in levels])
    return game


def run_trial(
    rules: Rules, rivals: list[str], games: int, reviews: int, seed: int, player: str
) -> Trial:
    scores = []
    plays = []
    for number in range(games):
        game = play_deal(rules, [player, *rivals], seed, number)
        scores.append(game.scores[0])
        if number < reviews:
            plays.append(judge_moves(game.view(0)))
    return Trial(scores, plays)


def share_above(upper: Trial, lower: Trial) -> float:
    """Of every pair of one game from each, the share in which accuracy puts the first higher."""
    below = sorted(play.accuracy for play in lower.plays)
    return fmean(bisect_left(below, play.accuracy) / len(below) for play in upper.plays)


def _row(player: str, trial: Trial, expert: Trial) -> list[str]:
    losses = [theirs - own for theirs, own in zip(expert.scores, trial.scores, strict=True)]
    loss = fmean(losses)
    reach = _Z_95 * sqrt(pvariance(losses) / len(losses))
    cost = fmean(play.cost for play in trial.plays) - fmean(play.cost for play in expert.plays)
    return [
        player,
        f"{loss:.2f} ± {reach:.2f}",
        f"{cost:.2f}",
        "yes" if abs(cost - loss) <= tolerance(loss) else "no",
        f"{fmean(play.accuracy for play in trial.plays):.0f}",
        f"{fmean(play.grade in GOOD_GRADES for play in trial.plays):.1%}",
    ]


def _read_rules(text: str) -> Rules:
    return Rules.from_options(json.loads(text))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.tuning.check_costs",
        description="Print summed costs beside real losses, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=4000, help="deals for each real loss")
    parser.add_argument("--reviews", type=int, default=1000, help="how many of them to review")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--against", choices=LEVELS, default="medium", help="every other seat")
    parser.add_argument(
        "--rules",
        nargs="+",
        type=_read_rules,
        default=list(GAMES.values()),
        metavar="JSON",
        help="as in a record (default: the three games)",
    )
    parser.add_argument("--players", nargs="+", type=int, choices=(2, 3, 4, 5), default=[2, 4])
    options = parser.parse_args(arguments)
    if min(options.games, options.reviews) < 1:
        parser.error("--games and --reviews must be at least 1")
    print("| Game | Player | Real loss | Summed cost | True | Accuracy | Praised |")
    print("|---" * 7 + "|")
    orders = []
    for rules in options.rules:
        for count in (count for count in options.players if count <= rules.max_players):
            players = players_for(count)
            rivals = [options.against] * (count - 1)
            run = partial(run_trial, rules, rivals, options.games, options.reviews, options.seed)
            everyone = ["expert", *players]
            trials = dict(zip(everyone, map_in_parallel(run, everyone, cores()), strict=True))
            house_rules = (f"{key} {value}" for key, value in rules.house_rules.items())
            title = ", ".join([f"{rules.title} for {count}", *house_rules])
            for player in players:
                cells = [title, *_row(player, trials[player], trials["expert"])]
                print(f"| {' | '.join(cells)} |", flush=True)
            orders.append(
                f"| {title} | {share_above(trials['hard'], trials['easy']):.1%}"
                f" | {share_above(trials['expert'], trials['hard']):.1%} |"
            )
    print("\n| Game | hard above easy | expert above hard |\n|---|---|---|", *orders, sep="\n")


if __name__ == "__main__":
    main()

"""``python -m gofish_tui.bots.tuning.check_habits``: how plain each habit is, and what it costs.

A character plays a table of plain bots of its own level, where without its habit it would win an
equal share.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from gofish_tui.dealing import deal, randomness
from gofish_tui.engine import GAMES, Ask, Rules, View

from ..coach.reviews import own_moves
from ..habits import HABITS, Habit, make_character
from ..levels import BOT_NAMES, make_bot
from ..parallel import cores, in_parallel
from ..simple import asks_among
from ..simulation import play_out

_LEVEL_OF = {name: level for level, names in BOT_NAMES.items() for name in names}
#: Each deal has several asks, so a few deals are enough to see how often a habit shows.
_DEALS_WATCHED = 100


@dataclass(slots=True)
class Measure:
    #: The win rate beyond an equal share.
    shift: float = 0.0
    #: Whether each ask that could show the habit did: the character's, and a plain bot's.
    own: list[bool] = field(default_factory=list)
    plain: list[bool] = field(default_factory=list)


def measure_habit(name: str, rules: Rules, players: int, games: int, seed: int) -> Measure:
    level, found = _LEVEL_OF[name], Measure()
    for number in range(games):
        rng = randomness(seed, "check habits", name, number)
        game = deal(rules, [name, *[level] * (players - 1)], number % players, rng)
        rivals = [make_bot(level, rng.getrandbits(64)) for _ in range(1, players)]
        play_out(game, [make_character(name, level, rng.getrandbits(64)), *rivals])
        found.shift += ((0 in game.winners) / len(game.winners) - 1 / players) / games
        if number < _DEALS_WATCHED:
            found.own += _asks_that_fit(HABITS[name], game.view(0))
            found.plain += _asks_that_fit(HABITS[name], game.view(1))
    return found


def _asks_that_fit(habit: Habit, view: View) -> Iterator[bool]:
    """For each guess at a new rank in which the habit prefers some legal asks to others."""
    for _, faced, move in own_moves(view):
        if isinstance(move, Ask):
            choices = habit.choices(faced, move, asks_among(faced.legal_moves))
            liked = habit.favourites(faced, choices)
            if len(liked) < len(choices):
                yield move in liked


def _share(fits: list[bool]) -> str:
    return f"{fmean(fits):.0%}" if fits else "-"


def _row(games: int, seed: int, name: str) -> str:
    # A table of two leaves no choice of player.
    sizes = (3 if HABITS[name].picks_player else 2, 4)
    cells = [name]
    for rules in GAMES.values():
        small, large = (measure_habit(name, rules, size, games, seed) for size in sizes)
        cells.append(f"{100 * small.shift:+.1f}, {100 * large.shift:+.1f}")
        cells.append(f"{_share(small.own)} ({_share(small.plain)})")
    return f"| {' | '.join(cells)} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m gofish_tui.bots.tuning.check_habits",
        description="Print each habit's effect in points of win rate, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=3000, help="deals of each game at each size")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--names", nargs="+", choices=HABITS, default=list(HABITS), metavar="NAME")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    print("| Character |", *(f"{rules.title} | Shown |" for rules in GAMES.values()))
    print("|---" * (1 + 2 * len(GAMES)) + "|")
    for row in in_parallel(partial(_row, options.games, options.seed), options.names, cores()):
        print(row, flush=True)


if __name__ == "__main__":
    main()

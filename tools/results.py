"""``python -m tools.results``: the levels against each other and the yardsticks."""

import argparse
from itertools import pairwise
from math import ceil

from gofish_tui.bots.levels import LEVELS
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, Rules
from gofish_tui.games.simulation import Entrant, simulate

#: The games measured, by title.
VARIANTS = {
    "Classic": CLASSIC,
    "Classic with pairs": Rules.from_options({"book_size": 2}),
    "Classic with the short deck": Rules.from_options({"ranks": 9}),
    "Deluxe": DELUXE,
    "Split": SPLIT,
}
#: The bot measured, and the bot in every other seat.
_MATCHES = (*((upper, lower) for lower, upper in pairwise(LEVELS)), ("expert", "steady"))
_MORE_IN_CLASSIC = (("expert", "easy"), ("expert", "greedy"), ("expert", "bsd"))
#: Levels lie further apart at larger tables, so those play only one game in this many.
_CROWD_SHARE = 5


def measure(
    rules: Rules, seats: list[str], games: int, seed: int, workers: int | None = None
) -> Entrant:
    """How the first of ``seats`` fares."""
    names = [f"{level} {number}" for number, level in enumerate(seats)]
    return simulate(rules, seats, games, seed, names=names, workers=workers).entrants[0]


def _cell(entrant: Entrant) -> str:
    low, high = entrant.interval
    return f"{entrant.win_rate:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def _print_table(rules: Rules, games: int, seed: int, workers: int | None) -> None:
    sizes = range(2, rules.max_players + 1)
    print("| Bot | Against |", *(f"{size} players |" for size in sizes))
    print("|---" * (2 + len(sizes)) + "|")
    for level, rival in _MATCHES + _MORE_IN_CLASSIC if rules == CLASSIC else _MATCHES:
        cells = [level, rival]
        for size in sizes:
            if rival == "bsd" and size > 2:
                cells.append("")
            else:
                deals = games if size == 2 else ceil(games / _CROWD_SHARE)
                seats = [level] + [rival] * (size - 1)
                cells.append(_cell(measure(rules, seats, games=deals, seed=seed, workers=workers)))
        print(f"| {' | '.join(cells)} |", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.results",
        description="Print win rates with 95% intervals, as Markdown tables.",
    )
    parser.add_argument("--games", type=int, default=10_000, help="deals for a table of two")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int, help="processes to use (default: every core)")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    for title, rules in VARIANTS.items():
        print(f"\n### {title}\n")
        _print_table(rules, options.games, options.seed, options.workers)


if __name__ == "__main__":
    main()

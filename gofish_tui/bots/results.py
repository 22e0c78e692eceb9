"""``python -m gofish_tui.bots.results``: the levels against each other and the yardsticks."""

import argparse

from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, Rules

from .simulation import Entrant, simulate

_TABLE_SIZES = (2, 4)
_LADDER = (("medium", "easy"), ("hard", "medium"), ("expert", "hard"))
_AGAINST_THE_REST = (("expert", "easy"), ("expert", "greedy"), ("expert", "bsd"))
#: The game, the bot measured, and the bot in every other seat.
MATCHES = (
    *((CLASSIC, *pair) for pair in (*_LADDER, *_AGAINST_THE_REST)),
    *((rules, *pair) for rules in (DELUXE, SPLIT) for pair in _LADDER),
)


def measure(
    rules: Rules, seats: list[str], games: int, seed: int, workers: int | None = None
) -> Entrant:
    """How the first of ``seats`` fares."""
    names = [f"{level} {number}" for number, level in enumerate(seats)]
    return simulate(rules, seats, games, seed, names=names, workers=workers).entrants[0]


def _cell(entrant: Entrant) -> str:
    low, high = entrant.interval
    return f"{entrant.win_rate:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m gofish_tui.bots.results",
        description="Print win rates with 95% intervals, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=10_000, help="games for each cell")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int, help="processes to use (default: every core)")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    print("| Game | Bot | Against |", *(f"{size} players |" for size in _TABLE_SIZES))
    print("|---" * (3 + len(_TABLE_SIZES)) + "|")
    for rules, level, rival in MATCHES:
        cells = [rules.title, level, rival]
        for size in _TABLE_SIZES:
            seats = [level] + [rival] * (size - 1)
            if rival == "bsd" and size > 2:
                cells.append("")
            else:
                entrant = measure(rules, seats, options.games, options.seed, options.workers)
                cells.append(_cell(entrant))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

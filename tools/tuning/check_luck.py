"""``python -m tools.tuning.check_luck``: how nearly play and luck account for the margin.

A seat's margin is its score less the table's mean.
"""

import argparse
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from gofish_tui.bots.coach import review
from gofish_tui.dealing import randomness
from gofish_tui.engine import GAMES, Rules

from .check_costs import play_deal

_LEVELS = ("easy", "medium", "hard", "expert")
#: For these, the table has the mean margin, play and luck.
_SHOWN_LEVELS = ("easy", "expert")


class Account(NamedTuple):
    """One seat's deal, in points."""

    level: str
    margin: float
    play: float
    luck: float
    is_unclear: bool


def accounts(rules: Rules, players: int, games: int, seed: int) -> list[Account]:
    """Return one for every seat of every deal, with each seat's level picked at random."""
    rows = []
    for number in range(games):
        levels = randomness(seed, "check luck", number).choices(_LEVELS, k=players)
        game = play_deal(rules, levels, seed, number)
        reviews = review(game.to_record())
        for level, score, found in zip(levels, game.scores, reviews, strict=True):
            assert found.unexplained_margin is not None
            margin = score - fmean(game.scores)
            rows.append(
                Account(
                    level=level,
                    margin=margin,
                    play=margin - found.unexplained_margin,
                    luck=found.luck,
                    is_unclear=found.luck_verdict == "unclear",
                )
            )
    return rows


def left_over(rows: list[Account]) -> float:
    """Return the root mean square of the margin that play and luck do not account for."""
    return sqrt(fmean((row.margin - row.play - row.luck) ** 2 for row in rows))


def typical_margin(rows: list[Account]) -> float:
    return sqrt(fmean(row.margin**2 for row in rows))


def _cells(rows: list[Account]) -> list[str]:
    explained = 1 - (left_over(rows) / typical_margin(rows)) ** 2
    cells = [f"{typical_margin(rows):.2f}", f"{left_over(rows):.2f}", f"{explained:.0%}"]
    cells.append(f"{fmean(row.is_unclear for row in rows):.0%}")
    for level in _SHOWN_LEVELS:
        own = [(row.margin, row.play, row.luck) for row in rows if row.level == level]
        cells.append(" / ".join(f"{fmean(column):+.2f}" for column in zip(*own, strict=True)))
    return cells


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.tuning.check_luck",
        description="Print how nearly play and luck account for the margin, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=500, help="deals for each table")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    print(f"| Table | Margin | Left over | Explained | Unclear | {' | '.join(_SHOWN_LEVELS)} |")
    print("|---" * 7 + "|")
    for rules in GAMES.values():
        for players in (2, 4):
            cells = _cells(accounts(rules, players, options.games, options.seed))
            print(f"| {rules.title} for {players} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

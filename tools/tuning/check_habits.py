"""``python -m tools.tuning.check_habits``: how plain each habit is, and what it costs.

A character plays a table of plain bots of its own level, where without its habit it would win an
equal share.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from gofish_tui.bots.coach.reviews import own_moves
from gofish_tui.bots.habits import HABITS, Habit, make_character
from gofish_tui.bots.levels import make_bot
from gofish_tui.bots.simple import asks_among
from gofish_tui.bots.simulation import deal
from gofish_tui.cardplay.characters import BOT_NAMES
from gofish_tui.cardplay.deal import play_out
from gofish_tui.dealing import randomness
from gofish_tui.engine import GAMES, Ask, Rules, View
from gofish_tui.parallel import cores, map_in_parallel

_LEVEL_OF = {name: level for level, names in BOT_NAMES.items() for name in names}
#: As on the ladder, which the bots may not import. A test keeps the two alike.
_SEATS_AT_LAST_RUNG_BY_LEVEL = {"gentle": 3, "easy": 3, "medium": 4, "hard": 4, "expert": 4}
#: Each deal has several asks, so a few deals are enough to see how often a habit shows.
_DEALS_WATCHED = 200


@dataclass(slots=True)
class Measure:
    #: The win rate beyond an equal share.
    shift: float = 0.0
    #: Whether each ask that could show the habit did: the character's, and a plain bot's.
    own: list[bool] = field(default_factory=list)
    plain: list[bool] = field(default_factory=list)


def measure_habit(name: str, rules: Rules, players: int, games: int, seed: int) -> Measure:
    level = _LEVEL_OF[name]
    found = Measure()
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


def ladder_tables(name: str) -> list[tuple[Rules, int]]:
    """Where the character plays: at its own rung, and perhaps at the last of its level."""
    cast = BOT_NAMES[_LEVEL_OF[name]]
    games = list(GAMES.values())
    rung = list(_LEVEL_OF).index(name)
    last = list(_LEVEL_OF).index(cast[-1])
    seats = _SEATS_AT_LAST_RUNG_BY_LEVEL[_LEVEL_OF[name]]
    tables = [] if rung == last else [(games[rung % len(games)], 2)]
    if last - rung < seats - 1:
        tables.append((games[last % len(games)], seats))
    return tables


def _rows(games: int, seed: int, name: str) -> str:
    rows = []
    for rules, players in ladder_tables(name):
        found = measure_habit(name, rules, players, games, seed)
        cells = [name, f"{rules.title} for {players}", f"{100 * found.shift:+.1f}"]
        rows.append(f"| {' | '.join([*cells, _share(found.own), _share(found.plain)])} |")
    return "\n".join(rows)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.tuning.check_habits",
        description="Print each habit's effect in points of win rate, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=4000, help="deals at each table")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--names", nargs="+", choices=HABITS, default=list(HABITS), metavar="NAME")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    print("| Character | Table | Change in win rate | Asks that fit | A plain bot's |")
    print("|---" * 5 + "|")
    for rows in map_in_parallel(
        partial(_rows, options.games, options.seed), options.names, cores()
    ):
        print(rows, flush=True)


if __name__ == "__main__":
    main()

"""``python -m gofish_tui.bots.tuning.check_habits``: how far each habit moves a bot's strength.

A character plays a table of plain bots of its own level, where without its habit it would win an
equal share.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import product
from statistics import fmean

from gofish_tui.dealing import deal, randomness
from gofish_tui.engine import GAMES, Ask, Rules, View

from ..habits import HABITS, make_character
from ..levels import BOT_NAMES, make_bot
from ..parallel import cores, in_parallel
from ..simulation import play_out

_SIZES = (2, 3, 4)
_LEVEL_OF = {name: level for level, names in BOT_NAMES.items() for name in names}


def measure_habit(
    name: str, rules: Rules, players: int, games: int, seed: int
) -> tuple[float, float]:
    """The win rate beyond an equal share, and the asks in a game that the habit changed."""
    level, wins, changed = _LEVEL_OF[name], 0.0, 0

    def counted_habit(view: View, ask: Ask, equals: Sequence[Ask]) -> Ask:
        nonlocal changed
        made = HABITS[name](view, ask, equals)
        changed += made != ask
        return made

    for number in range(games):
        rng = randomness(seed, "check habits", name, number)
        game = deal(rules, [name, *[level] * (players - 1)], number % players, rng)
        character = make_character(name, level, rng.getrandbits(64))
        character.habit = counted_habit
        play_out(
            game, [character, *(make_bot(level, rng.getrandbits(64)) for _ in game.players[1:])]
        )
        wins += (0 in game.winners) / len(game.winners)
    return wins / games - 1 / players, changed / games


def _row(games: int, seed: int, name: str) -> str:
    found = {
        (size, game): measure_habit(name, GAMES[game], size, games, seed)
        for size, game in product(_SIZES, GAMES)
    }
    by_size = [[found[size, game][0] for game in GAMES] for size in _SIZES]
    by_game = [[found[size, game][0] for size in _SIZES] for game in GAMES]
    shifts = [f"{100 * fmean(each):+.1f}" for each in by_size + by_game]
    changed = [f"{fmean(found[size, game][1] for size in _SIZES):.1f}" for game in GAMES]
    return f"| {' | '.join([name, *shifts, ', '.join(changed)])} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m gofish_tui.bots.tuning.check_habits",
        description="Print each habit's effect in points of win rate, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=1500, help="deals of each game at each size")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--names", nargs="+", choices=HABITS, default=list(HABITS), metavar="NAME")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    titles = [f"{size} players" for size in _SIZES] + [rules.title for rules in GAMES.values()]
    print(f"| Character | {' | '.join(titles)} | Asks changed in a deal of each game |")
    print("|---" * (2 + len(titles)) + "|")
    for row in in_parallel(partial(_row, options.games, options.seed), options.names, cores()):
        print(row, flush=True)


if __name__ == "__main__":
    main()

"""``python -m tools.literature.measure``: the published figures, as Markdown tables."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median

from gofish_tui.literature.bots import LEVELS, make_player
from gofish_tui.literature.engine import SEATS
from gofish_tui.tables.values.setup import PARTNER_LEVEL

from .deals import Played, play, win_rate

_MAX_MOVES_SHOWN = 400


def _play(levels: Sequence[str], seed: str) -> Played:
    return play([partial(make_player, level) for level in levels], seed)


def _contest(team: Sequence[str], rivals: str, deals: int, seed: str) -> Iterator[Played]:
    """The team has the even seats. The dealer is drawn afresh for each deal."""
    levels = [level for member in team for level in (member, rivals)]
    return (_play(levels, f"{seed} {levels} {number}") for number in range(deals))


def _percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def _spread(values: Sequence[float]) -> str:
    return f"{median(values):.0f} ({_percentile(values, 0.1)}–{_percentile(values, 0.9)})"


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _head(*titles: str) -> None:
    _row(*titles)
    print("|---" * len(titles) + "|")


def _contests(contests: Sequence[tuple[Sequence[str], str]], deals: int, seed: str) -> None:
    _head("Team", "Against three", "Wins", "Moves", "First seat's moves", "Longest")
    for team, rivals in contests:
        wins = 0
        moves = []
        own_moves = []
        for played in _contest(team, rivals, deals, seed):
            wins += 0 in played.game.winners
            moves.append(played.game.moves_made)
            own_moves.append(len(played.seconds[0]))
        name = team[0] if len(set(team)) == 1 else ", ".join(team)
        _row(name, rivals, win_rate(wins, deals), _spread(moves), _spread(own_moves), max(moves))


def strength(deals: int, seed: str) -> None:
    ladder = [([upper] * 3, lower) for lower, upper in pairwise(LEVELS)]
    experts = [(["expert"] * 3, "counter"), (["expert", "counter", "counter"], "counter")]
    _contests([*ladder, *experts], deals, seed)


def yardsticks(deals: int, seed: str) -> None:
    contests = [
        (["careful"] * 3, "forgetful"),
        (["counter"] * 3, "careful"),
        (["forgetful", "counter", "counter"], "counter"),
        (["counter"] * 3, "counter"),
        (["hard"] * 3, "counter"),
        (["easy"] * 3, "easy"),
    ]
    _contests(contests, deals, seed)


def length(deals: int, seed: str) -> None:
    """A yardstick stands in for a person, beside the usual partners."""
    teams = [[person, PARTNER_LEVEL, PARTNER_LEVEL] for person in ("careful", "forgetful")]
    _contests([(team, rivals) for team in teams for rivals in LEVELS], deals, seed)


def mixed(deals: int, seed: str) -> None:
    """Each seat's level is drawn at random."""
    moves = []
    seconds = defaultdict[str, list[float]](list)
    for number in range(deals):
        levels = Random(f"{seed} levels {number}").choices(LEVELS, k=len(SEATS))
        played = _play(levels, f"{seed} mixed {number}")
        moves.append(played.game.moves_made)
        for level, times in zip(levels, played.seconds, strict=True):
            seconds[level] += times
    _head("Deals", "Moves", "Longest", f"Over {_MAX_MOVES_SHOWN}")
    _row(f"{deals:,}", _spread(moves), max(moves), sum(count > _MAX_MOVES_SHOWN for count in moves))
    print()
    _head("Level", "Median ms", "99th percentile ms")
    for level in filter(seconds.__contains__, LEVELS):
        times = seconds[level]
        _row(level, f"{1000 * median(times):.2f}", f"{1000 * _percentile(times, 0.99):.2f}")


#: Each table, and the number of deals in each of its rows.
_TABLES = {
    "strength": (strength, 2000),
    "mixed": (mixed, 10_000),
    "length": (length, 400),
    "yardsticks": (yardsticks, 400),
}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.literature.measure", description=__doc__)
    parser.add_argument("table", choices=_TABLES)
    parser.add_argument("--deals", type=int, help="for each row (default: as published)")
    parser.add_argument("--seed", default="published")
    options = parser.parse_args(arguments)
    if options.deals is not None and options.deals < 1:
        parser.error("--deals must be at least 1")
    print_table, deals = _TABLES[options.table]
    print_table(options.deals or deals, options.seed)


if __name__ == "__main__":
    main()

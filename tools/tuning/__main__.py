"""``python -m tools.tuning NETWORK``: tune one network and save it."""

import argparse
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from gofish_tui.bots.features import FEATURES
from gofish_tui.bots.network import (
    WEIGHTS_FOLDER,
    network_name,
    read_origin_commands,
    read_weights,
    write_weights,
)

from .practice import POOL, Episode, every_table

_COMMAND = "python -m tools.tuning"
_REPORTS = 10


class _Progress:
    """Prints how the practice games are going, a few times in a run."""

    def __init__(self, games: int) -> None:
        self._games = games
        self._printed = 0
        self._wins: defaultdict[str, list[float]] = defaultdict(list)

    def __call__(self, played: int, episodes: list[Episode]) -> None:
        for episode in episodes:
            if len(set(episode.opponents)) == 1:
                self._wins[episode.opponents[0]].append(episode.win)
        if (due := played * _REPORTS // self._games) > self._printed:
            rates = (f"{level} {mean(wins):.0%}" for level, wins in sorted(self._wins.items()))
            print(f"{played:>7} games, winning against {', '.join(rates)}", flush=True)
            self._printed = due
            self._wins.clear()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(_COMMAND, description="Tune one of the expert's networks.")
    parser.add_argument("network", choices=sorted({network_name(*t) for t in every_table()}))
    parser.add_argument("--games", type=int, default=50_000, help="practice games to play")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--greed", type=int, default=0, help="starting weight of a hit's chance")
    parser.add_argument(
        "--favour", nargs="+", choices=POOL, default=[], help="opponents to meet more often"
    )
    parser.add_argument("--resume", action="store_true", help="start from the file's weights")
    parser.add_argument("--only", choices=FEATURES, metavar="FEATURE", help="tune no other")
    parser.add_argument(
        "--into", type=Path, default=WEIGHTS_FOLDER, help="folder for the weights file"
    )
    options = parser.parse_args(arguments)
    if options.games < 1 or options.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0")
    if not options.into.is_dir():
        parser.error(f"{options.into} is not a folder")
    path = options.into / f"{options.network}.txt"
    if options.resume and not path.is_file():
        parser.error(f"there is no {path} to resume from")
    if find_spec("numpy") is None:
        parser.error("tuning needs numpy: install gofish-tui with its tune extra")
    from .learner import tune

    name = options.network
    games = options.games
    seed = options.seed
    greed = options.greed
    command = f"{_COMMAND} {name} --games {games} --seed {seed}"
    if greed:
        command += f" --greed {greed}"
    if options.favour:
        command += f" --favour {' '.join(options.favour)}"
    if options.only:
        command += f" --only {options.only}"
    start = None
    origin = [command]
    if options.resume:
        start = read_weights(path)
        origin = [*read_origin_commands(path), f"{command} --resume"]
    weights = tune(
        name,
        games,
        seed,
        _Progress(games),
        greed=greed,
        favoured=options.favour,
        start=start,
        only=options.only,
    )
    write_weights(path, weights, origin)


if __name__ == "__main__":
    main()

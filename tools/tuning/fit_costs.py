"""``python -m tools.tuning.fit_costs NETWORK``: fit the review's costs and luck."""

import argparse
import json
from importlib.util import find_spec
from math import ceil
from pathlib import Path

from gofish_tui.bots.coach.costs import COSTS_FOLDER
from gofish_tui.bots.network import network_name, write_weights

from .pairings import measure_pairings
from .practice import every_table

_COMMAND = "python -m tools.tuning.fit_costs"
#: The deals that measure each pairing, for each exploring game.
_PAIRING_DEALS = 0.125
_MOST_LUCK_DEALS = 1500


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(_COMMAND, description="Fit one of the review's networks.")
    parser.add_argument("network", choices=sorted({network_name(*t) for t in every_table()}))
    parser.add_argument("--games", type=int, default=30_000, help="exploring games to play")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every cost")
    parser.add_argument("--into", type=Path, default=COSTS_FOLDER, help="folder for the files")
    options = parser.parse_args(arguments)
    if options.games < 1 or options.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0")
    if not 0 < options.scale <= 2:
        parser.error("--scale must be above 0, and at most 2")
    if not options.into.is_dir():
        parser.error(f"{options.into} is not a folder")
    if find_spec("numpy") is None:
        parser.error("fitting needs numpy: install gofish-tui with its tune extra")
    from .cost_learner import fit_weights, gather
    from .learner import rounded
    from .luck_learner import fit_luck

    name = options.network
    games = options.games
    seed = options.seed
    pairings = measure_pairings(name, ceil(games * _PAIRING_DEALS), seed)
    weights = rounded(fit_weights(name, gather(name, games, seed), pairings, seed))
    weights = [[round(weight * options.scale) for weight in row] for row in weights]
    worth = fit_luck(name, min(games, _MOST_LUCK_DEALS), seed)
    origin = f"{_COMMAND} {name} --games {games} --seed {seed}"
    if options.scale != 1:
        origin += f" --scale {options.scale}"
    write_weights(options.into / f"{name}.txt", weights, [origin])
    (options.into / f"{name}.json").write_text(json.dumps(worth, indent=1) + "\n", "ascii")


if __name__ == "__main__":
    main()

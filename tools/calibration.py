"""``python -m tools.calibration``: check the coach's beliefs against the real hands."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gofish_tui.bots.coach import Belief, beliefs_by_seat
from gofish_tui.bots.levels import LEVELS, make_bot
from gofish_tui.bots.simulation import deal
from gofish_tui.dealing import randomness
from gofish_tui.engine import GAMES, Rules

_BANDS = 10
#: Positions that follow each other say much the same, so only some are checked.
_SAMPLED = 0.2


@dataclass(slots=True)
class Band:
    """The beliefs whose chance fell in one range."""

    beliefs: int = 0
    promised: float = 0.0
    came_true: int = 0


@dataclass(slots=True)
class Calibration:
    bands: list[Band]
    certainties: int = 0
    wrong_certainties: int = 0


def calibrate(rules: Rules, games: int, seed: int, levels: Sequence[str] = LEVELS) -> Calibration:
    """Play at every table size, each seat at one of ``levels``, checking the seat on turn."""
    result = Calibration([Band() for _ in range(_BANDS)])
    for number in range(games):
        for belief, copies in _beliefs_and_truths(rules, levels, seed, number):
            if belief.at_least or belief.lacks:
                result.certainties += 1
                result.wrong_certainties += copies > 0 if belief.lacks else copies < belief.at_least
            else:
                band = result.bands[int(belief.chance * _BANDS)]
                band.beliefs += 1
                band.promised += belief.chance
                band.came_true += copies > 0
    return result


def _beliefs_and_truths(
    rules: Rules, levels: Sequence[str], seed: int, number: int
) -> Iterator[tuple[Belief, int]]:
    rng = randomness(seed, "calibration", number)
    seated = rng.choices(levels, k=rng.randint(2, rules.max_players))
    bots = [make_bot(level, rng.getrandbits(64)) for level in seated]
    game = deal(rules, seated, 0, rng)
    while (turn := game.turn) is not None:
        view = game.view(turn)
        if rng.random() < _SAMPLED:
            hands = game.position()["hands"]
            for seat, beliefs in beliefs_by_seat(view).items():
                for rank, belief in beliefs.items():
                    yield belief, hands[seat].count(rank)
        game.play(bots[turn].choose(view))


def _cell(band: Band) -> str:
    if not band.beliefs:
        return ""
    promised = band.promised / band.beliefs
    came_true = band.came_true / band.beliefs
    return f"{promised:.0%} → {came_true:.0%} ({band.beliefs:,})"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.calibration",
        description="Print how often the memory panel's chances come true, as a Markdown table.",
    )
    parser.add_argument("--games", type=int, default=1500, help="deals of each game")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    options = parser.parse_args(arguments)
    results = [calibrate(r, options.games, options.seed, options.levels) for r in GAMES.values()]
    rows = [["Chance given", *(rules.title for rules in GAMES.values())]]
    rows.append(["---"] * len(rows[0]))
    for band in range(_BANDS):
        label = f"{band / _BANDS:.0%} to {(band + 1) / _BANDS:.0%}"
        rows.append([label, *(_cell(result.bands[band]) for result in results)])
    certain = (f"{each.wrong_certainties} wrong of {each.certainties:,}" for each in results)
    rows.append(["Certain", *certain])
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()

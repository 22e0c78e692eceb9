"""Plays many deals between bots, and reports their win rates."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Any

from gofish_tui.cardplay.deal import play_out
from gofish_tui.cardplay.interface import GameRules
from gofish_tui.dealing import randomness
from gofish_tui.parallel import cores, map_in_parallel

from .registry import deal, game_of

_GAMES_PER_BATCH = 25
_Z_SCORE_95_PERCENT = 1.96


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    level: str
    games: int
    #: The deals won. A win shared by two counts as one half.
    wins: float
    points: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the win rate.

        Shared wins make it a little too wide.
        """
        rate = self.win_rate
        spread = _Z_SCORE_95_PERCENT**2 / self.games
        middle = (rate + spread / 2) / (1 + spread)
        half_width = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
        return max(0.0, min(rate, middle - half_width)), min(1.0, max(rate, middle + half_width))

    @property
    def mean_score(self) -> float:
        return self.points / self.games


@dataclass(frozen=True, slots=True)
class Report:
    games: int
    moves: int
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class _Outcome:
    """The result of one deal. Its tuples are in the order of the entrants, not of the seats."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]
    moves: int
    record: dict[str, Any] | None


@dataclass(frozen=True, slots=True)
class _Simulation:
    rules: GameRules
    levels: tuple[str, ...]
    names: tuple[str, ...]
    seed: int | None
    keeps_records: bool

    def play_batch(self, numbers: range) -> list[_Outcome]:
        return [self._play(number) for number in numbers]

    def _play(self, number: int) -> _Outcome:
        # Each game has its own randomness, so it does not matter which worker plays it.
        rng = randomness(self.seed, "simulation", number)
        count = len(self.levels)
        seated = [(seat - number) % count for seat in range(count)]
        game = deal(self.rules, [self.names[entrant] for entrant in seated], count - 1, rng)
        make_bot = game_of(self.rules).make_bot
        bots = [make_bot(self.levels[each], rng.getrandbits(64)) for each in seated]
        play_out(game, bots)
        sharing = len(game.winners) // self.rules.team_size
        seats = [seated.index(entrant) for entrant in range(count)]
        return _Outcome(
            tuple((seat in game.winners) / sharing for seat in seats),
            tuple(game.scores[seat] for seat in seats),
            game.moves_made,
            game.to_record() if self.keeps_records else None,
        )


def simulate(
    rules: GameRules,
    seats: Sequence[str],
    games: int,
    seed: int | None,
    *,
    names: Sequence[str],
    keep_record: Callable[[dict[str, Any]], None] | None = None,
    progress: Callable[[int], None] | None = None,
    workers: int | None = None,
) -> Report:
    """Play many deals among bots of the given levels.

    The bots move one seat to the left after each deal. ``keep_record`` is called with each deal's
    record, in order, and ``progress`` with the number of deals finished. The same seed gives the
    same result with any number of workers.
    """
    _check_arguments(rules, seats, games, names)
    simulation = _Simulation(
        rules=rules,
        levels=tuple(seats),
        names=tuple(names),
        seed=seed,
        keeps_records=keep_record is not None,
    )
    batches = (
        range(first, min(first + _GAMES_PER_BATCH, games))
        for first in range(0, games, _GAMES_PER_BATCH)
    )
    workers = min(workers or cores(), ceil(games / _GAMES_PER_BATCH))
    wins = [0.0] * len(seats)
    points = [0] * len(seats)
    finished = moves = 0
    with closing(map_in_parallel(simulation.play_batch, batches, workers)) as results:
        for outcomes in results:
            for outcome in outcomes:
                moves += outcome.moves
                for entrant in range(len(seats)):
                    wins[entrant] += outcome.wins[entrant]
                    points[entrant] += outcome.scores[entrant]
                if keep_record and outcome.record:
                    keep_record(outcome.record)
            finished += len(outcomes)
            if progress:
                progress(finished)
    entrants = (
        Entrant(name=name, level=level, games=games, wins=won, points=scored)
        for name, level, won, scored in zip(names, seats, wins, points, strict=True)
    )
    return Report(games, moves, tuple(entrants))


def _check_arguments(
    rules: GameRules, seats: Sequence[str], games: int, names: Sequence[str]
) -> None:
    rules.check_players(len(seats))
    known = (*game_of(rules).levels, *game_of(rules).reference_bots)
    for level in seats:
        if level not in known:
            raise ValueError(f"{rules.title} has no level {level!r}: use {', '.join(known)}")
    if "bsd" in seats and len(seats) != 2:
        raise ValueError(f"bsd plays only at a table of two, not {len(seats)}")
    if len(names) != len(seats):
        raise ValueError(f"{len(seats)} seats need {len(seats)} names, not {len(names)}")
    if games < 1:
        raise ValueError(f"the number of games must be at least 1, not {games}")

"""What each kind of player really loses beside the expert, and the moves by which it does."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from gofish_tui.bots.bot import HistoryReader
from gofish_tui.bots.coach.reviews import own_moves
from gofish_tui.bots.deduction import Deduction
from gofish_tui.bots.features import PositionFeatures
from gofish_tui.bots.simulation import deal, make_player
from gofish_tui.cardplay.deal import play_out
from gofish_tui.dealing import randomness
from gofish_tui.engine import Game, Rules

from .check_costs import players_for
from .exploring import beside_best
from .practice import tables_for

_OPPONENTS = ("medium", "hard")
#: Every loss is measured from the expert's score, so the expert plays this many times the deals.
_MORE_FOR_EXPERT = 3
#: Summed costs vary far less than scores do, so the moves of one deal in this many are enough.
_KEPT_SHARE = 10


@dataclass(frozen=True, slots=True)
class Pairing:
    """One player against a table of one opponent."""

    #: The points by which it trails the expert in a deal.
    loss: float
    #: Each of its moves that was not the expert's, beside the expert's, over so many deals.
    moves: list[PositionFeatures]
    deals: int


def measure_pairings(name: str, games: int, seed: int) -> list[Pairing]:
    """From that many deals for each, at the network's usual table."""
    tables = [table for table in tables_for(name) if not table[0].house_rules]
    rules, count = min(tables, key=lambda table: abs(table[1] - 4))
    kept = max(1, games // _KEPT_SHARE)
    pairings = []
    for opponent in _OPPONENTS:
        rivals = [opponent] * (count - 1)
        par = _mean_score(_play(rules, ["expert", *rivals], games * _MORE_FOR_EXPERT, seed))
        for player in players_for(count):
            loss = par - _mean_score(_play(rules, [player, *rivals], games, seed))
            moves = list(_stray_moves(_play(rules, [player, *rivals], kept, seed)))
            pairings.append(Pairing(loss, moves, kept))
    return pairings


def _play(rules: Rules, levels: list[str], deals: int, seed: int) -> Iterator[Game]:
    for number in range(deals):
        rng = randomness(seed, "pairings", number)
        game = deal(rules, levels, number % len(levels), rng)
        play_out(game, [make_player(level, rng.getrandbits(64)) for level in levels])
        yield game


def _mean_score(games: Iterator[Game]) -> float:
    return fmean(game.scores[0] for game in games)


def _stray_moves(games: Iterator[Game]) -> Iterator[PositionFeatures]:
    reader = HistoryReader(Deduction)
    for game in games:
        for _, faced, move in own_moves(game.view(0)):
            if len(faced.legal_moves) > 1:
                best, pair = beside_best(faced, reader.read(faced), move)
                if move != best:
                    yield pair

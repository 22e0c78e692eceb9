"""Practice games: the learner against a mixed pool, with a log of each decision."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import exp
from random import Random

from gofish_tui.bots.bot import Bot, HistoryReader
from gofish_tui.bots.deduction import RANK_INDEX, Deduction
from gofish_tui.bots.expert import Expert, useful_moves
from gofish_tui.bots.features import PositionFeatures, position_features
from gofish_tui.bots.network import Network, network_name
from gofish_tui.bots.simulation import deal, make_player
from gofish_tui.engine import GAMES, HOUSE_RULES, Ask, Booked, Game, Rules

#: How often each opponent is met. "expert" is the learner as it plays so far.
POOL = {"steady": 34, "easy": 20, "expert": 14, "hard": 13, "bsd": 9, "greedy": 7, "medium": 3}
#: How many times as often a favoured opponent is met.
_FAVOUR = 4
_MIXED_TABLES = 0.2
_HOUSE_RULE_GAMES = 0.3


@dataclass(slots=True)
class Decision:
    position: PositionFeatures
    choice: int
    probability: float
    #: The place of the rank asked for, or -1 for a draw.
    rank: int
    #: The whole truth, for the critic alone. Seats are in playing order from the learner's.
    hands: list[str]
    shown: list[list[int]]
    possible: list[int]
    presumed: list[int]
    lapses: list[int]
    scores: list[int]
    unlaid: list[int]
    #: The set of ranks of which the learner has laid a book.
    booked: int
    #: By rank: the learner's reward, from here to its next decision.
    gains: list[float]


@dataclass(slots=True)
class Episode:
    rules: Rules
    opponents: list[str]
    decisions: list[Decision] = field(default_factory=list)
    win: float = 0.0


def tables_for(name: str) -> list[tuple[Rules, int]]:
    """Every rule set and table size that a network plays."""
    return [table for table in every_table() if network_name(*table) == name]


def every_table() -> list[tuple[Rules, int]]:
    rule_sets = []
    for game, rules in GAMES.items():
        keys = tuple(HOUSE_RULES) if rules.takes_house_rules else ()
        for values in product(*(HOUSE_RULES[key] for key in keys)):
            options = dict(zip(keys, values, strict=True))
            rule_sets.append(Rules.from_options({"game": game, **options}))
    return [(rules, count) for rules in rule_sets for count in range(2, rules.max_players + 1)]


class Fixtures:
    """Picks the rules, the size of the table and the opponents for each of a network's games."""

    def __init__(self, name: str, rng: Random, pool: Mapping[str, int]) -> None:
        self._rng = rng
        self._pool = pool
        # Four is the usual crowd, so it comes up twice as often.
        tables = tables_for(name)
        tables += [table for table in tables if table[1] == 4]
        self._plain = [table for table in tables if not table[0].house_rules]
        self._varied = [table for table in tables if table[0].house_rules] or self._plain

    def pick(self) -> Episode:
        rng = self._rng
        rules, count = rng.choice(self._varied if rng.random() < _HOUSE_RULE_GAMES else self._plain)
        levels = [level for level in self._pool if level != "bsd" or count == 2]
        drawn = rng.choices(levels, [self._pool[level] for level in levels], k=count - 1)
        return Episode(rules, drawn if rng.random() < _MIXED_TABLES else drawn[:1] * len(drawn))


class Practice:
    def __init__(self, name: str, rng: Random, favoured: Container[str] = ()) -> None:
        self._rng = rng
        pool = {level: n * _FAVOUR if level in favoured else n for level, n in POOL.items()}
        self._fixtures = Fixtures(name, rng, pool)

    def play(self, network: Network) -> Episode:
        rng = self._rng
        episode = self._fixtures.pick()
        rules = episode.rules
        count = len(episode.opponents) + 1
        bots: list[Bot] = [
            Expert(network) if level == "expert" else make_player(level, rng.getrandbits(64))
            for level in episode.opponents
        ]
        game = deal(rules, ["learner", *episode.opponents], rng.randrange(count), rng)
        reader = HistoryReader(Deduction)
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if seat:
                move = bots[seat - 1].choose(view)
            else:
                deduction = reader.read(view)
                moves = useful_moves(view, deduction, view.legal_moves)
                move = moves[0]
                if len(moves) > 1:
                    position = position_features(view, deduction, moves)
                    choice, probability = self._sample(network.scores(position))
                    move = moves[choice]
                    rank = RANK_INDEX[move.rank] if isinstance(move, Ask) else -1
                    decision = log_decision(game, deduction, position, choice, probability, rank)
                    episode.decisions.append(decision)
            for event in game.play(move):
                if isinstance(event, Booked) and episode.decisions:
                    share = -1 / (count - 1) if event.seat else 1
                    episode.decisions[-1].gains[RANK_INDEX[event.rank]] += share * event.points
        episode.win = (0 in game.winners) / len(game.winners)
        return episode

    def _sample(self, scores: list[float]) -> tuple[int, float]:
        best = max(scores)
        weights = [exp(score - best) for score in scores]
        (choice,) = self._rng.choices(range(len(weights)), weights)
        return choice, weights[choice] / sum(weights)


def log_decision(
    game: Game,
    deduction: Deduction,
    position: PositionFeatures,
    choice: int,
    probability: float,
    rank: int,
) -> Decision:
    hands = deduction.hands
    presumed = [0] * len(hands)
    for seat, hand in enumerate(hands):
        for card in hand.presumed:
            presumed[seat] |= card
    return Decision(
        position=position,
        choice=choice,
        probability=probability,
        rank=rank,
        hands=["".join([card[0] for card in game.view(seat).hand]) for seat in range(len(hands))],
        shown=[hand.shown.copy() for hand in hands],
        possible=[hand.possible_ranks for hand in hands],
        presumed=presumed,
        lapses=[hand.lapses for hand in hands],
        scores=list(game.scores),
        unlaid=deduction.unlaid.copy(),
        booked=sum({1 << RANK_INDEX[book.rank] for book in game.view(0).books if book.seat == 0}),
        gains=[0.0] * len(deduction.unlaid),
    )

"""Stacked decks and played-out games for the bots' tests."""

from collections.abc import Iterator, Sequence
from random import Random

from gofish_tui.bots.simulation import deal, make_player
from gofish_tui.engine import CLASSIC, Game, Rules, View
from tools.tuning.practice import every_table

PLAIN_TABLES = [table for table in every_table() if not table[0].house_rules]
_MIXES = list(dict.fromkeys(rules for rules, _ in every_table() if rules.house_rules))
#: The three games at every size, and every mix of house rules at one.
TABLES = PLAIN_TABLES + [(rules, Random(n).randint(2, 5)) for n, rules in enumerate(_MIXES)]
PAIRS = Rules.from_options({"book_size": 2})
MOST_MOVES = 1000


def table_id(table: tuple[Rules, int]) -> str:
    rules, players = table
    return "-".join(map(str, [*rules.to_options().values(), f"{players}p"]))


def stacked(hands: str, stock: str = "", moves: str = "", rules: Rules = CLASSIC) -> Game:
    """Seat 0 moves first. ``hands`` and the top of the stock are given as ranks."""
    dealt = hands.split()
    left = list(rules.deck)
    deck = []
    for rank in [*(rank for row in zip(*dealt, strict=True) for rank in row), *stock]:
        deck.append(next(card for card in left if card[0] == rank))
        left.remove(deck[-1])
    game = Game(rules, "ABCDE"[: len(dealt)], len(dealt) - 1, deck + left)
    for move in moves.split():
        game.play(move)
    return game


def on_turn(game: Game) -> View:
    return game.view(game.turn)


def positions(rules: Rules, levels: Sequence[str], seed: int) -> Iterator[Game]:
    """One game, before each move and at its end."""
    game = deal(rules, levels, seed % len(levels), Random(seed))
    bots = [make_player(level, seed + seat) for seat, level in enumerate(levels)]
    yield game
    while game.turn is not None:
        assert game.moves_made < MOST_MOVES, "the game does not end"
        game.play(bots[game.turn].choose(on_turn(game)))
        yield game


def played(rules: Rules, levels: Sequence[str], seed: int) -> Game:
    *_, game = positions(rules, levels, seed)
    return game

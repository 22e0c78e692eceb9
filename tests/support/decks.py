"""Stacked decks, and games played at random."""

from random import Random

from gofish_tui.bots.simulation import deal
from gofish_tui.engine import Game, Rules

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def stacked(*hands, stock="", then_nothing=False, names=NAMES, **options):
    """Deal these ranks, with seat 0 to move. The other cards follow, unless `then_nothing`."""
    rules = Rules.from_options(options)
    spare = list(rules.deck)

    def take(rank):
        return spare.pop(next(i for i, card in enumerate(spare) if card[0] == rank))

    assert {len(hand) for hand in hands} == {rules.hand_size(len(hands))}
    deck = [take(rank) for row in zip(*hands, strict=True) for rank in row]
    deck += [take(rank) for rank in stock]
    return Game(rules, names[: len(hands)], len(hands) - 1, deck + ([] if then_nothing else spare))


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def hands(game):
    return game.position()["hands"]


def random_game(seed, players=2, moves=10_000, **options):
    rng = Random(seed)
    game = deal(Rules.from_options(options), NAMES[:players], rng.randrange(players), rng)
    while not game.over and game.moves_made < moves:
        game.play(rng.choice(game.view(game.turn).legal_moves))
    return game

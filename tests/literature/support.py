"""Seeded deals of Literature, and positions built to order."""

from functools import cache
from random import Random

from gofish_tui.literature.bots import make_player
from gofish_tui.literature.deduction import deduce
from gofish_tui.literature.engine import (
    LITERATURE,
    SEATS,
    Ask,
    Claim,
    Game,
    cards_of,
    team_of,
)

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
#: Seat 0 lacks only 7C of the low clubs, and each seat's first two cards are of different sets.
HANDS = (
    "2C 3C 4C 5C 6C 9C 2D 2H 8C",
    "7C TC 3D 3H 9H 2S 9S 9D 8D",
    "JC QC 4D 4H TH 3S TS TD 8H",
    "KC 5D 5H JH 4S JS JD QD 8S",
    "AC 6D 6H QH 5S 6S QS KD *R",
    "7D 7H KH AH 7S KS AS AD *B",
)


def dealt(*moves, hands=HANDS):
    """A game with these hands, in which seat 0 starts, after these moves."""
    deck = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    game = Game(LITERATURE, NAMES, 5, deck)
    for move in moves:
        game.play(move)
    return game


def shuffled(seed):
    rng = Random(f"deck {seed}")
    return Game(LITERATURE, NAMES, rng.choice(SEATS), rng.sample(LITERATURE.deck, 54))


def holders(game):
    return {card: seat for seat in SEATS for card in game.view(seat).hand}


def careless_move(game, rng):
    """Any legal move, with enough hits and right claims that a deal reaches every corner."""
    view = game.view(game.turn)
    if not view.hand:
        return rng.choice(view.legal_moves)
    where = holders(game)
    asks = [move for move in view.legal_moves if isinstance(move, Ask)]
    if asks and rng.random() < 0.9:
        hits = [ask for ask in asks if where[ask.card] == ask.target]
        return rng.choice(hits if hits and rng.random() < 0.5 else asks)
    team = [seat for seat in team_of(view.seat) if view.hand_sizes[seat]]
    card_set = max(
        view.sets_in_play, key=lambda each: sum(where[card] in team for card in cards_of(each))
    )
    named = [
        where[card] if where[card] in team else rng.choice(team) for card in cards_of(card_set)
    ]
    return Claim(card_set, tuple(named))


def play(seed, levels):
    """Yields the game before each move, and once more at the end. Each move has a fresh bot."""
    game = shuffled(seed)
    rng = Random(f"moves {seed}")
    while not game.over:
        yield game
        level = levels[game.turn % len(levels)]
        if level == "careless":
            game.play(careless_move(game, rng))
        else:
            game.play(make_player(level, rng.getrandbits(32)).choose(game.view(game.turn)))
    yield game


@cache
def finished(seed, *levels):
    *_, game = play(seed, levels)
    return game


def turns(seeds, *levels):
    """For each move of those deals: the mover's view and knowledge, and where the cards are."""
    for seed in seeds:
        record = finished(seed, *levels).to_record()
        game = Game.from_record({**record, "moves": []})
        for move in record["moves"]:
            view = game.view(game.turn)
            yield view, deduce(view), holders(game)
            game.play(move)

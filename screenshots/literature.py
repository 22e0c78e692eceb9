"""Positions of Literature that are hard to draw. They are made without bots, so tuning leaves
them alone."""

from random import Random

from gofish_tui.dealing import shuffled_deck
from gofish_tui.literature.engine import LITERATURE, SETS, Ask, Claim, Game, cards_of, team_of
from tests.support.tables import state_of

from .moments import LONG_NAMES

NAMES = ["Ann", "Marlin", "Moray", "Coral", "Mako", "Finn"]
LEVELS = [None, "medium", "hard", "medium", "hard", "medium"]


def _holder(game, card):
    return next(seat for seat in range(6) if card in game.view(seat).hand)


def _move(game, rng):
    """A move that peeks at the hands, so that sets are gathered and claimed soon."""
    view = game.view(game.turn)
    asks = [move for move in view.legal_moves if isinstance(move, Ask)]
    for card_set in view.sets_in_play if view.hand else ():
        holders = tuple(_holder(game, card) for card in cards_of(card_set))
        if set(holders) <= set(team_of(view.seat)) and (rng.random() < 0.2 or not asks):
            is_right = rng.random() < 0.7
            return Claim(card_set, holders if is_right else (view.seat, *holders[1:]))
    hits = [ask for ask in asks if _holder(game, ask.card) == ask.target]
    return rng.choice(hits if hits and rng.random() < 0.6 else asks or view.legal_moves)


def position(seed, is_wanted):
    """The first of that deal that is wanted, with the first seat to move."""
    rng = Random(seed)
    game = Game(LITERATURE, NAMES, 5, shuffled_deck(LITERATURE, rng))
    while not (game.turn == 0 and is_wanted(game.view(0))):
        game.play(_move(game, rng))
    return game


def _one_of_each_set(names, hits):
    """The first seat is dealt a card of every set, and takes that many more."""
    own = [cards_of(card_set)[order % 6] for order, card_set in enumerate(SETS)]
    rng = Random(1)
    rest = [card for card in shuffled_deck(LITERATURE, rng) if card not in own]
    deck = [own.pop() if place % 6 == 0 else rest.pop() for place in range(54)]
    game = Game(LITERATURE, names, 5, deck)
    for _ in range(hits):
        asks = (move for move in game.view(0).legal_moves if isinstance(move, Ask))
        game.play(rng.choice([ask for ask in asks if _holder(game, ask.card) == ask.target]))
    return game


def _table(game, **options):
    return state_of(game, *LEVELS, **options), None


def mid_game():
    return _table(position(4, lambda view: len(view.claims) == 3 and len(view.held_sets) == 4))


def nine_sets():
    return _table(_one_of_each_set([*LONG_NAMES, "Christabel Pankhurst"], hits=4), target=3)


def twenty_cards():
    return _table(_one_of_each_set(NAMES, hits=11))


def one_card():
    return _table(position(8, lambda view: len(view.hand) == 1 and len(view.claims) > 5))


def wrong_claim():
    def is_wanted(view):
        return (
            view.claims and view.history[-1] == view.claims[-1] and not view.claims[-1].is_correct
        )

    return _table(position(5, lambda view: is_wanted(view) and view.hand))


def must_pass():
    return _table(position(34, lambda view: not view.hand))


WORST = (mid_game, nine_sets, twenty_cards, one_card, wrong_claim, must_pass)

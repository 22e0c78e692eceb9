"""Positions that are hard to draw. They are made without bots, so tuning leaves them alone."""

from gofish_tui.engine import Game
from gofish_tui.engine.moves import read_move
from gofish_tui.tables.values.link import DealScore
from tests.support.decks import played, random_game, stacked
from tests.support.tables import state_of

LONG_NAMES = ["Wilhelmina Featherstonehaugh", "Alexandria Smith-Jones", "Bartholomew"]
LONG_NAMES += ["Alexandria Smith-Brown", "Maximiliana de la Cruz"]
BOTS = ["Ann", "Guppy", "Moray", "Marlin", "Orca"]
LEVELS = [None, "easy", "hard", "medium", "expert"]
CHILD = {"ranks": 9, "book_size": 2, "lucky_draw": "match"}


def on_turn(players, moves, names=BOTS, **rules):
    """A random game that has got so far, with the first seat to move."""
    games = (random_game(seed, players, moves, **rules) for seed in range(999))
    return _named(next(each for each in games if each.turn == 0), names)


def _named(game, names):
    return Game.from_record({**game.to_record(), "players": names[: len(game.players)]})


def _table(game, past=(), **options):
    """A table to resume, and the move that ends the deal if it is one that has ended."""
    record, last = game.to_record(), None
    if game.over:
        *record["moves"], last = record["moves"]
    state = state_of(Game.from_record(record), *LEVELS[: len(game.players)], **options)
    state.set_scores(tuple(DealScore(each, each) for each in past))
    state.deal_count = len(past) + 1
    return state, last and read_move(last)


def _ended_by_first_seat(players, **rules):
    for game in (random_game(seed, players, **rules) for seed in range(999)):
        view = game.view(None)
        if view.history[view.decisions[-1]].seat == 0:
            yield game


def thirteen_ranks():
    game = stacked("2345678", "9TJQKA*", stock="93T4J5Q6K7A8", game="deluxe", names=BOTS)
    return _table(played(game, *["1:2", "0:*"] * 6))


def eight_ranks():
    games = (random_game(seed, 2, 22) for seed in range(999))
    game = next(g for g in games if g.turn == 0 and len(g.view(0).held_ranks) == 8)
    return _table(_named(game, BOTS))


def five_seats():
    return _table(on_turn(5, 50, game="deluxe"), [(12, 9, 3, 4, 5)] * 2, target=50)


def long_names():
    return _table(on_turn(5, 70, LONG_NAMES))


def all_pairs():
    return _table(_named(next(_ended_by_first_seat(2, game="deluxe")), BOTS))


def match_result():
    """Won by someone who lost its last deal."""
    games = _ended_by_first_seat(5, game="deluxe")
    game = _named(next(each for each in games if each.winners == (2,)), LONG_NAMES)
    return _table(game, [(6, 12, 4, 5, 6)] * 9, target=110)


def childrens(players):
    """Her first turn after the bots have had one."""
    game = on_turn(players, 3 * players, ["Cleo", "Puddle", "Doodle", "Jelly", "Button"], **CHILD)
    state = state_of(game, None, *["gentle"] * (players - 1), deck="pictures")
    return state, None


WORST = (thirteen_ranks, eight_ranks, five_seats, long_names, all_pairs, match_result)

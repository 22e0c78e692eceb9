from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gofish_tui import Game
from gofish_tui.engine import DRAW, HOUSE_RULES, RANKS, Ask, Showed
from tests.support.decks import random_game

HOUSE = st.fixed_dictionaries({key: st.sampled_from(v) for key, v in HOUSE_RULES.items()})


@st.composite
def games(draw, moves=10_000):
    options = draw(st.one_of(HOUSE, st.just({"game": "deluxe"}), st.just({"game": "split"})))
    players = draw(st.integers(2, 4 if options.get("game") == "split" else 5))
    limit = moves if isinstance(moves, int) else draw(moves)
    return random_game(draw(st.integers(0, 10**6)), players, limit, **options)


def positions(game):
    record = game.to_record()
    again = Game.from_record({**record, "moves": []})
    yield again
    for move in record["moves"]:
        again.play(move)
        yield again


@given(games())
def test_games_end_and_cards_are_conserved(game):
    assert game.over
    for position in positions(game):
        views = [position.view(seat) for seat in range(len(game.players))]
        cards = [card for view in views for card in view.hand]
        cards += [card for book in views[0].books for card in book.cards]
        deck = game.to_record()["deck"].split()
        assert sorted(cards) == sorted(deck[: len(deck) - views[0].stock])
        assert views[0].hand_sizes == tuple(len(view.hand) for view in views)


@settings(max_examples=40)
@given(games())
def test_a_view_rewinds_to_what_it_was(game):
    for seat in (None, 0):
        final = game.view(seat)
        for position in positions(game):
            then = position.view(seat)
            assert final.at(len(then.history)) == then


@given(games(st.integers(0, 60)))
def test_legal_moves_are_exactly_those_without_a_fault(game):
    if not game.over:
        view = game.view(game.turn)
        every = [DRAW, *(Ask(seat, rank) for seat in range(6) for rank in RANKS)]
        assert set(view.legal_moves) == {move for move in every if view.fault(move) is None}


@settings(max_examples=200)
@given(games(st.integers(0, 50)), st.integers())
def test_rearranging_unseen_cards_leaves_the_view_equal(game, seed):
    view, record = game.view(0), game.to_record()
    seen = {*view.gained, *(card for book in view.books for card in book.cards)}
    seen |= {event.card for event in view.history if isinstance(event, Showed)}
    deck = record["deck"].split()
    stock = deck[len(deck) - view.stock :]
    # Cards that nobody has spoken of can change places without changing what was said.
    spoken = {getattr(event, "rank", None) for event in view.history}
    held = [card for card in deck if card not in seen and card[0] not in spoken]
    for movable in (stock, held):
        swaps = dict(zip(movable, Random(seed).sample(movable, len(movable)), strict=True))
        shuffled = " ".join(swaps.get(card, card) for card in deck)
        try:
            other = Game.from_record({**record, "deck": shuffled})
        except ValueError:  # the new hands made a book, which changed the game
            assert movable is held
            continue
        if movable is stock or len(other.view(0).books) == len(view.books):
            assert other.view(0) == view

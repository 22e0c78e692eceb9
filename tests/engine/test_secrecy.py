"""The order in which a player was dealt their cards is theirs alone to know."""

from collections import Counter
from random import Random

import pytest

from gofish_tui import Game
from tests.support.decks import random_game


@pytest.mark.parametrize("rules", [{}, {"game": "deluxe"}, {"game": "split"}, {"book_size": 2}])
def test_dealing_one_hand_in_another_order_changes_nobody_elses_view(rules):
    for seed in range(25):
        record = random_game(seed, 3, **rules).to_record()
        deck, start = record["deck"].split(), Game.from_record({**record, "moves": []})
        dealt = start.view(1).gained[: start.rules.hand_size(3)]
        if max(Counter(card[0] for card in dealt).values()) > start.rules.book_size:
            continue  # the first that came are laid, whichever they are
        places, others = sorted(map(deck.index, dealt)), Random(seed).sample(dealt, len(dealt))
        for place, card in zip(places, others, strict=True):
            deck[place] = card
        one, other = Game.from_record(record), Game.from_record({**record, "deck": " ".join(deck)})
        assert [one.view(seat) == other.view(seat) for seat in (None, 0, 2)] == [True] * 3

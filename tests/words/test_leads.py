from gofish_tui.words.leads import lead_by_move
from tests.support.decks import random_game


def scores_by_move(view):
    return [view.at(at).scores for at in [*view.decisions, len(view.history)]]


def test_the_lead_is_over_the_best_opponent():
    view = random_game(2, 3).view(None)
    assert lead_by_move(view, 1) == [b - max(a, c) for a, b, c in scores_by_move(view)]

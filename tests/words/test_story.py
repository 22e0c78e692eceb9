import re

from gofish_tui.engine import GAMES, Booked, plural
from gofish_tui.words.phrases import Voice
from gofish_tui.words.story import leads, turning_point
from tests.support.decks import random_game


def scores_by_move(view):
    return [view.at(at).scores for at in [*view.decisions, len(view.history)]]


def test_the_lead_is_over_the_best_opponent():
    view = random_game(2, 3).view(None)
    assert leads(view, 1) == [b - max(a, c) for a, b, c in scores_by_move(view)]


def test_the_turning_point_is_true_of_wins_losses_ties_and_early_leads():
    seen = set()
    for name in GAMES:
        for seed in range(40):
            view = random_game(seed, 2 + seed % 2, game=name).view(0)
            sentence = turning_point(view, Voice(view.players, 0))
            when, whose, ranks, outcome = re.fullmatch(
                r"(.+): (\S+) (\w+) (.+)\.", sentence
            ).groups()
            move = 0 if when == "From the start" else int(when.removeprefix("Move "))
            seat = 0 if whose == "your" else view.players.index(whose.removesuffix("'s"))
            starts = [0, *view.decisions, None]
            events = view.history[starts[move] : starts[move + 1]]
            assert (seat, ranks) in [(e.seat, plural(e.rank)) for e in events if type(e) is Booked]
            assert seat in view.winners and len(sentence) <= 70
            scores = scores_by_move(view)
            if outcome == "made it a tie":
                settled = [
                    len({each[w] for w in view.winners} | {max(view.scores)}) == 1
                    for each in scores
                ]
            else:
                settled = [
                    each[seat] == max(each) and each.count(each[seat]) == 1 for each in scores
                ]
            assert all(settled[move:]) and not (move and settled[move - 1])
            seen.add((outcome, bool(move)))
    assert len(seen) == 3


def test_an_unfinished_deal_has_no_turning_point():
    view = random_game(1, moves=5).view(0)
    assert turning_point(view, Voice(view.players, 0)) == ""

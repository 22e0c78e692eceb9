from dataclasses import replace

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.bots.coach import Hint, hint, memory
from gofish_tui.engine import CLASSIC, DRAW, Ask, Asked, Rules, Showed
from tests.bots.support import PLAIN_TABLES, on_turn, positions, stacked


def check_evidence(game: Game, given: Hint) -> None:
    view, target, rank = on_turn(game), given.move.target, given.move.rank
    assert game.position()["hands"][target].count(rank) >= given.at_least > 0
    if given.source == "counting":
        assert given.evidence is None
        return
    event = view.history[given.evidence]
    if given.source == "showed":
        assert isinstance(event, Showed)
        assert (event.seat, event.card[0]) == (target, rank)
    else:
        assert (event.seat, event.rank, event.got > 0) == (target, rank, given.source == "handed")
    for since in range(given.evidence + 1, len(view.history)):
        assert rank in game.view(target).at(since).held_ranks


def check_reason(game: Game, given: Hint) -> None:
    view, rules, move = on_turn(game), game.rules, given.move
    beliefs = memory(view)
    asks = [ask for ask in view.legal_moves if isinstance(ask, Ask)]
    best = max((beliefs[ask.target][ask.rank].chance for ask in asks), default=None)
    assert given.best_chance == best
    if move == DRAW:
        assert given.chance is None
        expected = "only move" if best is None else "no good ask" if best < 0.5 else "quiet draw"
        assert given.reason == expected
        return
    hand = game.position()["hands"][view.seat]
    held = hand.count(move.rank)
    assert (given.chance, given.held) == (beliefs[move.target][move.rank].chance, held)
    match given.reason:
        case "known":
            check_evidence(game, given)
        case "only move":
            assert view.legal_moves == [move]
        case "fishing":
            assert view.stock and given.chance < 0.25
            assert rules.lucky_draw == "match" or held == rules.book_size - 1
        case "book":
            assert held == rules.book_size - 1 and given.chance > 0 and given.completes_book
        case "likeliest":
            assert given.chance == pytest.approx(best, abs=0.005)
        case "already shown":
            assert memory(game.view(None))[view.seat][move.rank].at_least
        case "safe to show":
            assert sum(by_rank[move.rank].chance for by_rank in beliefs.values()) < 0.5
        case "most held":
            assert 1 < held == max(hand.count(ask.rank) for ask in asks)
        case _:
            assert given.reason == "judgement"


@pytest.mark.slow
def test_a_hint_is_the_experts_move_with_a_true_reason():
    reasons, sources = set(), set()
    matching = [(replace(CLASSIC, lucky_draw="match"), players) for players in (2, 3)]
    short = Rules.from_options({"ranks": 9, "ending": "out", "after_refill": "pass"})
    for seed, (rules, players) in enumerate([*PLAIN_TABLES, *matching, (short, 2), (short, 5)]):
        for game in positions(rules, ["easy", *["medium"] * (players - 1)], seed):
            if not game.over:
                given = hint(on_turn(game))
                assert given.move == make_bot("expert").choose(on_turn(game))
                assert (given.source is not None) == (given.reason == "known")
                check_reason(game, given)
                reasons.add(given.reason)
                sources.add(given.source)
    assert reasons >= {"known", "book", "likeliest", "already shown", "fishing", "no good ask"}
    assert sources >= {"asked", "handed", "counting"}


def test_the_fourth_king_is_traced_to_the_ask_that_gave_it_away():
    view = on_turn(stacked("2345KKK 89TJJQK 789TQAA", stock="234", moves="1:2 2:K 0:A"))
    given = hint(view)
    assert (str(given.move), given.reason, given.source) == ("1:K", "known", "asked")
    assert view.history[given.evidence] == Asked(1, 2, "K", 0)
    assert (given.chance, given.completes_book) == (1, True)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(ValueError, match="turn"):
        hint(stacked("2345678 89TJQKA").view(1))

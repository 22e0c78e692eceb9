from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gofish_tui.bots.coach import Belief, beliefs_by_seat
from gofish_tui.engine import CLASSIC, DELUXE, GAMES, Game
from tests.bots.support import PLAIN_TABLES, TABLES, played, positions, stacked
from tools.calibration import calibrate

LACKS = Belief(0, True, 0.0)


def holds(copies: int) -> Belief:
    return Belief(copies, False, 1.0)


def check_certainties(game: Game, seat: int | None, events: int) -> None:
    beliefs = beliefs_by_seat(game.view(seat).at(events))
    assert set(beliefs) == set(range(len(game.players))) - {seat}
    for other, by_rank in beliefs.items():
        held = Counter(card[0] for card in game.view(other).at(events).hand)
        assert "".join(by_rank) == game.rules.ranks
        for rank, belief in by_rank.items():
            assert belief.at_least <= held[rank]
            assert not (belief.lacks and held[rank])
            assert (belief.chance == 1, belief.chance == 0) == (belief.at_least > 0, belief.lacks)


@pytest.mark.slow
def test_certainties_hold_after_every_event_of_random_play():
    for seed, (rules, players) in enumerate(table for table in PLAIN_TABLES if table[1] < 4):
        game = played(rules, ["easy"] * players, seed)
        for events in range(len(game.view(0).history) + 1):
            check_certainties(game, [None, *range(players)][events % (players + 1)], events)


@pytest.mark.slow
def test_certainties_hold_under_every_house_rule():
    rng = Random(0)
    for seed, (rules, players) in enumerate(TABLES):
        game = played(rules, rng.choices(["easy", "hard"], k=players), seed)
        for events in rng.sample(range(len(game.view(0).history) + 1), 6):
            check_certainties(game, rng.randrange(players), events)


def test_an_ask_shows_the_asker_and_clears_the_target_until_they_draw():
    game = stacked("234567K 89TJJQK 889TQAA", stock="234", moves="1:K 2:2")
    beliefs = beliefs_by_seat(game.view(2))
    assert (beliefs[0]["K"], beliefs[0]["2"], beliefs[1]["K"]) == (holds(2), holds(1), LACKS)
    game.play("0:J")
    assert 0 < beliefs_by_seat(game.view(2))[1]["K"].chance < 0.15


def test_a_lucky_draw_is_known_only_when_it_is_shown():
    rules = replace(CLASSIC, lucky_draw="match")
    shown = stacked("2345678 9TTJJQK", stock="2", moves="1:2", rules=rules)
    assert beliefs_by_seat(shown.view(1))[0]["2"] == holds(2)
    secret = stacked("2345678 9TTJJQK", stock="2", moves="1:2")
    assert beliefs_by_seat(secret.view(1))[0]["2"] == holds(1)


def test_a_player_who_lays_a_pair_has_no_more_of_it():
    game = stacked("2345678 9TJQKA*", stock="3", moves="1:2", rules=DELUXE)
    assert beliefs_by_seat(game.view(1))[0]["3"] == LACKS


def test_nobody_else_holds_a_rank_whose_copies_are_all_placed():
    game = stacked("2345KKK 89TJJQK 789TQAA", stock="23", moves="1:2")
    assert not beliefs_by_seat(game.view(0))[2]["K"].lacks
    game = stacked("2345KKK 89TJJQK 789TQAA", stock="234", moves="1:2 2:K 0:A")
    assert beliefs_by_seat(game.view(0))[2]["K"] == LACKS


@pytest.mark.parametrize("rules", [CLASSIC, DELUXE], ids=["classic", "deluxe"])
def test_with_no_stock_a_lone_opponent_is_an_open_book(rules):
    cards_counted = 0
    for seed in range(5):
        for game in positions(rules, ["easy"] * 2, seed):
            if not game.view(0).stock:
                beliefs = beliefs_by_seat(game.view(0))[1]
                hand = "".join(rank * belief.at_least for rank, belief in beliefs.items())
                assert hand == game.position()["hands"][1]
                cards_counted += len(hand)
    assert cards_counted


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_chances_come_true_about_as_often_as_they_say(rules):
    result = calibrate(rules, games=30, seed=1)
    assert result.certainties > 100
    assert result.wrong_certainties == 0
    for bands in result.bands[:3], result.bands[3:6], result.bands[6:]:
        gap = sum(band.promised - band.came_true for band in bands)
        assert abs(gap) < 0.08 * sum(band.beliefs for band in bands)

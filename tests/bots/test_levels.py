import subprocess
import sys
from collections import Counter

import pytest

from gofish_tui import make_bot
from gofish_tui.bots import BOT_NAMES, LEVELS
from gofish_tui.bots.simulation import YARDSTICKS, make_player
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, Game
from tests.bots.support import PAIRS, TABLES, on_turn, played, positions, stacked


def choices(level: str, game: Game, tries: int = 120) -> Counter[str]:
    return Counter(str(make_player(level, seed).choose(on_turn(game))) for seed in range(tries))


def king_on_offer() -> Game:
    """Seat 1 has asked seat 2 for kings, and seat 0, now on turn, holds one."""
    return stacked("234567K 89TJJQK 889TQAA", stock="234", moves="1:2 2:K 0:A")


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"'greedy'.*gentle, easy, medium, hard, expert"):
        make_bot("greedy")


def test_each_level_has_five_names_of_its_own():
    names = [name for level in LEVELS for name in BOT_NAMES[level]]
    assert len(set(names)) == len(names) == 5 * len(LEVELS)
    assert all(name.isascii() and len(name) <= 8 for name in names)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_moves_only_on_its_turn(level):
    game = stacked("2345678 89TJQKA")
    for view in game.view(1), game.view(None), played(CLASSIC, ["hard"] * 2, 1).view(0):
        with pytest.raises(ValueError, match=r"turn|over"):
            make_bot(level).choose(view)


def test_gentle_asks_again_for_what_has_just_failed():
    game = stacked("2345678 9TTJJQK", stock="A9", moves="1:5 0:K")
    assert set(choices("gentle", game)) == {"1:5"}


def test_gentle_leaves_a_card_that_a_player_has_asked_for():
    assert "1:K" not in choices("gentle", king_on_offer())


def test_gentle_asks_for_a_rank_that_has_already_made_a_pair():
    assert set(choices("gentle", stacked("2345678 4499JQK", rules=PAIRS))) == {"1:4"}


def test_easy_asks_anything_even_with_a_sure_card_on_offer():
    game = king_on_offer()
    assert set(choices("easy", game)) == {str(move) for move in on_turn(game).legal_moves}


def test_easy_draws_half_the_time_in_split():
    assert 160 < choices("easy", stacked("2345678 89TJQKA", rules=SPLIT), 400)["draw"] < 240


@pytest.mark.parametrize("level", ["medium", "hard", "greedy", "steady"])
def test_a_card_just_asked_for_is_taken(level):
    assert set(choices(level, king_on_offer())) == {"1:K"}


def test_hard_remembers_what_medium_forgets():
    # Seat 1 asks for kings, and three turns later seat 0 draws one.
    game = stacked("2345678 9TTJJQK", stock="2939K9", moves="1:2 0:K 1:3 0:9 1:4 0:T")
    assert set(choices("hard", game)) == {"1:K"}
    assert {"1:K", "1:5"} < set(choices("medium", game))


def test_hard_avoids_a_player_who_had_none_until_they_draw():
    game = stacked("2223334 4556677 8899TTJ", stock="AAA", moves="1:4")
    assert set(choices("hard", game)) == {"1:2", "1:3", "2:2", "2:3", "2:4"}
    for move in "2:2", "2:5", "1:8":
        game.play(move)
    assert {"1:4", "2:2"} < set(choices("hard", game))


def test_hard_in_split_takes_the_known_rank_that_it_holds_most_of():
    game = stacked("2345QKK 6789TJA 6789TQK", "2345", "draw draw 1:Q draw draw 1:K", SPLIT)
    assert set(choices("hard", game)) == {"2:K"}


def test_hard_in_split_asks_for_a_pair_unless_that_is_known_to_fail():
    game = stacked("23456KK 6789TJA", rules=SPLIT)
    assert set(choices("hard", game)) == {"1:K"}
    game.play("1:K")
    game.play("0:A")
    assert set(choices("hard", game)) == {"draw"}


def test_hard_in_split_for_four_asks_for_a_pair_only_once():
    hands = "23456KK 6789TJA 6789TQA 2345JQA"
    game = stacked(hands, "789", "1:K draw draw draw", SPLIT)
    assert set(choices("hard", game)) == {"draw"}
    assert set(choices("medium", game)) == {"1:K", "2:K", "3:K"}


def test_medium_gives_up_a_round_of_failed_asks_in_split():
    game = stacked("2233445 6677889 TTJJQQK", moves="1:2 0:6 0:T", rules=SPLIT)
    assert set(choices("medium", game)) == {"draw"}
    assert "draw" not in choices("hard", game)


def test_medium_never_repeats_a_miss_in_split_for_two():
    moves = "1:2 0:6 1:3 0:7 1:4 0:8" + " draw 0:6" * 5
    game = stacked("2233445 6677889", "TJQKA", moves, SPLIT)
    assert set(choices("medium", game)) == {"draw"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_in_split_for_two_a_miss_is_tried_again_only_after_two_draws(level):
    game = stacked("23456KK 6789TJA", "789", "1:K draw", SPLIT)
    assert set(choices(level, game)) == {"draw"}
    game.play("draw")
    game.play("draw")
    assert set(choices(level, game)) == {"1:K"}


def test_steady_asks_for_its_most_held_rank_that_could_hit():
    game = stacked("2223345 6789TJQ")
    assert set(choices("steady", game)) == {"1:2"}
    game = stacked("2233457 26789TJ", moves="1:2")
    assert set(choices("steady", game)) == {"1:3"}


def test_steady_prefers_the_rank_with_most_draws_since_it_was_asked_for():
    game = stacked("2233445 6789TJQ", stock="AKK6", moves="1:2 0:6 1:3 0:7")
    assert set(choices("steady", game)) == {"1:4"}


def test_greedy_asks_for_the_rank_with_most_copies_unseen():
    assert set(choices("greedy", stacked("2223334 56789TJ"))) == {"1:4"}


def test_bsd_cycles_from_its_lowest_rank_or_else_asks_for_its_most_held():
    counts = choices("bsd", stacked("2345KKK 6789TJQ", "A7", "1:2 0:6"), 300)
    assert set(counts) == {"1:3", "1:K"}
    assert 70 < counts["1:K"] < 130


def test_bsd_follows_up_an_ask_when_it_comes_to_hold_the_rank():
    game = stacked("2345678 9TTJJQK", stock="29K4", moves="1:2 0:K 1:3 0:9")
    assert set(choices("bsd", game)) == {"1:K"}


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS + YARDSTICKS)
def test_a_table_of_one_level_finishes_every_game(level):
    for seed, (rules, players) in enumerate(TABLES):
        assert played(rules, [level] * (2 if level == "bsd" else players), seed).winners


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_careful_players_finish_split_where_nothing_forces_a_draw(level):
    for seed in range(30):
        assert played(SPLIT, [level] * 2, seed).winners


@pytest.mark.parametrize("level", LEVELS + YARDSTICKS)
def test_a_bot_used_across_seats_and_games_plays_as_a_new_one_would(level):
    veteran = make_player(level, 0)
    for seed, rules in enumerate([CLASSIC, CLASSIC, DELUXE, SPLIT]):
        for game in positions(rules, ["hard"] * 2, seed):
            if not game.over:
                view = on_turn(game)
                veteran._rng.seed(seed)
                assert veteran.choose(view) == make_player(level, seed).choose(view)


def test_playing_loads_nothing_heavy():
    script = """
import random, sys
from gofish_tui import make_bot
assert "gofish_tui.bots.network" not in sys.modules
from gofish_tui.bots.coach import hint
from gofish_tui.bots.simulation import deal
from gofish_tui.engine import CLASSIC
view = deal(CLASSIC, "AB", 1, random.Random(0)).view(0)
assert make_bot("expert").choose(view) == hint(view).move
assert not {"numpy", "multiprocessing"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)

"""The coach's chances are those that counting the possible deals gives."""

import json
from dataclasses import replace
from itertools import combinations
from math import comb, prod
from random import Random
from statistics import fmean

import pytest

from gofish_tui.bots.coach import beliefs_by_seat
from gofish_tui.engine import CLASSIC, DELUXE, SPLIT, Game
from tests.bots.support import PAIRS, on_turn, stacked, table_id
from tests.support.databases import DATA
from tools import check_chances


def test_at_the_deal_a_chance_is_that_of_dealing_a_hand():
    chance = beliefs_by_seat(on_turn(stacked("2345678 89TJQKA")))[1]["2"].chance
    assert chance == pytest.approx(1 - comb(42, 7) / comb(45, 7), abs=0.005)


def test_a_player_who_laid_a_pair_in_the_deal_seldom_has_a_third():
    view = on_turn(stacked("2345678 449TJQK", rules=DELUXE))
    # The hand's other cards are of different ranks. These are the unseen copies of each.
    others = [3] * 6 + [4] * 6 + [2]
    with_three = sum(map(prod, combinations(others, 4)))
    with_two = comb(3, 2) * sum(map(prod, combinations(others, 5)))
    exact = with_three / (with_three + with_two)
    assert beliefs_by_seat(view)[1]["4"].chance == pytest.approx(exact, abs=0.015)


def test_nothing_is_assumed_of_a_player_who_leaves_a_rank_that_was_shown():
    game = stacked("2345678 9TJQKAA 99TTJJQ", stock="KKA456", moves="1:2 0:9 0:T")
    # C could have taken A's two, and did not. But B had none, which leaves more for C.
    beliefs = beliefs_by_seat(game.view(0))[2]
    assert beliefs["2"].chance > beliefs["3"].chance


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        (CLASSIC, 2),
        (CLASSIC, 4),
        (DELUXE, 2),
        (DELUXE, 5),
        (SPLIT, 2),
        (SPLIT, 3),
        (replace(PAIRS, refill=5), 3),
        (replace(CLASSIC, lucky_draw="match", rank_count=9), 3),
    ],
    ids=table_id,
)
def test_chances_are_within_a_few_points_of_a_sample_of_the_deals(table):
    rng = Random(1)
    gaps = [gap for _ in range(2) for gap in check_chances.gaps(*table, 100_000, rng)]
    # The limits allow for the noise of so small a sample.
    assert fmean(gaps) < 0.03 and max(gaps) < 0.08


@pytest.mark.parametrize(
    ("name", "sampled"),
    [
        ("endgame-duel", {"0:3": 0.19}),
        ("endgame-crowd", {"0:7": 0.86, "0:T": 0.14, "3:T": 0.72, "4:7": 0.14, "4:T": 0.14}),
    ],
)
def test_the_last_few_cards_are_counted_exactly(name, sampled):
    """The figures are from a very long sample. Weights alone are over ten points out here."""
    beliefs = beliefs_by_seat(
        on_turn(Game.from_record(json.loads((DATA / f"{name}.json").read_text())))
    )
    given = {ask: beliefs[int(ask[0])][ask[2]].chance for ask in sampled}
    assert given == pytest.approx(sampled, abs=0.015)


def test_the_check_can_be_made(capsys):
    check_chances.main(["--positions", "1", "--shuffles", "100"])
    assert "points at worst" in capsys.readouterr().out

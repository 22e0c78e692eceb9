from itertools import combinations, pairwise

import pytest

from gofish_tui.bots import LEVELS
from gofish_tui.bots.anchors import RATING_MEANS
from gofish_tui.engine import GAMES
from tools.results import measure
from tools.tuning.fit_anchors import expected_win_rate, fit, main


@pytest.mark.parametrize("game", GAMES)
def test_ratings_rise_with_the_level_and_medium_is_a_newcomers(game):
    assert all(
        RATING_MEANS[game][lower] < RATING_MEANS[game][upper] for lower, upper in pairwise(LEVELS)
    )
    assert RATING_MEANS[game]["medium"] == 25


@pytest.mark.parametrize("game", GAMES)
def test_the_ratings_foretell_real_games(game):
    played = measure(GAMES[game], ["hard", "gentle"], 200, seed=1, workers=1)
    low, high = played.interval
    # One number a level cannot fit every pair: the fit itself is up to three points off.
    assert (
        low - 0.03
        < expected_win_rate(RATING_MEANS[game]["hard"], RATING_MEANS[game]["gentle"])
        < high + 0.03
    )


def test_fitting_recovers_the_ratings_behind_the_win_rates():
    mu = dict(zip(LEVELS, [12, 22, 25, 26, 33], strict=True))
    rates = {(a, b): expected_win_rate(mu[a], mu[b]) for a, b in combinations(LEVELS, 2)}
    assert fit(rates) == pytest.approx(mu, abs=0.01)


def test_the_table_can_be_made_even_from_clean_sweeps(capsys):
    main(["--games", "1"])
    assert capsys.readouterr().out.count("| 25.0 |") >= len(GAMES)

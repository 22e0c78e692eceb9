from datetime import date

import pytest

from gofish_tui.engine import Match
from gofish_tui.tables.progress.daily import DailyStanding
from gofish_tui.tables.progress.ladder import RUNGS
from gofish_tui.tables.values.history import DailyAttempt, ResultSummary, Standing, Tally
from gofish_tui.tables.values.link import SeatStatus, TableTally, Update
from gofish_tui.tables.values.setup import Occasion
from gofish_tui.words import occasions
from gofish_tui.words.reports import describe_table, rating_change, rating_line, rating_news
from tests.support.decks import random_game
from tests.support.tables import setup

TOP = len(RUNGS) - 1
DAY = "2026-01-05"


def result(*, won=True, target=None, **fields):
    games = (random_game(seed) for seed in range(50))
    game = next(game for game in games if game.winners == ((0,) if won else (1,)))
    seats = (SeatStatus("Ann", None, "here"), SeatStatus("Bo", "easy", "bot"))
    match = Match(game.rules, 2, target).with_deal_added(game.scores)
    fields["climbed_ladder"] = won
    return Update((1, game.moves_made), seats, (0,), {None: game.view(None)}, match, **fields)


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"next_setup": setup()}, "rematch"),
        ({"target": 50}, "next deal"),
        ({"next_setup": setup(game="split")}, "new game"),
        ({"occasion": Occasion("daily", DAY)}, "new game"),
        ({"occasion": Occasion("ladder")}, "next opponent"),
        ({"occasion": Occasion("ladder"), "won": False}, "try again"),
        ({"occasion": Occasion("ladder", rung=TOP)}, "rematch"),
    ],
)
def test_the_label_says_what_comes_next(fields, label):
    assert occasions.next_deal_label(result(**fields)) == label


def test_the_ladder_says_who_is_next():
    def news(rung, won):
        return occasions.ladder_news(result(won=won, occasion=Occasion("ladder", rung=rung)))

    assert RUNGS[4].name in news(3, True) and RUNGS[3].name in news(3, False)
    assert "top of the ladder" in news(TOP, True)
    assert occasions.describe_rung(TOP + 1).startswith("At the top")


@pytest.mark.parametrize(("gap", "words"), [(2, "2 above"), (0, "level with"), (-1, "1 below")])
def test_a_daily_score_is_set_against_par(gap, words):
    points = result().views[None].scores[0]
    update = result(occasion=Occasion("daily", DAY))
    summary = ResultSummary(par=points - gap, streak=3)
    against = f"{words} par ({points - gap})"
    assert (
        occasions.daily_result_line(update, summary)
        == f"You scored {points}, {against}. Streak: 3 days."
    )
    title, score, trail = occasions.daily_share_lines(update.views[None], update.occasion, summary)
    assert (title, score) == (
        f"Go Fish daily {DAY}, Classic",
        f"{points} points, {against}, streak 3",
    )
    assert trail.endswith("+") and set(trail) <= set("><= +-")


def test_practice_claims_no_streak():
    update = result(occasion=Occasion("practice", DAY), clock=30)
    summary = ResultSummary(par=7, streak=3)
    text = " ".join(
        [
            occasions.daily_result_line(update, summary),
            *occasions.daily_share_lines(update.views[None], update.occasion, summary),
        ]
    )
    assert text.count("practice") == 2 and "streak" not in text.lower()
    assert describe_table(update) == "Daily practice · Classic · 30s a move"


def test_an_ordinary_game_has_none_of_these():
    update = result(
        tallies=(TableTally("Ann", 1, 1), TableTally("Bo", 1, 0)), next_setup=setup(), code="x"
    )
    summary = ResultSummary()
    assert not (
        occasions.daily_result_line(update, summary)
        or occasions.daily_share_lines(update.views[None], update.occasion, summary)
    )
    assert not (occasions.ladder_news(update) or occasions.next_game_line(update))
    assert not occasions.table_tally_line(update)
    later = update._replace(tallies=(TableTally("Ann", 2, 2), TableTally("Bo", 2, 0)))
    assert not occasions.table_tally_line(later)
    later = later._replace(seats=(SeatStatus("Ann", None, "here"), SeatStatus("Bo", None, "here")))
    assert occasions.table_tally_line(later) == "Deals won at this table: Ann 2 of 2, Bo 0 of 2."


def test_the_board_shares_places_and_always_shows_the_player():
    scores = [12, 12, *range(11, -1, -1)]
    attempts = [DailyAttempt(DAY, f"p{n}", f"N{n}", "", 7, each) for n, each in enumerate(scores)]
    lines = occasions.daily_board_lines(attempts, "p12")
    assert lines[:3] == ["1. N0: 12 points", "1. N1: 12 points", "3. N2: 11 points"]
    assert lines[10:] == ["13. N12 (you): 1 point"]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (None, "Classic against Coral"),
        (DailyAttempt(DAY, "p", "Ann", "", 7), "Begun, and not finished"),
        (DailyAttempt(DAY, "p", "Ann", "", 7, 9), "Scored 9, 2 above par (7)"),
    ],
)
def test_home_says_how_the_day_stands(attempt, words):
    standing = DailyStanding(date.fromisoformat(DAY), attempt, 2)
    assert occasions.describe_daily(standing) == f"{words} · streak 2"


def test_a_rating_comes_with_its_last_change():
    standing = Standing("p", "Ann", Tally(), rating=950, rated_games=3)
    assert rating_line(standing) == "Rating 950 after 3 rated games."
    assert rating_change([970, 950]) == "Your rating is down 20, to 950."
    assert rating_change([950, 950]) == "Your rating stays at 950."
    assert rating_line(standing._replace(rating=None)).startswith("No rating yet")


@pytest.mark.parametrize(
    ("ratings", "helped", "words"),
    [
        ([950, 970], (), "up 20"),
        ([950, 950], (0,), "With help, this deal could not raise your rating."),
        ([], (0,), "With help"),
        ([1400, 1400], (), "stays at 1400: only stronger opponents can raise it."),
    ],
)
def test_a_rating_that_has_not_moved_says_why(ratings, helped, words):
    assert words in rating_news(result(helped_seats=helped), ratings)

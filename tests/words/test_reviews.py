"""A review's sentences: each is true, and none disagrees with another or with the hint."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import cache
from random import Random
from typing import get_args

import pytest

from gofish_tui.bots.coach import (
    GOOD_GRADES,
    Decision,
    JudgedMoves,
    Mistake,
    ReportedMistake,
    Review,
    beliefs_by_seat,
    hint,
    review,
)
from gofish_tui.bots.coach.reviews import MIN_ACCURACY_FOR_GRADE
from gofish_tui.engine import CLASSIC, DRAW, Game, rank_label
from gofish_tui.words.coaching import explain_hint, explain_luck, review_headline, tell_review
from gofish_tui.words.phrases import Voice
from tests.bots.support import PLAIN_TABLES, TABLES, played
from tests.support.databases import DATA

LEVELS = ("gentle", "easy", "medium", "hard", "steady")


def told(record, seat):
    view = Game.from_record(record).view(seat)
    return tell_review(review(record, [seat])[0], view, Voice(view.players, None))


def case(name):
    return json.loads((DATA / f"{name}.json").read_text())


@cache
def many_reviews():
    """The view and the review of every seat, in games of every kind."""
    reviews = []
    for seed, (rules, players) in enumerate([*PLAIN_TABLES * 6, *TABLES[11::9]]):
        game = played(rules, Random(seed).choices(LEVELS, k=players), seed)
        reviews += [(game.view(seat), each) for seat, each in enumerate(review(game.to_record()))]
    return reviews


def is_as_named(mistake, view, made, best):
    """Whether the mistake's name is true, judged from the hand and the memory panel."""
    beliefs = beliefs_by_seat(view)
    held = Counter(card[0] for card in view.hand)

    def chance(move):
        return None if move == DRAW else beliefs[move.target][move.rank].chance

    def makes_book(ask):
        least = max(1, beliefs[ask.target][ask.rank].at_least)
        return chance(ask) > 0 and held[ask.rank] + least >= view.rules.book_size

    def is_shown(ask):
        return hint(view).options[ask].is_rank_revealed

    # A hit keeps the turn, so taking a sure card gives nothing up.
    assert chance(made) != 1 or view.rules.ask_or_draw
    checks = {
        "sure card": lambda: chance(best) == 1 != chance(made),
        "hopeless": lambda: chance(made) == 0 != chance(best),
        "book": lambda: makes_book(best) and not makes_book(made),
        "fewer held": lambda: held[made.rank] < held[best.rank] == max(held.values()),
        "worse odds": lambda: chance(best) > chance(made) + 0.04,
        "new rank": lambda: not is_shown(made) and (best == DRAW or is_shown(best)),
        "long shot": lambda: best == DRAW and chance(made) < 0.2,
        "drew": lambda: made == DRAW and makes_book(best) and chance(best) > 0.19,
    }
    return checks[mistake]()


@pytest.mark.slow
def test_every_listed_move_and_each_of_its_repeats_is_the_mistake_named():
    kinds = Counter()
    for view, found in many_reviews():
        for moment in found.moments:
            for each in (moment.decision, *moment.repeats):
                assert is_as_named(moment.mistake, view.at(each.at), each.move, each.best_move)
                kinds[moment.mistake] += 1
    assert set(kinds) == set(get_args(Mistake)) and kinds.total() > 1000


@pytest.mark.slow
def test_a_listed_move_has_the_hand_the_odds_and_the_hints_own_reason():
    for view, found in many_reviews():
        voice = Voice(view.players, None)
        for moment, line in zip(found.moments, tell_review(found, view, voice)[2:], strict=True):
            faced = view.at(moment.decision.at)
            given = hint(faced)
            assert moment.hint == given and line.startswith(f"Move {moment.number}. ")
            assert f"Hand: {' '.join(rank_label(card[0]) for card in faced.hand)}." in line
            asks = [move for move in (moment.decision.move, given.move) if move != DRAW]
            odds = re.findall(
                r"\((.*?)\)", line.replace("sure)", "100%)").replace("no chance", "0%")
            )
            assert odds == [
                f"{beliefs_by_seat(faced)[ask.target][ask.rank].chance:.0%}" for ask in asks
            ]
            # The hint counts turns back, where the review names the move.
            when = r"last turn|\w+ turns ago|on move \d+"
            hinted = re.sub(when, "", explain_hint(given, faced, voice))
            assert re.sub(when, "", line).endswith(hinted[1:])
            if earlier := re.search(r"on move (\d+) and still", line):
                event = view.history[view.decisions[int(earlier[1]) - 1]]
                assert (event.seat, event.rank) == (given.move.target, given.move.rank)


@pytest.mark.slow
def test_a_poor_grade_always_has_something_at_stake_and_something_to_learn():
    poor = [found for _, found in many_reviews() if found.grade not in (None, *GOOD_GRADES)]
    assert len(poor) > 50 and all(
        found.moments and found.judged_moves.cost >= 0.25 for found in poor
    )


def test_taking_a_sure_card_is_no_mistake_while_a_hit_keeps_the_turn():
    record = case("sure-card")
    (move,) = (each for each in review(record)[0].judged_moves.decisions if each.number == 20)
    assert move.cost > 0.05
    assert not any(line.startswith("Move 20.") for line in told(record, 0))


def test_small_mistakes_that_add_up_are_named_together():
    first, _, move = told(case("poor-grade-no-move"), 0)
    assert first.startswith("Guppy: Little was at stake")
    assert move.startswith("Move 3. Drawing instead of asking cost about 0.14 triples in all,")
    assert "here and on moves 5, 7 and 13. Hand: 5 5 10 Q A." in move


def review_with(cost, share):
    """Of four like choices, which together cost that share of what random ones would."""
    decision = Decision(
        at=0, number=1, move=DRAW, best_move=DRAW, cost=cost / 4, mean_legal_move_cost=0
    )
    return Review(
        CLASSIC,
        JudgedMoves((replace(decision, mean_legal_move_cost=cost / 4 / share),) * 4),
        (),
        0.0,
    )


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (review_with(0.1, 1.5), "Little was at stake: accuracy 16, but the choices cost only"),
        (
            review_with(1.0, 1.5),
            "No simple lesson, so not graded. The choices cost about 1.00 books.",
        ),
        (replace(review_with(1e-9, 1e-9), helped=True), "Helped, so not graded."),
    ],
)
def test_no_grade_is_given_where_it_would_mislead(found, words):
    assert review_headline(found).startswith(words) and found.grade is None


def test_the_accuracy_shown_always_earns_the_grade_given():
    for share in range(1, 345):
        found = review_with(1.0, share / 1000)
        grade, shown = re.match(r"(\w+) play: accuracy (\d+)", review_headline(found)).groups()
        assert grade.lower() == next(
            name for name in MIN_ACCURACY_FOR_GRADE if int(shown) >= MIN_ACCURACY_FOR_GRADE[name]
        )


@pytest.mark.parametrize(
    ("luck", "unexplained_margin", "words"),
    [
        (0.1, -1.0, "Luck was about even with hard's."),
        (0.2, -1.0, "Luck was a little better than hard's, worth about 0.2 books."),
        (-0.6, -1.0, "Luck was a little worse than hard's, costing about 0.6 books."),
        (1.23, 2.0, "Luck was good beside hard's, worth about 1.2 books."),
        (-1.23, None, "Luck was bad beside hard's, costing about 1.2 books."),
        (-1.23, 1.0, "Luck was hard to measure in this deal."),
        (3.0, 0.5, "Luck was hard to measure in this deal."),
        (0.2, 3.0, "Luck was hard to measure in this deal."),
    ],
)
def test_luck_is_told_beside_the_rivals_and_never_against_the_result(
    luck, unexplained_margin, words
):
    view = played(CLASSIC, ["easy", "hard"], 1).view(0)
    found = replace(review_with(1, 1), luck=luck, unexplained_margin=unexplained_margin)
    assert explain_luck(found, view, Voice(view.players, None)) == words


@pytest.mark.slow
def test_the_two_players_of_a_duel_are_told_opposite_luck():
    duels = [found for view, found in many_reviews() if len(view.players) == 2]
    pairs = {
        frozenset((one.luck_verdict, other.luck_verdict))
        for one, other in zip(duels[::2], duels[1::2], strict=True)
    }
    assert {"good", "bad"} in pairs
    slight = {"slightly good", "slightly bad"}
    assert all(pair in ({"good", "bad"}, slight, {"even"}, {"unclear"}) for pair in pairs)


@pytest.mark.slow
def test_the_luck_told_to_a_table_sums_to_about_nothing():
    tables = defaultdict(list)
    for view, found in many_reviews():
        tables[view.history].append(explain_luck(found, view, Voice(view.players, None)))
    measured = [" ".join(lines) for lines in tables.values() if "hard to" not in " ".join(lines)]
    for words in measured:
        figures = re.findall(r"(worth|costing) about ([\d.]+)", words)
        total = sum(float(size) * (1 if way == "worth" else -1) for way, size in figures)
        assert abs(total) <= 0.15 * words.count("even") + 0.051 * len(figures), words
    assert len(measured) > 30


@pytest.mark.slow
def test_a_total_is_never_shown_smaller_than_its_parts():
    for view, found in many_reviews():
        words = " ".join(tell_review(found, view, Voice(view.players, None)))
        if found.moments and found.ungraded_reason != "few choices":
            total, *parts = map(Decimal, re.findall(r"cost (?:only )?about ([\d.]+)", words))
            assert len(parts) == len(found.moments) and total >= sum(parts)


def test_parts_that_round_up_raise_the_total():
    found = review_with(0.323, 0.1)
    decision = found.judged_moves.decisions[0]
    moments = [
        ReportedMistake("book", replace(decision, cost=cost), None, ()) for cost in (0.256, 0.067)
    ]
    assert review_headline(replace(found, moments=moments)).endswith("cost about 0.33 books.")


def test_the_experts_moves_are_not_said_to_be_free():
    assert review_headline(review_with(1e-9, 1e-9)) == (
        "Masterly play: accuracy 99. No move cost anything worth noting."
    )


def test_asking_again_and_again_at_long_odds_is_a_lesson_in_split():
    first, _, move = told(case("long-odds-again"), 0)
    assert first.startswith("Ann: Room to improve")
    assert move.startswith("Move 27. Asking at worse odds") and "here and on" in move

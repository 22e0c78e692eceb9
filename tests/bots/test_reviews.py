from random import Random
from statistics import fmean

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.bots.coach import (
    PRAISE,
    Luck,
    accuracy,
    judge_play,
    lesson,
    memory,
    missed_sure_asks,
    review,
)
from gofish_tui.engine import CLASSIC, DELUXE, DRAW, GAMES, SPLIT, Ask, RecordError, read_move
from gofish_tui.words.coaching import explain_luck
from tests.bots.support import PLAIN_TABLES, TABLES, on_turn, played, stacked, table_id
from tools.tuning import check_costs, fit_costs

#: Seat 1 has asked for kings, and seat 2 for aces. Seat 0 is on turn, and holds both.
HANDS, STOCK, OPENING = "234AKKK 489TJQK 789TQAA", "56756", "1:2 2:K 1:A"


def missed_after(moves):
    view = stacked(HANDS, STOCK, f"{OPENING} {moves}").view(0)
    return [(each.number, str(each.move)) for each in missed_sure_asks(view)]


def test_ending_the_turn_with_a_sure_card_untaken_is_a_miss():
    (missed,) = missed_sure_asks(stacked(HANDS, STOCK, f"{OPENING} 1:3").view(0))
    assert (missed.number, missed.move) == (4, Ask(1, "3"))
    assert set(missed.sure) == {Ask(1, "K"), Ask(2, "A")}


def test_taking_one_sure_card_before_another_is_no_miss():
    assert missed_after("2:A 1:K") == []


def test_a_guess_that_keeps_the_turn_is_no_miss_yet():
    assert missed_after("1:4 1:K") == []
    assert missed_after("1:4 1:3") == [(5, "1:3")]


def test_drawing_past_a_sure_triple_is_a_miss():
    game = stacked("23456KK 6789TJA 6789TQK", "23456", "draw draw 1:K draw", SPLIT)
    (missed,) = missed_sure_asks(game.view(0))
    assert (missed.move, missed.sure) == (DRAW, (Ask(2, "K"),))


def test_leaving_a_sure_book_is_the_moment_that_mattered():
    found = review(stacked(HANDS, STOCK, f"{OPENING} 1:3").view(0))
    moment = max(found.moments, key=lambda moment: moment.decision.cost)
    assert (moment.number, moment.lesson.why) == (4, "sure card")
    assert moment.decision.best in {Ask(1, "K"), Ask(2, "A")}
    assert moment.decision.cost > 0.1


def test_a_mistake_made_twice_is_one_moment():
    found = review(stacked(HANDS, STOCK, f"{OPENING} 1:4 1:3").view(0))
    assert [str(each.best) for each in found.play.decisions[1:]] == ["1:K", "1:K"]
    assert [str(moment.decision.best) for moment in found.moments].count("1:K") == 1


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_following_every_hint_costs_nothing(rules):
    game = played(rules, ["expert", "easy", "easy"], 1)
    found = review(game.view(0))
    assert (found.play.cost, found.play.accuracy, found.moments) == (0, 100, ())
    assert not missed_sure_asks(game.view(0))
    assert review(game.view(1)).moments


def test_play_can_go_on_from_a_moment_and_a_record_gives_the_same_accuracy():
    game = played(CLASSIC, ["medium", "easy"], 2)
    record, found = game.to_record(), review(game.view(1))
    assert accuracy(record, 1) == found.play.accuracy
    assert accuracy({**record, "moves": record["moves"][:2]}, 1) is None
    assert found.moments
    for moment in found.moments:
        before = Game.from_record({**record, "moves": record["moves"][: moment.number - 1]})
        assert on_turn(before) == game.view(1).at(moment.decision.at)


def test_a_watcher_has_no_moves_to_review():
    found = review(played(CLASSIC, ["hard"] * 2, 1).view(None))
    assert (found.play.decisions, found.play.grade, found.luck.points) == ((), None, 0)


def test_a_review_is_in_order_at_any_table():
    for seed, (rules, players) in enumerate(PLAIN_TABLES + TABLES[len(PLAIN_TABLES) :: 7]):
        game = played(rules, ["easy", *["medium"] * (players - 1)], seed)
        view, moves = game.view(0), game.to_record()["moves"]
        found = review(view)
        for each in found.play.decisions:
            assert str(each.move) == moves[each.number - 1]
            assert each.best == make_bot("expert").choose(view.at(each.at))
            assert 0 <= each.cost < 4
        assert 0 < found.play.accuracy <= 100
        assert len(found.moments) <= 3


def with_unseen_cards_swapped(game, rng):
    """The same moves from another deck, or None if seat 0 could tell."""
    record, view = game.to_record(), game.view(0)
    deck = record["deck"].split()
    seen = {*view.gained, *(card for book in view.books for card in book.cards)}
    one, other = rng.sample([at for at, card in enumerate(deck) if card not in seen], 2)
    deck[one], deck[other] = deck[other], deck[one]
    try:
        swapped = Game.from_record({**record, "deck": " ".join(deck)})
    except RecordError:
        return None
    return swapped if swapped.view(0) == view else None


@pytest.mark.parametrize("table", [t for t in PLAIN_TABLES if t[1] in (2, 4)], ids=table_id)
def test_swapping_cards_that_the_seat_never_saw_changes_no_cost(table):
    rules, players = table
    record, rng = played(rules, ["easy"] * players, 3).to_record(), Random(1)
    game = Game.from_record({**record, "moves": record["moves"][:14]})
    others = [with_unseen_cards_swapped(game, rng) for _ in range(60)]
    others = [other for other in others if other and other.position() != game.position()]
    assert others and review(game.view(0)).play.cost > 0
    assert all(review(other.view(0)) == review(game.view(0)) for other in others[:3])


def test_what_came_of_a_move_changes_no_cost():
    hit, miss = (stacked(f"2223456 {card}89TJQK", moves="1:6").view(0) for card in "67")
    assert judge_play(hit) == judge_play(miss)
    assert review(hit).luck.asks > 0 > review(miss).luck.asks


def test_a_draw_that_matches_the_hand_is_good_luck():
    good, bad = (review(stacked("2223456 789TJQK", card, "1:6").view(0)).luck for card in "2A")
    assert good.asks == bad.asks
    assert good.draws > bad.draws + 0.1


@pytest.mark.parametrize(
    ("asks", "draws", "told"),
    [
        (0.9, -0.7, "Luck was about even."),
        (1.5, -0.3, "Luck was good, worth about 1.2 books, mostly in which asks hit."),
        (0.2, 1.0, "Luck was good, worth about 1.2 books, mostly in the cards dealt and drawn."),
        (-1.0, -0.2, "Luck was bad, costing about 1.2 books, mostly in which asks hit."),
        (0.3, -1.5, "Luck was bad, costing about 1.2 books, mostly in the cards dealt and drawn."),
    ],
)
def test_luck_is_told_with_where_most_of_it_fell(asks, draws, told):
    assert explain_luck(Luck(asks, draws), CLASSIC) == told


@pytest.mark.parametrize("rules", [CLASSIC, DELUXE], ids=["classic", "deluxe"])
def test_luck_foretells_the_score_and_not_the_skill(rules):
    games = [played(rules, ["easy", "medium"], seed) for seed in range(24)]
    results = sorted((review(game.view(0)).luck.points, game.scores[0]) for game in games)
    luck, scores = zip(*results, strict=True)
    assert fmean(scores[12:]) > fmean(scores[:12]) + 1
    assert abs(fmean(luck)) < 0.7


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_summed_costs_are_what_random_play_really_loses(rules):
    easy, expert = (
        check_costs.run_trial(rules, ["medium"] * 3, 120, reviews, 1, player)
        for player, reviews in (("easy", 40), ("expert", 0))
    )
    loss = fmean(expert.scores) - fmean(easy.scores)
    assert fmean(play.cost for play in easy.plays) == pytest.approx(loss, rel=1 / 3)
    assert fmean(play.grade in PRAISE for play in easy.plays) <= 0.1


def test_one_games_accuracy_tells_hard_from_easy():
    hard, easy = (
        check_costs.run_trial(CLASSIC, ["medium"], 30, 30, 1, p) for p in ("hard", "easy")
    )
    assert check_costs.share_above(hard, easy) > 0.8


@pytest.mark.parametrize(
    ("position", "made", "best", "why"),
    [
        ((HANDS, STOCK, OPENING), "1:3", "1:K", "sure card"),
        ((HANDS, STOCK, OPENING), "2:A", "1:K", "sure book"),
        (("23456KK 6789TJA", "", "1:6"), "1:6", "1:K", "hopeless"),
        (("2345KKK 6789TJA", "", ""), "1:2", "1:K", "book"),
        (("23456KK 6789TJA", "", ""), "1:2", "1:K", "more held"),
        (("234567K 89TJJQQ", "AA", "1:2 0:8"), "1:2", "1:3", "drawn since"),
        (("234567K 89TJJQQ", "AA", "1:2 0:8"), "1:3", "1:2", "new rank"),
        (("23456KK 6789TJA", "", ""), "1:K", "1:2", "likelier"),
        (("234567K 89TJJQQ", "", ""), "1:2", "1:3", "judgement"),
        (("23456KK 6789TJA", "", "", SPLIT), "1:K", "draw", "long shot"),
        (("23456KK 6789TJA", "", "", SPLIT), "1:2", "draw", "long shot"),
        (("23456KK 6789TJA", "", "", SPLIT), "draw", "1:K", "worth asking"),
    ],
)
def test_a_lesson_is_the_plainest_difference_between_two_moves(position, made, best, why):
    view = on_turn(stacked(*position))
    found = lesson(view, read_move(made), read_move(best))
    assert found.why == why
    for option in filter(None, [found.made, found.best]):
        assert option.chance == memory(view)[option.ask.target][option.ask.rank].chance


def test_fitting_writes_costs_and_luck_and_the_check_can_be_made(tmp_path, capsys):
    pytest.importorskip("numpy")
    fit_costs.main(["book3-duel", "--games", "1", "--into", str(tmp_path)])
    assert "book3-duel --games 1" in (tmp_path / "book3-duel.txt").read_text().splitlines()[0]
    assert "drew_known" in (tmp_path / "book3-duel.json").read_text()
    check_costs.main(["--games", "1", "--rules", '{"game": "split"}', "--players", "2"])
    assert "| Split for 2 | bsd |" in capsys.readouterr().out

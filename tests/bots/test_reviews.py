from random import Random
from statistics import fmean, stdev

import pytest

from gofish_tui import Game, make_bot
from gofish_tui.bots.coach import GOOD_GRADES, hint, judge_moves, missed_sure_asks, review
from gofish_tui.bots.coach.luck import luck
from gofish_tui.bots.coach.mistakes import mistake_in
from gofish_tui.engine import CLASSIC, DELUXE, DRAW, GAMES, SPLIT, Ask, RecordError, read_move
from tests.bots.support import PLAIN_TABLES, TABLES, on_turn, played, stacked, table_id
from tools.tuning import check_costs, check_luck, fit_costs

#: Seat 1 has asked for kings, and seat 2 for aces. Seat 0 is on turn, and holds both.
HANDS, STOCK, OPENING = "234AKKK 489TJQK 789TQAA", "56756", "1:2 2:K 1:A"


def missed_after(moves):
    view = stacked(HANDS, STOCK, f"{OPENING} {moves}").view(0)
    return [(each.number, str(each.move)) for each in missed_sure_asks(view)]


def test_ending_the_turn_with_a_sure_card_untaken_is_a_miss():
    (missed,) = missed_sure_asks(stacked(HANDS, STOCK, f"{OPENING} 1:3").view(0))
    assert (missed.number, missed.move) == (4, Ask(1, "3"))
    assert set(missed.sure_asks) == {Ask(1, "K"), Ask(2, "A")}


def test_taking_one_sure_card_before_another_is_no_miss():
    assert missed_after("2:A 1:K") == []


def test_a_guess_that_keeps_the_turn_is_no_miss_yet():
    assert missed_after("1:4 1:K") == []
    assert missed_after("1:4 1:3") == [(5, "1:3")]


def test_drawing_past_a_sure_triple_is_a_miss():
    game = stacked("23456KK 6789TJA 6789TQK", "23456", "draw draw 1:K draw", SPLIT)
    (missed,) = missed_sure_asks(game.view(0))
    assert (missed.move, missed.sure_asks) == (DRAW, (Ask(2, "K"),))


def review_of(game, seat=0):
    return review(game.to_record(), [seat])[0]


def test_leaving_a_sure_book_is_the_moment_that_mattered():
    found = review_of(stacked(HANDS, STOCK, f"{OPENING} 1:3"))
    moment = max(found.moments, key=lambda moment: moment.cost)
    assert (moment.number, moment.mistake) == (4, "sure card")
    assert moment.decision.best_move in {Ask(1, "K"), Ask(2, "A")}
    assert moment.decision.cost > 0.1


def test_a_mistake_made_twice_is_one_moment():
    found = review_of(stacked(HANDS, STOCK, f"{OPENING} 1:4 1:3"))
    (moment,) = (each for each in found.moments if each.mistake == "sure card")
    assert {moment.number, *(each.number for each in moment.repeats)} == {4, 5}
    assert moment.cost == pytest.approx(sum(each.cost for each in found.judged_moves.decisions[1:]))


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_following_every_hint_costs_nothing(rules):
    game = played(rules, ["expert", "easy", "easy"], 1)
    found = review_of(game)
    assert (found.judged_moves.cost, found.accuracy, found.moments) == (0, 100, ())
    assert not missed_sure_asks(game.view(0))
    assert review_of(game, 1).moments


@pytest.mark.parametrize(("helped", "grades"), [([1], 1), ([0, 1], 0), (1, 2), ("01", 2)])
def test_only_the_seats_that_a_record_lists_as_helped_lose_their_grade(helped, grades):
    record = {**played(CLASSIC, ["expert"] * 2, 1).to_record(), "helped": helped}
    assert [each.grade for each in review(record)] == [*["masterly"] * grades, None, None][:2]


def test_play_can_go_on_from_a_moment():
    game = played(CLASSIC, ["medium", "easy"], 2)
    record = game.to_record()
    found = review_of(game, 1)
    assert found.moments
    for moment in found.moments:
        before = Game.from_record({**record, "moves": record["moves"][: moment.number - 1]})
        assert on_turn(before) == game.view(1).at(moment.decision.at)


@pytest.mark.slow
def test_a_review_is_in_order_at_any_table():
    for seed, (rules, players) in enumerate(PLAIN_TABLES + TABLES[len(PLAIN_TABLES) :: 7]):
        game = played(rules, ["easy", *["medium"] * (players - 1)], seed)
        view, moves = game.view(0), game.to_record()["moves"]
        found = review_of(game)
        for each in found.judged_moves.decisions:
            assert str(each.move) == moves[each.number - 1]
            assert each.best_move == make_bot("expert").choose(view.at(each.at))
            assert 0 <= each.cost < 4
        assert 0 < found.judged_moves.accuracy <= 100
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
def test_swapping_cards_that_the_seat_never_saw_changes_no_cost_or_reason(table):
    rules, players = table
    record, rng = played(rules, ["easy"] * players, 3).to_record(), Random(1)
    game = Game.from_record({**record, "moves": record["moves"][:14]})
    others = [with_unseen_cards_swapped(game, rng) for _ in range(60)]
    others = [other for other in others if other and other.position() != game.position()]
    found = review_of(game)
    assert others and found.judged_moves.cost > 0
    for other in map(review_of, others[:3]):
        assert (other.judged_moves, other.moments) == (found.judged_moves, found.moments)


def test_what_came_of_a_move_changes_no_cost():
    hit, miss = (stacked(f"2223456 {card}89TJQK", "A", "1:6") for card in "67")
    assert judge_moves(hit.view(0)) == judge_moves(miss.view(0))
    assert luck(hit)[0] > luck(miss)[0]


def test_a_draw_that_matches_the_hand_is_good_luck():
    good, bad = (luck(stacked("2223456 789TJQK", card, "1:6"))[0] for card in "2A")
    assert good > bad + 0.1


@pytest.mark.parametrize("table", PLAIN_TABLES, ids=table_id)
def test_the_tables_luck_sums_to_nothing(table):
    rules, players = table
    by_seat = luck(played(rules, ["steady", *["medium"] * (players - 1)], 1))
    assert any(by_seat) and sum(by_seat) == pytest.approx(0)


@pytest.mark.parametrize("rules", [CLASSIC, DELUXE], ids=["classic", "deluxe"])
def test_luck_foretells_the_score_and_not_the_skill(rules):
    games = [played(rules, ["easy", "medium"], seed) for seed in range(24)]
    lucks, scores = zip(*sorted((luck(game)[0], game.scores[0]) for game in games), strict=True)
    assert fmean(scores[12:]) > fmean(scores[:12]) + 1
    assert abs(fmean(lucks)) < 2.5 * stdev(lucks) / len(lucks) ** 0.5


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_play_and_luck_account_for_most_of_a_duels_margin(rules):
    rows = check_luck.accounts(rules, players=2, games=50, seed=1)
    assert check_luck.left_over(rows) < 0.65 * check_luck.typical_margin(rows)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_summed_costs_are_what_random_play_really_loses(rules):
    easy, expert = (
        check_costs.run_trial(rules, ["medium"] * 3, 120, reviews, 1, player)
        for player, reviews in (("easy", 40), ("expert", 0))
    )
    loss = fmean(expert.scores) - fmean(easy.scores)
    assert fmean(play.cost for play in easy.plays) == pytest.approx(loss, rel=1 / 3)
    assert fmean(play.grade in GOOD_GRADES for play in easy.plays) <= 0.1


def test_one_games_accuracy_tells_hard_from_easy():
    hard, easy = (
        check_costs.run_trial(CLASSIC, ["medium"], 30, 30, 1, p) for p in ("hard", "easy")
    )
    assert check_costs.share_above(hard, easy) > 0.8


@pytest.mark.parametrize(
    ("position", "made", "mistake"),
    [
        ((HANDS, STOCK, OPENING), "1:3", "sure card"),
        ((HANDS, STOCK, OPENING), "2:A", None),
        (("23456KK 789TJQA", "", "1:6 0:7"), "1:6", "fewer held"),
        (("234567K 89TJJQQ", "", ""), "1:K", None),
    ],
)
def test_a_move_is_a_mistake_only_if_the_hints_reason_tells_the_two_apart(position, made, mistake):
    view = on_turn(stacked(*position))
    assert mistake_in(read_move(made), hint(view), view) == mistake


@pytest.mark.slow
def test_fitting_writes_costs_and_luck_and_the_check_can_be_made(tmp_path, capsys):
    pytest.importorskip("numpy")
    fit_costs.main(["book3-duel", "--games", "1", "--into", str(tmp_path)])
    assert "book3-duel --games 1" in (tmp_path / "book3-duel.txt").read_text().splitlines()[0]
    assert "drew to 1 against 1, early" in (tmp_path / "book3-duel.json").read_text()
    check_costs.main(["--games", "1", "--rules", '{"game": "split"}', "--players", "2"])
    assert "| Split for 2 | bsd |" in capsys.readouterr().out
    check_luck.main(["--games", "1"])
    assert "| Split for 4 |" in capsys.readouterr().out

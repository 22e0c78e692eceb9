"""One stacked deck for each sentence of docs/rules.md."""

from random import Random

import pytest

from gofish_tui import IllegalMove, dealing
from gofish_tui.bots.simulation import deal
from gofish_tui.engine import (
    CLASSIC,
    DELUXE,
    SPLIT,
    Drew,
    Game,
    Match,
    PassedOver,
    Rules,
    RulesError,
    Showed,
    cut,
    cutter,
    draw_for_dealer,
    leaders,
)
from tests.support.decks import NAMES, hands, played, random_game, stacked


class TestAllGames:
    def test_lowest_card_deals_and_ace_is_high(self):
        assert draw_for_dealer(3, iter(["AS", "3H", "KD"]))[0] == 1

    def test_only_those_tied_for_lowest_draw_again(self):
        dealer, rounds = draw_for_dealer(3, iter(["2S", "9H", "2D", "KC", "QC"]))
        assert (dealer, rounds[1]) == (2, ((0, "KC"), (2, "QC")))

    def test_jokers_sit_the_draw_out(self):
        assert draw_for_dealer(2, iter(["*R", "5S", "*B", "4S"])) == (1, (((0, "5S"), (1, "4S")),))

    def test_the_player_on_the_dealers_right_cuts(self):
        assert (cutter(0, 4), cutter(2, 4)) == (3, 1)
        assert cut("abcde", 2) == tuple("cdeab")

    def test_cards_go_out_singly_from_the_dealers_left_who_moves_first(self):
        deck = random_game(1).to_record()["deck"].split()
        game = Game(CLASSIC, NAMES[:3], 1, deck)
        assert game.turn == 2
        assert [game.view(seat).gained for seat in (2, 0, 1)] == [
            tuple(deck[first:21:3]) for first in range(3)
        ]

    @pytest.mark.parametrize(
        ("rules", "sizes"), [(CLASSIC, [7, 7, 5, 5]), (DELUXE, [7, 7, 7, 7]), (SPLIT, [7, 7, 7])]
    )
    def test_table_sizes_and_hand_sizes(self, rules, sizes):
        for players, size in enumerate(sizes, 2):
            assert len(deal(rules, NAMES[:players], 0, Random(1)).view(0).gained) == size
        for players in (1, len(sizes) + 2):
            with pytest.raises(RulesError, match=f"not {players}"):
                Game(rules, ["x"] * players, 0, rules.deck)

    def test_every_card_of_the_rank_is_handed_over(self):
        assert hands(played(stacked("K234567", "KK89TJQ"), "1:K")) == ["234567KKK", "89TJQ"]

    @pytest.mark.parametrize(
        ("move", "why"),
        [
            ("1:9", "holds no nines"),
            ("0:K", "cannot ask itself"),
            ("2:K", "no seat 2"),
            ("draw", "no drawing by choice"),
            ("kings", "not a move"),
            (None, "not a move"),
        ],
    )
    def test_an_illegal_move_says_why_and_changes_nothing(self, move, why):
        game = stacked("K234567", "KK89TJQ")
        before = game.view(0)
        with pytest.raises(IllegalMove, match=why):
            game.play(move)
        assert game.view(0) == before

    def test_a_player_with_no_cards_cannot_be_asked(self):
        game = played(stacked("23KQA", "22333", "45678", "45678"), "1:2", "1:3")
        with pytest.raises(IllegalMove, match="seat 1 has no cards"):
            game.play("1:K")

    def test_books_in_the_deal_are_laid_in_playing_order_with_no_top_up(self):
        game = stacked("KKKK234", "2AAAA56")
        assert [book.seat for book in game.view(0).books] == [0, 1]
        assert (hands(game), game.view(0).stock) == (["234", "256"], 38)

    def test_a_drawn_card_stays_secret(self):
        seen = [played(stacked("K234567", "QQ89TJA", stock=top), "1:K").view(1) for top in "K9"]
        assert seen[0] == seen[1]

    def test_a_tie_shares_the_win(self):
        games = (random_game(seed, 4) for seed in range(100))
        tied = next(game for game in games if sorted(game.scores)[-2] == max(game.scores))
        assert len(tied.winners) > 1
        assert {tied.scores[seat] for seat in tied.winners} == {max(tied.scores)}

    def test_no_move_follows_the_end(self):
        with pytest.raises(IllegalMove, match="over"):
            random_game(1).play("1:K")


class TestClassic:
    def test_a_hit_earns_another_ask(self):
        assert played(stacked("K234567", "KK89TJQ"), "1:K").turn == 0

    def test_a_miss_draws_one_and_passes_left(self):
        game = played(stacked("K234567", "QQ89TJA", "QQ89TJA", stock="9"), "2:K")
        assert (game.turn, hands(game)[0]) == (1, "2345679K")

    def test_a_miss_with_no_stock_draws_nothing(self):
        game = played(stacked("K234567", "QQ89TJA", then_nothing=True), "1:K")
        assert (game.turn, hands(game)[0]) == (1, "234567K")

    @pytest.mark.parametrize(
        ("luck", "hand", "goes_on", "score"),
        [
            ("book", "KKK2345", True, 1),
            ("book", "KK23456", False, 0),
            ("match", "KK23456", True, 0),
            ("never", "KKK2345", False, 1),
        ],
    )
    def test_drawing_the_rank_asked_for(self, luck, hand, goes_on, score):
        game = stacked(hand, "QQ89TJA", stock="K", lucky_draw=luck)
        shown = any(isinstance(event, Showed) for event in game.play("1:K"))
        assert (game.turn == 0, shown, game.scores[0]) == (goes_on, goes_on, score)

    def test_a_book_of_another_rank_is_laid_and_the_turn_ends(self):
        game = played(stacked("KKK2345", "QQ89TJA", stock="K"), "1:2")
        assert (game.turn, game.scores) == (1, (1, 0))

    def test_a_hand_emptied_in_its_own_turn_draws_one_and_goes_on(self):
        game = played(stacked("AAAAKKK", "K89TJQQ", stock="5"), "1:K")
        assert (game.turn, hands(game)[0]) == (0, "5")

    def test_nobody_draws_out_of_turn(self):
        game = played(stacked("K2345", "AAAAK", "6789T", "6789T", stock="QJ"), "1:K")
        assert hands(game)[1] == ""
        assert hands(played(game, "2:K"))[1] == "J"

    def test_no_cards_and_no_stock_is_out(self):
        game = played(stacked("K2345", "AAAAK", "6789T", "6789T", then_nothing=True), "1:K")
        assert PassedOver(1, "no cards") in game.play("2:K")
        assert game.turn == 2

    def test_with_nobody_to_ask_the_turn_passes_after_the_one_draw(self):
        game = stacked("AAAAK", "QQQQK", "JJJJK", "TTTTK", stock="56")
        events = played(game, "1:K", "2:K").play("3:K")
        assert PassedOver(0, "nobody to ask") in events
        assert (game.turn, hands(game)) == (1, ["5", "6", "", ""])

    def test_it_ends_at_thirteen_books_and_most_books_wins(self):
        game = random_game(3, 3)
        assert (sum(game.scores), game.winners) == (13, leaders(game.scores))

    def test_pairs_as_books(self):
        game = played(stacked("K234567", "QQ89TJA", stock="K", book_size=2), "1:K")
        assert (game.turn, game.scores) == (0, (1, 1))
        assert sum(random_game(1, book_size=2).scores) == 26

    def test_the_player_asked_goes_next(self):
        game = stacked("K234567", "QQ89TJA", "QQ89TJA", stock="9", next_turn="asked")
        assert played(game, "2:K").turn == 2

    def test_a_refill_of_five_lays_its_books(self):
        game = played(stacked("AAAAKKK", "K89TJQQ", stock="22223", refill=5), "1:K")
        assert (hands(game)[0], game.scores[0]) == ("3", 3)

    @pytest.mark.parametrize(("players", "each"), [(2, 7), (5, 5)])
    def test_the_short_deck_is_two_to_ten_with_hands_of_the_same_size(self, players, each):
        game = random_game(1, players, ranks=9)
        view = game.view(0)
        assert sorted(book.rank for book in view.books) == list("23456789T")
        assert view.history[0].each == each

    def test_the_draw_for_dealer_uses_the_short_deck(self):
        rules = Rules.from_options({"ranks": 9})
        draws = [dealing.choose_dealer(rules, 5, Random(seed))[1][0] for seed in range(30)]
        assert {card[0] for draw in draws for _, card in draw} == set("23456789T")

    @pytest.mark.parametrize(("hand", "stock"), [("K89TJQQ", "5"), ("589TJQQ", "K")])
    def test_going_out_by_a_hit_or_a_draw_ends_the_deal(self, hand, stock):
        game = played(stacked("AAAAKKK", hand, stock=stock, ending="out"), "1:K")
        assert (game.over, game.scores, game.winners) == (True, (2, 0), (0,))

    def test_going_out_does_not_itself_win(self):
        games = (random_game(seed, 3, ending="out") for seed in range(50))
        game = next(game for game in games if game.view(0).books[-1].seat not in game.winners)
        assert hands(game)[game.view(0).books[-1].seat] == ""
        assert game.winners == leaders(game.scores)

    def test_giving_away_the_last_card_is_not_going_out(self):
        game = stacked("K2345", "AAAAK", "6789T", "6789T", stock="QJ", ending="out")
        assert played(game, "1:K", "2:K").turn == 1

    def test_a_refill_can_end_a_turn_that_was_earned(self):
        game = stacked("AAAAKKK", "K89TJQQ", stock="5", after_refill="pass")
        assert PassedOver(0, "refilled") in game.play("1:K")
        assert (game.turn, hands(game)[0]) == (1, "5")

    def test_a_refill_passes_left_even_where_a_miss_would_not(self):
        options = {"after_refill": "pass", "next_turn": "asked"}
        game = stacked("AAAAK", "6789T", "KKK23", "6789T", stock="Q", **options)
        assert (played(game, "2:K").turn, hands(game)[0]) == (1, "Q")

    def test_rules_at_their_defaults_are_left_out_of_a_record(self):
        game = random_game(1, moves=0, ranks=13, ending="books", after_refill="ask")
        assert game.to_record()["rules"] == {"game": "classic"}


class TestDeluxe:
    def deluxe(self, *dealt, **more):
        return stacked(*dealt, game="deluxe", **more)

    def test_pairs_are_laid_from_the_deal_on(self):
        game = self.deluxe("KKK2345", "6789TJQ")
        assert (hands(game)[0], game.scores) == ("2345K", (1, 0))

    def test_a_hit_is_paired_and_the_player_asks_again(self):
        game = played(self.deluxe("K234567", "K89TJQA"), "1:K")
        assert (game.turn, game.scores) == (0, (1, 0))

    @pytest.mark.parametrize(("top", "turn", "score"), [("K", 0, 1), ("2", 1, 1), ("9", 1, 0)])
    def test_the_draw_after_a_miss(self, top, turn, score):
        game = played(self.deluxe("K234567", "*89TJQA", stock=top), "1:K")
        assert (game.turn, game.scores[0]) == (turn, score)

    def test_a_miss_with_no_stock_ends_the_turn(self):
        assert played(self.deluxe("K234567", "*89TJQA", then_nothing=True), "1:K").turn == 1

    def test_an_empty_hand_draws_seven_even_out_of_turn(self):
        game = played(self.deluxe("K234567", "K8899TT", stock="JJQA234"), "1:K")
        assert (game.turn, hands(game)[1], game.scores[1]) == (0, "234QA", 4)

    def test_when_both_hands_empty_the_player_asked_draws_first(self):
        game = self.deluxe("K223344", "K8899TT", stock="567JQA*567", then_nothing=True)
        draws = [event for event in game.play("1:K") if isinstance(event, Drew)]
        assert draws == [Drew(1, 7, "refill"), Drew(0, 3, "refill")]
        assert game.turn == 0

    def test_the_deal_ends_when_every_card_is_paired(self):
        assert len(random_game(2, 4, game="deluxe").view(None).books) == 27

    def test_jokers_can_be_asked_for_and_score_two(self):
        assert played(self.deluxe("*234567", "*89TJQA"), "1:*").scores == (2, 0)

    def test_all_four_score_three_but_a_pair_each_scores_one(self):
        assert self.deluxe("KKKK234", "56789TJ").scores == (3, 0)
        assert self.deluxe("KK23456", "KK789TJ").scores == (1, 1)


class TestSplit:
    def split(self, *dealt, **more):
        return stacked(*dealt, game="split", **more)

    @pytest.mark.parametrize(
        ("move", "hand"), [("1:K", "234567KK"), ("1:2", "234567K"), ("draw", "2345679K")]
    )
    def test_a_turn_is_one_ask_or_one_draw_whatever_comes_of_it(self, move, hand):
        game = played(self.split("K234567", "K89TJQA", stock="9"), move)
        assert (game.turn, hands(game)[0]) == (1, hand)

    def test_with_no_stock_only_asks_remain(self):
        with pytest.raises(IllegalMove, match="stock is empty"):
            self.split("K234567", "K89TJQA", then_nothing=True).play("draw")

    def test_the_fourth_card_is_dead(self):
        game = played(self.split("KK23456", "KK89TJQ"), "1:K", "draw")
        assert (hands(game)[0], game.scores[0]) == ("23456K", 1)
        assert "1:K" not in map(str, game.view(0).legal_moves)
        with pytest.raises(IllegalMove, match="dead"):
            game.play("1:K")

    def test_an_empty_hand_gets_no_free_cards_and_can_only_draw(self):
        game = played(self.split("K234567", "AAAQQQK"), "1:K")
        assert (hands(game)[1], [str(move) for move in game.view(1).legal_moves]) == ("", ["draw"])

    def test_a_hand_of_dead_cards_is_passed_over_once_the_stock_is_gone(self):
        game = self.split("2345678", "AAAAKKK", "2345678", then_nothing=True)
        assert PassedOver(1, "dead cards") in game.play("2:2")

    def test_the_third_triple_wins_at_once(self):
        game = played(self.split("AAAQQQK", "KK23456"), "1:K")
        assert (game.over, game.winners, game.scores) == (True, (0,), (3, 0))


class TestMatches:
    def test_it_ends_after_the_deal_that_reaches_the_target(self):
        match = Match(DELUXE, 2, 30).with_deal_added((20, 10))
        assert not match.over
        assert match.with_deal_added((10, 22)).winners == (1,)

    def test_a_tie_at_the_top_plays_another_deal(self):
        match = Match(DELUXE, 2, 10).with_deal_added((15, 15))
        assert not match.over
        assert match.with_deal_added((14, 16)).winners == (1,)

    def test_split_counts_deals_won(self):
        match = (
            Match(SPLIT, 2, 2)
            .with_deal_added((3, 2))
            .with_deal_added((0, 3))
            .with_deal_added((3, 2))
        )
        assert (match.running_totals, match.winners) == ([(1, 0), (1, 1), (2, 1)], (0,))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"game": "deluxe", "refill": 1}, "house rule of Classic"),
        ({"wild": True}, "unknown rule 'wild'"),
        ({"refill": True}, "refill must be one of 1, 5; not True"),
        ({"game": "snap"}, "game must be"),
    ],
)
def test_bad_options_are_refused(options, why):
    with pytest.raises(RulesError, match=why):
        Rules.from_options(options)

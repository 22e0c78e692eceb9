import re

import pytest

from gofish_tui.bots.coach import hint
from gofish_tui.engine import GAMES, Rules
from gofish_tui.words.coaching import explain_hint
from gofish_tui.words.move_log import move_log
from gofish_tui.words.phrases import Voice
from gofish_tui.words.rulebook import rulebook
from tests.support.decks import played, random_game, stacked


def told(game, seat):
    return [entry.text for entry in move_log(game.view(seat), Voice(game.players, seat))]


@pytest.mark.parametrize(
    ("hand", "options", "seat", "sentence"),
    [
        ("Q234567", {}, 0, "You asked Bo for queens and got two. Go again."),
        ("K234567", {}, 1, "Ann asked you for kings. Go fish! Turn over."),
        ("K234567", {"stock": "9"}, 0, "You asked Bo for kings. Go fish! Drew 9♦. Turn over."),
        (
            "K234567",
            {"stock": "K"},
            0,
            "You asked Bo for kings. Go fish! Drew K♦, but no book. Turn over.",
        ),
        (
            "KKK2345",
            {"stock": "K"},
            0,
            "You asked Bo for kings. Go fish! Caught K♠! Book of kings! Go again.",
        ),
        ("K234567", {"game": "split"}, 1, "Ann asked you for kings and got none."),
    ],
)
def test_each_move_says_why_the_turn_went_on_or_ended(hand, options, seat, sentence):
    assert told(played(stacked(hand, "QQ89TJA", **options), f"1:{hand[0]}"), seat)[-1] == sentence


def test_a_bonus_and_a_refill_are_told():
    game = played(stacked("*234567", "*8899TT", stock="JQKA234", game="deluxe"), "1:*")
    assert told(game, 0)[-2:] == [
        "You asked Bo for jokers and got one. Pair of jokers! Joker bonus: 2 points.",
        "Bo ran out of cards and drew seven. You go again.",
    ]


def test_a_refill_that_ends_the_turn_is_told():
    game = played(stacked("AAAAKKK", "K89TJQQ", stock="5", after_refill="pass"), "1:K")
    assert told(game, 1)[-1] == "Ann ran out of cards and drew one. That ends the turn."


def test_the_short_decks_rulebook_names_no_card_outside_it():
    text = str(rulebook(Rules.from_options({"ranks": 9})))
    assert not re.search(r"\b(jack|queen|king|ace)s?\b", text)


@pytest.mark.parametrize("name", GAMES)
def test_what_has_been_told_is_never_reworded(name):
    """Line mode prints each entry once."""
    game = random_game(5, 4, game=name)
    whole, view = told(game, 0), game.view(0)
    for at in view.decisions:
        so_far = [entry.text for entry in move_log(view.at(at), Voice(game.players, 0))]
        assert so_far == whole[: len(so_far)]


def test_a_hint_says_how_a_card_is_known():
    game = played(stacked("KKK2345", "QQ89TJK", "6677889", stock="AAAA"), "2:2", "2:K", "0:6")
    view = game.view(0)
    sentence = explain_hint(hint(view), view, Voice(game.players, 0))
    assert sentence == "Bo asked for kings last turn and still has them. That makes a book."


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"book_size": 2}, "all 26 pairs"),
        ({"next_turn": "asked"}, "Whoever said"),
        ({"refill": 5}, "Draw five cards"),
        ({"ranks": 9}, "36 cards from two to ten"),
        ({"ranks": 9}, "all 9 books"),
        ({"ending": "out"}, "leaves them with no cards"),
        ({"after_refill": "pass"}, "even if you had earned another"),
        ({"lucky_draw": "never"}, "whatever you draw"),
        ({"game": "deluxe"}, "jokers score 2"),
        ({"game": "split"}, "three triples wins"),
    ],
)
def test_the_rulebook_follows_the_rules_in_force(options, words):
    assert words in str(rulebook(Rules.from_options(options)))
    assert words not in str(rulebook(Rules.from_options({})))


def test_books_in_the_deal_are_told_together():
    game = stacked("5577234", "689TJQK", book_size=2)
    assert told(game, 0)[-1] == "You laid a pair of fives. And a pair of sevens."


def test_the_public_view_can_be_told_to_a_player():
    """As it is when a shared keyboard is about to change hands."""
    game = played(stacked("KKK2345", "QQ89TJA", stock="K"), "1:K")
    assert move_log(game.view(None), Voice(game.players, 0))[-1].text == told(game, 0)[-1]


@pytest.mark.parametrize(
    ("seat", "drawn"), [(0, "Drew 9♠."), (1, "Drew a card."), (None, "Drew a card.")]
)
def test_a_draw_is_told_before_the_book_that_it_made(seat, drawn):
    game = played(stacked("K999234", "QQ86TJA", stock="9"), "1:K")
    assert f"Go fish! {drawn} Book of nines!" in told(game, seat)[-1]

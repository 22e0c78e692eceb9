import pytest

from gofish_tui.bots.coach import Review, memory, review
from gofish_tui.engine import CLASSIC, DRAW, GAMES, SPLIT, Ask, Asked
from tests.bots.support import played, stacked

#: Seat 1 has asked for kings, and seat 2 for aces. Seat 0 is on turn, and holds both.
HANDS, STOCK, OPENING = "234AKKK 489TJQK 789TQAA", "56756", "1:2 2:K 1:A"


def notes_after(moves: str) -> list[tuple[str, str, str]]:
    view = stacked(HANDS, STOCK, f"{OPENING} {moves}").view(0)
    return [(note.kind, str(note.move), str(note.better)) for note in review(view).notes]


def test_ending_the_turn_with_a_sure_card_untaken_is_a_miss():
    view = stacked(HANDS, STOCK, f"{OPENING} 1:3").view(0)
    (note,) = review(view).notes
    assert (note.kind, note.move, note.better) == ("missed", Ask(1, "3"), Ask(1, "K"))
    assert view.history[note.at] == Asked(0, 1, "3", 0)
    assert note.better in view.at(note.at).legal_moves


def test_taking_one_sure_card_before_another_is_no_miss():
    assert notes_after("2:A 1:K") == []


def test_a_guess_that_keeps_the_turn_is_no_miss_yet():
    assert notes_after("1:4 1:K") == []
    assert notes_after("1:4 1:3") == [("missed", "1:3", "1:K")]


def test_drawing_past_a_sure_triple_is_a_miss():
    game = stacked("23456KK 6789TJA 6789TQK", "23456", "draw draw 1:K draw", SPLIT)
    (note,) = review(game.view(0)).notes
    assert (note.kind, note.move, note.better) == ("missed", DRAW, Ask(2, "K"))


def test_asking_again_for_what_was_just_handed_over_is_hopeless():
    view = stacked("23456KK 6789TJA", moves="1:6 1:6").view(0)
    result = review(view)
    assert [(note.kind, note.better) for note in result.notes] == [("hopeless", None)]
    assert (result.asks, result.hits) == (2, 1)
    assert result.expected_hits == memory(view.at(view.decisions[0]))[1]["6"].chance


@pytest.mark.parametrize("last", "34")
def test_no_ask_is_faulted_when_none_could_succeed(last):
    # Seat 0 lays the twos, and takes the other hand's only three and four.
    game = stacked("2223344 2346789", stock="K", moves=f"1:2 1:3 1:4 1:{last}")
    assert review(game.view(0)).notes == ()


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_following_every_hint_leaves_nothing_to_fault(rules):
    games = [played(rules, ["expert", "easy", "easy"], seed) for seed in range(3)]
    assert not any(review(game.view(0)).notes for game in games)
    assert any(review(game.view(1)).notes for game in games)


def test_a_watcher_has_no_moves_to_review():
    assert review(played(CLASSIC, ["hard"] * 2, 1).view(None)) == Review((), 0, 0, 0.0)

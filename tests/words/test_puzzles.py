"""What a solver is told about an ask."""

import re

import pytest

from gofish_tui.bots.puzzles import PUZZLE_LEVELS, Puzzle, make_puzzle
from gofish_tui.engine import Ask, Game, read_move
from gofish_tui.words.phrases import Voice
from gofish_tui.words.puzzles import LEVEL_NAMES, explain_ask, proof_move_indexes
from tests.support.decks import played, stacked


def told(game, ask):
    view = game.view(game.turn)
    puzzle = Puzzle(1, game.to_record(), view, frozenset(), 0)
    return explain_ask(puzzle, read_move(ask), Voice(view.players, view.seat))


OPENING = {
    "1:Q": "Bo asked for queens on move 3 and still has them.",
    "2:K": "Cy took kings from Bo on move 4 and still has them.",
    "1:K": "Bo asked for kings on move 2, but gave them to Cy on move 4 and has not drawn since,"
    " so that ask must fail.",
    "3:K": "You hold one king and Cy has all the others (move 4), so that ask must fail.",
    "3:2": "Di had no twos on move 1. Nothing proves that Di has drawn one since.",
    "2:3": "Nothing proves that Cy has threes, so that ask is a guess.",
    "1:A": "You hold no aces.",
    "0:K": "You cannot ask yourself.",
}


@pytest.mark.parametrize("ask", OPENING)
def test_an_opening(ask):
    game = stacked("KQ234", "KQ567", "K5678", "K789T", stock="JJJJ")
    assert told(played(game, "3:2", "3:K", "3:Q", "1:K", "3:5", "0:9"), ask) == OPENING[ask]


def test_one_card_left_is_not_called_by_a_rank_that_is_also_a_number():
    game = played(stacked("3334567", "389TJQK", "89TJQKA", stock="222"), "1:4", "2:3", "0:A")
    assert told(game, "2:3").startswith("You hold three threes and Bo has the last one (move 2)")


ENDING = {
    "2:2": "You hold three twos, which leaves one more to find, and the pond is empty."
    " Bo had no twos on move 4 and has not drawn since, so Cy must have at least one.",
    "2:3": "You hold two threes, which leaves two more to find, and the pond is empty."
    " Bo's whole hand is three sixes (move 6), so Cy must have at least one.",
    "1:3": "Bo's whole hand is three sixes (move 6), so that ask must fail.",
}


@pytest.mark.parametrize("ask", ENDING)
def test_an_ending(ask):
    game = stacked("2223344", "5556777", "2334566", stock="674", then_nothing=True)
    played(game, "1:2", "0:5", "1:4", "1:2", "2:5", "2:6", "2:6", "1:4")
    assert told(game, ask) == ENDING[ask]


@pytest.mark.parametrize("level", PUZZLE_LEVELS)
def test_explanations_are_true_and_name_only_moves_that_were_shown(level):
    for seed in range(25):
        puzzle = make_puzzle(level, seed)
        view = puzzle.view
        for ask in view.legal_moves:
            words = explain_ask(puzzle, ask, Voice(view.players, view.seat))
            moves = proof_move_indexes(puzzle, ask)
            named = sorted(map(int, re.findall(r"\d+", words)))
            assert named == [view.decisions.index(move) + 1 for move in moves]
            assert all(move >= puzzle.start for move in moves)
            assert words.endswith(("still has them.", "at least one.")) == (ask in puzzle.answers)
            if "must fail" in words:
                assert not Game.from_record(puzzle.record).play(ask)[0].got


def test_an_illegal_ask_has_no_proof():
    assert proof_move_indexes(make_puzzle(1, 0), Ask(9, "K")) == ()


def test_every_level_has_a_name():
    assert tuple(LEVEL_NAMES) == PUZZLE_LEVELS

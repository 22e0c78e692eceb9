"""Puzzles, in which the player finds every ask that is sure to hit. ``words`` phrases them."""

from .levels import PUZZLE_LEVELS, next_level
from .own_games import missed_puzzles, puzzle_before
from .puzzle import Puzzle, make_puzzle

__all__ = [
    "PUZZLE_LEVELS",
    "Puzzle",
    "make_puzzle",
    "missed_puzzles",
    "next_level",
    "puzzle_before",
]

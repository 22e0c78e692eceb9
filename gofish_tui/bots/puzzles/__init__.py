"""Puzzles: find every ask that is sure to succeed. Facts only, with no wording."""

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

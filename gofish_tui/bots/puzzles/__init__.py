"""Puzzles: find every ask that is sure to succeed. Facts only, with no wording."""

from .levels import PUZZLE_LEVELS, next_level
from .puzzle import Puzzle, make_puzzle

__all__ = ["PUZZLE_LEVELS", "Puzzle", "make_puzzle", "next_level"]

"""Deduces where each card can be from one seat's view, and estimates the chances."""

from .chances import Chances, estimate_chances
from .claims import Guess, best_guess, sure_claims
from .knowledge import Knowledge, asks_in_play, deduce

__all__ = [
    "Chances",
    "Guess",
    "Knowledge",
    "asks_in_play",
    "best_guess",
    "deduce",
    "estimate_chances",
    "sure_claims",
]

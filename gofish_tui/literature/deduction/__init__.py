"""What one view proves about every card, and the chances beyond that."""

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

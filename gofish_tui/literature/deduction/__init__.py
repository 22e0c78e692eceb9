"""Deduces where each card can be from one seat's view, and estimates the chances."""

from .chances import Chances, estimate_chances
from .claims import best_guess, sure_claims
from .knowledge import Knowledge, deduce

__all__ = [
    "Chances",
    "Knowledge",
    "best_guess",
    "deduce",
    "estimate_chances",
    "sure_claims",
]

"""The coach: hints, reviews and the memory panel. It gives facts, which ``words`` phrases."""

from .hints import Hint, Reason, hint
from .memories import CardMemory, SetMemory, memory
from .reviews import Finding, HopelessAsk, MissedCards, MissedClaim, Review, review

__all__ = [
    "CardMemory",
    "Finding",
    "Hint",
    "HopelessAsk",
    "MissedCards",
    "MissedClaim",
    "Reason",
    "Review",
    "SetMemory",
    "hint",
    "memory",
    "review",
]

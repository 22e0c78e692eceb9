"""The coach: hints, reviews and the memory panel.

The ``words`` package puts them into sentences.
"""

from .hints import Hint, Reason, hint
from .memories import RememberedCard, RememberedSet, memory
from .reviews import Finding, HopelessAsk, MissedCards, MissedClaim, Review, review

__all__ = [
    "Finding",
    "Hint",
    "HopelessAsk",
    "MissedCards",
    "MissedClaim",
    "Reason",
    "RememberedCard",
    "RememberedSet",
    "Review",
    "hint",
    "memory",
    "review",
]

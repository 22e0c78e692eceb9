"""The coach: what a seat could have worked out for itself. Facts only, with no wording."""

from .beliefs import Belief, memory
from .hints import Hint, Reason, Source, hint
from .reviews import Note, Review, review

__all__ = ["Belief", "Hint", "Note", "Reason", "Review", "Source", "hint", "memory", "review"]

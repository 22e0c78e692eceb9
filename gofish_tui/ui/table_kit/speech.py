"""What a player is saying, and the label that says if they are away or covered."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.tables.values.link import SeatStatus

from ..art.portraits import Mood
from ..art.spans import Spans, width_of

_QUOTES = (" “{}” ", "“{}”")


class Reaction(NamedTuple):
    mood: Mood = "calm"
    #: Longer and shorter wordings of the same thing, the longest first.
    words: tuple[str, ...] = ()


def bubble(words: Sequence[str], width: int) -> Spans:
    """Return the longest wording that fits, if any does."""
    forms = ([(form.format(each), "ink bold on bubble")] for each in words for form in _QUOTES)
    return next((form for form in forms if width_of(form) <= width), ())


def tag(status: SeatStatus, seconds: int | None) -> str:
    """Return the label for a seat that is away, idle or covered.

    ``seconds`` are left on its clock.
    """
    tags = {"covered": "bot covers", "away": "away", "idle": f"{seconds}s left"}
    return tags.get(status.presence, "")

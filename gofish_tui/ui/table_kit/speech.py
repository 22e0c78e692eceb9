"""What a player is saying, and what is amiss at their seat."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.tables.values.link import SeatStatus

from ..art.portraits import Mood
from ..art.spans import Spans, width_of

_QUOTES = (" “{}” ", "“{}”")


class Reaction(NamedTuple):
    mood: Mood = "calm"
    #: Ways of saying one thing, the fullest first.
    words: tuple[str, ...] = ()


def bubble(words: Sequence[str], width: int) -> Spans:
    """The fullest that fits, if any does."""
    forms = ([(form.format(each), "ink bold on bubble")] for each in words for form in _QUOTES)
    return next((form for form in forms if width_of(form) <= width), ())


def tag(status: SeatStatus, seconds: int | None) -> str:
    """``seconds`` are those on the seat's clock."""
    tags = {"covered": "bot covers", "away": "away", "idle": f"{seconds}s left"}
    return tags.get(status.presence, "")

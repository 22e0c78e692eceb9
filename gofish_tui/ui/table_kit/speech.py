"""A seat's speech bubble, and its warning label for a player who is away or short of time."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.tables.values.link import SeatStatus

from ..art.portraits import Mood
from ..art.spans import Spans, width_of

_QUOTE_FORMATS = (" “{}” ", "“{}”")


class Reaction(NamedTuple):
    mood: Mood = "calm"
    #: Several wordings of what the player says, the longest first.
    words: tuple[str, ...] = ()


def speech_bubble(words: Sequence[str], width: int) -> Spans:
    """Return a speech bubble with the longest wording that fits, or nothing if none does."""
    forms = (
        [(form.format(each), "ink bold on bubble")] for each in words for form in _QUOTE_FORMATS
    )
    return next((form for form in forms if width_of(form) <= width), ())


def presence_label(status: SeatStatus, seconds: int | None) -> str:
    """Return a seat's warning label, such as "away", or "" if it needs none.

    ``seconds`` is how long the seat's player has left to move.
    """
    tags = {"covered": "bot covers", "away": "away", "idle": f"{seconds}s left"}
    return tags.get(status.presence, "")

"""How the app knows what the player's screen was showing when they pressed a key.

The time at which a key arrives does not tell, since the network may have held it up. So a frame can
ask for a numbered receipt, which comes back in order with the keys. A page returns the number. A
terminal is asked where its cursor is, after the cursor has been put at a place that stands for the
number. For a terminal that never answers, the time of arrival is all there is to go by.
"""

from collections.abc import Callable
from typing import NamedTuple

from textual import events

from .frames import Frames
from .keyboard import now

#: These places fit the smallest screen. They skip the top row, whose reports look like F3.
_COLUMNS, _ROWS = 40, 10
_PLACES = _COLUMNS * _ROWS


class Receipt(events.Event):
    """From a page."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


class Shown(NamedTuple):
    """A frame that was sent: the number of its receipt, and when."""

    number: int
    time: float


def position_for(number: int) -> tuple[int, int]:
    y, x = divmod(number % _PLACES, _COLUMNS)
    return x, y + 1


class Receipts:
    def __init__(self, frames: Frames, flush: Callable[[], None]) -> None:
        self._frames, self._flush = frames, flush
        self._asked = self._returned = 0

    @property
    def awaited(self) -> bool:
        """Whether a receipt is on its way, from a client that is known to return them."""
        return 0 < self._returned < self._asked

    def ask(self) -> Shown:
        """For the frame that is about to be sent."""
        self._asked += 1
        self._frames.receipt = self._asked
        return Shown(self._asked, now())

    def ask_again(self) -> None:
        """The last request, or its answer, may have been lost."""
        self._frames.receipt = self._asked or None
        self._flush()

    def take(self, event: Receipt | events.CursorPosition) -> None:
        if isinstance(event, Receipt):
            number = event.number
        elif event.x < _COLUMNS and 1 <= event.y <= _ROWS:
            place = (event.y - 1) * _COLUMNS + event.x
            number = self._returned + (place - self._returned) % _PLACES
        else:
            return
        if self._returned < number <= self._asked:
            self._returned = number

    def was_seen(self, shown: Shown, arrived: float) -> bool:
        """Whether the input being handled, which arrived at that time, was made after it."""
        if 0 < self._returned < shown.number:
            self.ask_again()
            return False
        return shown.time <= arrived

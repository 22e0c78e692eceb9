"""Tracks which frame the player's screen was showing when they pressed a key.

A key's arrival time does not say, since the network may have delayed it. So a frame can request a
numbered receipt, which comes back in order with the keys. A web page returns the number. For a
terminal, the cursor is moved to a position that encodes the number, and the terminal is asked to
report it. If a terminal does not answer, arrival times are used instead.

A stalled connection delays keys and answers alike. So if keys keep arriving for some seconds with
no answer, the terminal itself has stopped answering.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from textual import events

from .frames import Frames
from .keyboard import now

#: A receipt's number is encoded as a cursor position within an area of this many columns and rows,
#: which fits on the smallest screen. The top row is not used, since a cursor report for that row
#: looks like the F3 key.
_RECEIPT_COLUMNS = 40
_RECEIPT_ROWS = 10
_POSITION_COUNT = _RECEIPT_COLUMNS * _RECEIPT_ROWS
#: How long to wait for a terminal to confirm a frame. The wait starts when an input is first
#: dropped because that frame is unconfirmed.
_RECEIPT_TIMEOUT_SECONDS = 2.0
#: A measured lag below the minimum counts as none. One above the maximum is capped, since it is
#: more likely a brief stall than the connection's usual delay.
_MIN_LAG_SECONDS = 0.05
_MAX_LAG_SECONDS = 0.6


class Receipt(events.Event):
    """A web page's confirmation that it has shown the frame with this number."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


class FrameArrived(events.Event):
    """Sent by a web page as soon as it gets a frame, so that lag can be measured."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


class SentFrame(NamedTuple):
    """A frame's receipt number, and the time at which it was sent."""

    number: int
    time: float


def cursor_position_for(number: int) -> tuple[int, int]:
    y, x = divmod(number % _POSITION_COUNT, _RECEIPT_COLUMNS)
    return x, y + 1


class _ClientKind(Enum):
    #: The client has not answered yet.
    UNKNOWN = auto()
    #: A web page. Before each input, the page reports which frame it is showing, so an unreported
    #: frame has not been seen.
    PAGE = auto()
    ANSWERING_TERMINAL = auto()
    #: A terminal that has stopped answering, or answers wrongly.
    FAULTY_TERMINAL = auto()


class Receipts:
    def __init__(
        self, frames: Frames, flush: Callable[[], None], on_unanswered: Callable[[], None]
    ) -> None:
        """``on_unanswered`` is called when input is dropped because the terminal has not yet
        confirmed that it received a frame."""
        self._frames = frames
        self._flush = flush
        self._on_unanswered = on_unanswered
        self._client = _ClientKind.UNKNOWN
        self._last_requested = 0
        self._last_confirmed = 0
        self._requested_at = 0.0
        #: The seconds between sending a frame and getting its receipt, as last measured.
        self.lag = 0.0
        #: When input was first dropped while waiting for a receipt. None if no input has been
        #: dropped since the last receipt.
        self._first_dropped_at: float | None = None

    @property
    def is_awaiting_receipt(self) -> bool:
        """Whether the client confirms frames, but has not yet confirmed the latest one."""
        return self._lacks_receipt(self._last_requested)

    def request(self) -> SentFrame:
        """Request a receipt for the frame that is about to be sent."""
        self._last_requested += 1
        self._frames.receipt = self._last_requested
        self._requested_at = now()
        return SentFrame(self._last_requested, self._requested_at)

    def request_again(self) -> None:
        """Repeat the last request for a receipt, in case the request or its answer was lost."""
        self._frames.receipt = self._last_requested or None
        self._flush()

    def is_new_receipt(self, event: events.Event) -> bool:
        number = self._receipt_number_of(event)
        if self._client is _ClientKind.FAULTY_TERMINAL:
            # Trust a faulty terminal again only if its receipt is for the latest frame. Otherwise a
            # terminal whose receipts are always slightly wrong would be trusted again and again,
            # and each time its key presses would be dropped.
            return number == self._last_requested
        return self._last_confirmed < number <= self._last_requested

    def record(self, event: Receipt | events.CursorPosition) -> None:
        """Record the client's confirmation that it has shown a frame.

        A web page confirms with a ``Receipt``, and a terminal with a cursor position report.
        """
        if self.is_new_receipt(event):
            is_page = isinstance(event, Receipt)
            self._client = _ClientKind.PAGE if is_page else _ClientKind.ANSWERING_TERMINAL
            self._last_confirmed = self._receipt_number_of(event)
            self._first_dropped_at = None
            if not is_page:
                self.note_arrival(self._last_confirmed, event.time)

    def note_arrival(self, number: int, answered_at: float) -> None:
        if number == self._last_requested:
            seconds = answered_at - self._requested_at
            self.lag = min(seconds, _MAX_LAG_SECONDS) if seconds >= _MIN_LAG_SECONDS else 0.0

    def was_seen(self, shown: SentFrame, arrived: float) -> bool:
        """Return whether the player had seen the given frame when they made an input.

        ``arrived`` is the time at which that input arrived.
        """
        if not self._lacks_receipt(shown.number):
            return shown.time <= arrived
        self.request_again()
        if self._client is _ClientKind.ANSWERING_TERMINAL:
            if self._first_dropped_at is None:
                self._first_dropped_at = now()
            self._on_unanswered()
        return False

    def is_overdue(self, arrived: float) -> bool:
        """Return whether an awaited receipt was already overdue at the given time."""
        dropped_at = self._first_dropped_at
        return dropped_at is not None and arrived - dropped_at >= _RECEIPT_TIMEOUT_SECONDS

    def restart_receipt_timeout(self) -> None:
        self._first_dropped_at = now()

    def stop_waiting_for_receipts(self) -> None:
        """Stop waiting for the terminal to confirm frames.

        Judge input by its arrival time instead, until the terminal answers correctly again.
        """
        self._client = _ClientKind.FAULTY_TERMINAL
        self._first_dropped_at = None

    def _lacks_receipt(self, number: int) -> bool:
        answers = self._client in (_ClientKind.PAGE, _ClientKind.ANSWERING_TERMINAL)
        return answers and self._last_confirmed < number

    def _receipt_number_of(self, event: events.Event) -> int:
        """Return an event's receipt number, or 0 if it has none.

        A terminal's receipt is a cursor position, and positions are reused. So return the most
        recently requested number that maps to that position.
        """
        if isinstance(event, Receipt):
            return event.number
        if (
            isinstance(event, events.CursorPosition)
            and event.x < _RECEIPT_COLUMNS
            and 1 <= event.y <= _RECEIPT_ROWS
        ):
            place = (event.y - 1) * _RECEIPT_COLUMNS + event.x
            return self._last_requested - (self._last_requested - place) % _POSITION_COUNT
        return 0

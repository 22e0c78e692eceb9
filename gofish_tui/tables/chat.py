"""Table talk, limited in length and rate."""

import time
from collections import defaultdict, deque

from gofish_tui.text import clean

from .errors import Refused
from .link import ChatLine

MAX_CHAT = 120
MAX_LINES, PER_SECONDS = 5, 10
_KEPT = 50

QUICK_PHRASES = ("Hello!", "Nice catch!", "So close!", "One moment.", "Good game!", "Rematch?")


class Chat:
    def __init__(self) -> None:
        self.lines: tuple[ChatLine, ...] = ()
        self._times: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_LINES))

    def say(self, seat: int, name: str, text: str, moment: tuple[int, int]) -> None:
        text = clean(text, MAX_CHAT + 1)
        if not text:
            raise Refused("There is nothing to say")
        if len(text) > MAX_CHAT:
            raise Refused(f"Chat is limited to {MAX_CHAT} characters")
        now, times = time.monotonic(), self._times[seat]
        if len(times) == MAX_LINES and now - times[0] < PER_SECONDS:
            raise Refused(f"Slow down: chat is limited to {MAX_LINES} lines in {PER_SECONDS} s")
        times.append(now)
        number = self.lines[-1].number + 1 if self.lines else 1
        self.lines = (*self.lines[1 - _KEPT :], ChatLine(number, seat, name, text, moment))

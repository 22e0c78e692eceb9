"""How busy the server is, and what it gives up to keep keys quick."""

import time
from collections.abc import Callable
from operator import sub

#: Frames a second for motion. At 0 moves are shown without it, and below 0 without pauses.
STEPS = (10, 5, 0, -1)
WINDOW_SECONDS = 1.0
#: The share of its time above which it goes down a step, and below which it may come back up.
BUSY = 0.75
QUIET = 0.5
#: How long it is busy before the first step down. A few arrivals can fill a single second.
BUSY_SECONDS = 2
#: Each step back up takes this long. Any quicker, and the load would return at once.
REST_SECONDS = 10
#: The server is full if it is at the last step and stays above this share for this long.
FULL = 0.85
FULL_SECONDS = 2


class Load:
    """Measures only when asked, so that an idle server has no timer.

    Each of the ``meters`` gives seconds used, and the one that grows fastest counts.
    CPU time alone would miss a server that is given only part of a core.
    """

    def __init__(
        self, *meters: Callable[[], float], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._meters = meters
        self._since = clock()
        self._used = [meter() for meter in meters]
        self._step = 0
        self._busy_for = self._full_for = self._quiet_for = 0.0

    def frame_rate(self) -> int:
        self._measure()
        return STEPS[self._step]

    def is_full(self) -> bool:
        """Whether newcomers should wait."""
        self._measure()
        return self._full_for >= FULL_SECONDS

    def _measure(self) -> None:
        seconds = self._clock() - self._since
        if seconds < WINDOW_SECONDS:
            return
        before = self._used
        self._used = [meter() for meter in self._meters]
        share = max(map(sub, self._used, before)) / seconds
        self._since = self._clock()
        full = share > FULL and self._step == len(STEPS) - 1
        self._full_for = self._full_for + seconds if full else 0
        self._busy_for = self._busy_for + seconds if share > BUSY else 0
        self._quiet_for = self._quiet_for + seconds if share < QUIET else 0
        rests, self._quiet_for = divmod(self._quiet_for, REST_SECONDS)
        step = self._step + (self._busy_for >= BUSY_SECONDS) - int(rests)
        self._step = max(0, min(len(STEPS) - 1, step))

"""Measures how busy the server is, and lowers the frame rate so that keys are answered quickly."""

import time
from collections.abc import Callable
from operator import sub

#: The frame rates to use as the load rises, fastest first. 0 turns animation off, and -1 also drops
#: the pauses between moves.
FRAME_RATES = (10, 5, 0, -1)
MEASURING_WINDOW_SECONDS = 1.0
#: The frame rate steps down when the server is busy for more than this fraction of the time.
BUSY_FRACTION = 0.75
#: The frame rate steps back up when the server is busy for less than this fraction.
QUIET_LOAD_FRACTION = 0.5
#: How long the server must be busy before the frame rate is lowered. One second would be too short,
#: since a few players connecting can keep the server busy for that long.
BUSY_SECONDS_TO_STEP_DOWN = 2
#: How long the load must stay low before each increase in the frame rate. Raising the rate sooner
#: would only bring the load back.
QUIET_SECONDS_TO_STEP_UP = 10
#: The server is full if, at the lowest frame rate, it is busy for more than this fraction of the
#: time for ``BUSY_SECONDS_TO_BE_FULL``.
BUSY_FRACTION_TO_BE_FULL = 0.85
BUSY_SECONDS_TO_BE_FULL = 2


class Load:
    """The server's load.

    It is measured only when asked for, so an idle server needs no timer. Each of the ``meters``
    returns a running total of busy seconds, and the load is taken from the one that grows fastest.
    CPU time alone would understate the load on a server that is given only part of a core.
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
        return FRAME_RATES[self._step]

    def is_full(self) -> bool:
        """Whether the server has been overloaded for so long that new players should wait."""
        self._measure()
        return self._full_for >= BUSY_SECONDS_TO_BE_FULL

    def _measure(self) -> None:
        seconds = self._clock() - self._since
        if seconds < MEASURING_WINDOW_SECONDS:
            return
        before = self._used
        self._used = [meter() for meter in self._meters]
        share = max(map(sub, self._used, before)) / seconds
        self._since = self._clock()
        full = share > BUSY_FRACTION_TO_BE_FULL and self._step == len(FRAME_RATES) - 1
        self._full_for = self._full_for + seconds if full else 0
        self._busy_for = self._busy_for + seconds if share > BUSY_FRACTION else 0
        self._quiet_for = self._quiet_for + seconds if share < QUIET_LOAD_FRACTION else 0
        rests, self._quiet_for = divmod(self._quiet_for, QUIET_SECONDS_TO_STEP_UP)
        step = self._step + (self._busy_for >= BUSY_SECONDS_TO_STEP_DOWN) - int(rests)
        self._step = max(0, min(len(FRAME_RATES) - 1, step))

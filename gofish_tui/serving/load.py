"""How busy the server is, and what it gives up to keep keys quick."""

import time
from collections.abc import Callable

#: Frames a second for motion. At 0 moves are shown without it, and below 0 without pauses.
STEPS = (12, 6, 0, -1)
WINDOW_SECONDS = 0.5
#: The share of a core above which it goes down a step, and below which it may come back up.
BUSY, QUIET = 0.55, 0.3
#: Coming back is slow, or the load would return as soon as it had gone.
REST_SECONDS = 10
#: Above this share at the last step there is nothing left to give up. A short rush is borne.
FULL, FULL_SECONDS = 0.8, 2


class Load:
    """Nothing ticks: it measures when asked."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        cpu: Callable[[], float] = time.process_time,
    ) -> None:
        self._clock, self._cpu = clock, cpu
        self._since, self._used = clock(), cpu()
        self._step, self._full_for, self._quiet_for = 0, 0.0, 0.0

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
        share = (self._cpu() - self._used) / seconds
        self._since, self._used = self._clock(), self._cpu()
        full = share > FULL and self._step == len(STEPS) - 1
        self._full_for = self._full_for + seconds if full else 0
        self._quiet_for = self._quiet_for + seconds if share < QUIET else 0
        rests, self._quiet_for = divmod(self._quiet_for, REST_SECONDS)
        self._step = max(0, min(len(STEPS) - 1, self._step + (share > BUSY) - int(rests)))

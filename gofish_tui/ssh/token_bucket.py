"""A rate limit that allows bursts."""

from math import inf

from gofish_tui.ui.internals import now

from . import limits


class TokenBucket:
    """Time that is earned as it passes, and can be saved up for a burst."""

    def __init__(self) -> None:
        self._paid_until = -inf

    @property
    def full(self) -> bool:
        return self._paid_until <= now() - limits.BURST_SECONDS

    def spend(self, seconds: float) -> float:
        """Returns how long to wait before going on. A debt is never carried past a few seconds."""
        moment = now()
        paid_until = max(self._paid_until, moment - limits.BURST_SECONDS) + seconds
        self._paid_until = min(paid_until, moment + limits.MAX_WAIT_SECONDS)
        return max(0.0, self._paid_until - moment)

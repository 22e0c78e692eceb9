"""A rate limit that allows bursts."""

from math import inf
from time import monotonic

from . import limits


class TokenBucket:
    """A token bucket for rate limiting, in which each token is one second.

    The bucket gains one token each second, and holds at most ``BURST_SECONDS``.
    """

    def __init__(self) -> None:
        self._paid_until = -inf

    @property
    def balance(self) -> float:
        """The seconds saved up. Negative if seconds are owed."""
        return min(monotonic() - self._paid_until, limits.BURST_SECONDS)

    @property
    def is_full(self) -> bool:
        return self.balance >= limits.BURST_SECONDS

    def spend(self, seconds: float, most_owed: float = limits.MAX_THROTTLE_SECONDS) -> float:
        """Spend ``seconds`` of the balance, and return how many seconds to wait.

        The balance never falls more than ``most_owed`` seconds below zero.
        """
        moment = monotonic()
        paid_until = max(self._paid_until, moment - limits.BURST_SECONDS) + seconds
        self._paid_until = min(paid_until, moment + most_owed)
        return max(0.0, self._paid_until - moment)

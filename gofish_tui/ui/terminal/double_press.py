"""A double click or a double tap is one action, whatever comes under the second half."""

from math import inf

from textual.geometry import Offset

_DOUBLE_CLICK_CELLS = 2
#: Actions that move through something, where two quick presses mean two steps.
_STEPS = ("step", "scroll", "choose", "turn")


def is_near(one: Offset, other: Offset) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= _DOUBLE_CLICK_CELLS


class DoublePress:
    def __init__(self, longest_gap: float) -> None:
        self._longest_gap = longest_gap
        #: Whether the press being handled is the second half of a double one.
        self.is_second = False
        #: When the latest press that was not a second half arrived.
        self.first_at = -inf
        self._first_point: Offset | None = None
        self._first_actions: set[str] = set()

    @property
    def is_spent(self) -> bool:
        """Whether the press being handled is a second half, and the first has already acted."""
        return self.is_second and bool(self._first_actions)

    def begin(self, time: float, point: Offset | None) -> None:
        """A page's button has no point. It may have lain over any part of the screen."""
        first = self._first_point
        same_place = first is None or (point is not None and is_near(point, first))
        self.is_second = same_place and time - self.first_at < self._longest_gap
        if not self.is_second:
            self.first_at = time
            self._first_point = point
            self._first_actions = set()

    def end(self) -> None:
        self.is_second = False

    def forget(self) -> None:
        """After a key, the next press is a first."""
        self.is_second = False
        self.first_at = -inf

    def allows(self, action: str) -> bool:
        """Call it with the name of each action that is about to run."""
        if self.is_spent:
            return action in _STEPS and action in self._first_actions
        if not self.is_second:
            self._first_actions.add(action)
        return True

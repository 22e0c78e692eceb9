"""Makes a double click or tap count once, even if the first press changes the screen."""

from math import inf

from textual.geometry import Offset

_MAX_DOUBLE_CLICK_DISTANCE = 2
#: The actions for which two quick presses mean two steps, such as scrolling.
_REPEATABLE_ACTIONS = ("step", "scroll", "choose", "turn")


def is_near(one: Offset, other: Offset) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= _MAX_DOUBLE_CLICK_DISTANCE


class DoublePress:
    def __init__(self, longest_gap: float) -> None:
        self._longest_gap = longest_gap
        #: Whether the press being handled is the second of a double click or tap.
        self.is_second = False
        #: When the first press of the latest single or double click arrived.
        self.first_at = -inf
        self._first_point: Offset | None = None
        self._first_actions: set[str] = set()

    @property
    def is_repeat_of_action(self) -> bool:
        """Whether this press is the second of a double click, and the first one ran an action."""
        return self.is_second and bool(self._first_actions)

    def record_press(self, time: float, point: Offset | None) -> None:
        """Record a press.

        ``point`` is None for a web page's button. After such a press, a second press at any
        position counts as being in the same place.
        """
        first = self._first_point
        same_place = first is None or (point is not None and is_near(point, first))
        self.is_second = same_place and time - self.first_at < self._longest_gap
        if not self.is_second:
            self.first_at = time
            self._first_point = point
            self._first_actions = set()

    def end(self) -> None:
        self.is_second = False

    def reset(self) -> None:
        """Make the next press count as a first click.

        Call this when a key is pressed between clicks.
        """
        self.is_second = False
        self.first_at = -inf

    def allows(self, action: str) -> bool:
        """Return whether an action may run for this press. Call it before every action."""
        if self.is_repeat_of_action:
            return action in _REPEATABLE_ACTIONS and action in self._first_actions
        if not self.is_second:
            self._first_actions.add(action)
        return True

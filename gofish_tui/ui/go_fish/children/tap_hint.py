"""Times the animated finger that shows a small child what to tap next."""

from ...terminal.keyboard import now
from ..game_table import TurnState
from ..scene import Scene

FINGER_STEP_SECONDS = 0.4
#: The finger appears at once for this many of the child's first moves in each deal. After that, it
#: appears only if the child hesitates.
_GUIDED_ASKS_PER_DEAL = 3
_HESITATION_SECONDS = 5.0
#: The pointing finger's animation stops at this step, so that an abandoned table sends no more
#: frames.
_LAST_FINGER_STEP = 60


class FingerTiming:
    def __init__(self) -> None:
        self._waiting_for: object = None
        self._starts_at = 0.0

    def restart_if_changed(self, scene: Scene, turn_state: TurnState) -> None:
        """Restart the finger's animation if the child now has something different to tap."""
        view = scene.view
        waiting_for = (len(view.history), turn_state.rank)
        if not turn_state.may_ask:
            self._waiting_for = None
        elif waiting_for != self._waiting_for:
            asks = view.movers.count(scene.home)
            self._waiting_for = waiting_for
            self._starts_at = now() + (0 if asks < _GUIDED_ASKS_PER_DEAL else _HESITATION_SECONDS)

    def show_now(self) -> None:
        """Show the finger at once, without waiting for the child to hesitate."""
        self._starts_at = now()

    @property
    def step(self) -> int | None:
        """The finger's current animation step, or None while it is hidden."""
        if self._waiting_for is None or now() < self._starts_at:
            return None
        return min(_LAST_FINGER_STEP, int((now() - self._starts_at) / FINGER_STEP_SECONDS))

    @property
    def seconds_to_next_step(self) -> float | None:
        if self._waiting_for is None or self.step == _LAST_FINGER_STEP:
            return None
        return max(FINGER_STEP_SECONDS, self._starts_at - now())

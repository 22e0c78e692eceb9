"""What changes at a table by itself: clocks, confetti, old chat, and a child's guiding finger."""

from gofish_tui.model import events
from gofish_tui.model.table import TableModel

from ..terminal.keyboard import now
from .fresh_chat import FreshChat
from .tap_hint import TapHint

_CONFETTI_SECONDS = 1.2
_CONFETTI_FRAME = 0.1


class Timers:
    def __init__(self, model: TableModel) -> None:
        self._model = model
        self.tap_hint = TapHint(model)
        self.chat = FreshChat(model.update.chat or ())
        self._updated_at = now()
        self._confetti_began: float | None = None

    def hear(self, event: events.TableEvent, *, motion: bool) -> None:
        if isinstance(event, events.Updated):
            self._updated_at = now()
        elif isinstance(event, events.DealEnded):
            self._confetti_began = now() if event.won and motion else None

    def stop_confetti(self) -> None:
        self._confetti_began = None

    @property
    def clocks(self) -> tuple[int | None, ...]:
        """The seconds left for each seat."""
        passed = now() - self._updated_at
        return tuple(
            None if seat.seconds_left is None else max(0, round(seat.seconds_left - passed))
            for seat in self._model.update.seats
        )

    @property
    def confetti(self) -> float | None:
        """How far it has fallen, while it falls."""
        began = self._confetti_began
        fallen = 1 if began is None else (now() - began) / _CONFETTI_SECONDS
        return fallen if fallen < 1 else None

    @property
    def seconds_to_next_change(self) -> float | None:
        if self.confetti is not None:
            return _CONFETTI_FRAME
        finger = self.tap_hint.seconds_to_next_step
        if finger is None and not (any(self.clocks) or self.chat.is_ageing):
            return None
        return min(1, finger or 1)

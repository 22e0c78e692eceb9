"""Tracks what changes with time alone: the seats' turn clocks, and which chat lines are recent."""

from gofish_tui.tables.values.link import Update

from ..terminal.keyboard import now
from .chat.fresh import RecentChat


class TableTimers:
    def __init__(self, update: Update) -> None:
        self.chat = RecentChat(update.chat or ())
        self._update = update
        self._updated_at = now()

    def apply_update(self, update: Update) -> bool:
        """Restart the clocks from an update, and return whether it has new lines of chat."""
        self._update = update
        self._updated_at = now()
        return self.chat.update(update.chat or ())

    @property
    def clocks(self) -> tuple[int | None, ...]:
        """The seconds that each seat has left to move, or None if its clock is not running."""
        passed = now() - self._updated_at
        return tuple(
            None if seat.seconds_left is None else max(0, round(seat.seconds_left - passed))
            for seat in self._update.seats
        )

    @property
    def are_running(self) -> bool:
        return any(self.clocks) or self.chat.has_expiring_lines

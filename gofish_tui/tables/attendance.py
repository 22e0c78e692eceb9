"""Who is at a table, and the clocks on those who keep others waiting."""

import asyncio
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal

from .link import Presence


@dataclass(frozen=True, slots=True)
class Patience:
    """Seconds before a bot covers. An idle player is warned for the last third."""

    away: float = 30
    idle: float = 90


@dataclass(frozen=True, slots=True)
class _Clock:
    reason: Literal["away", "idle"]
    timer: asyncio.TimerHandle
    #: None while an idle player has not been warned yet.
    deadline: float | None


class Attendance:
    def __init__(self, patience: Patience | None, changed: Callable[[], None]) -> None:
        self.here: set[int] = set()
        self.covered: set[int] = set()
        self._patience = patience
        self._changed = changed
        self._clocks: dict[int, _Clock] = {}

    @property
    def active(self) -> set[int]:
        return self.here - self.covered

    def status(self, seat: int) -> tuple[Presence, float | None]:
        if seat in self.covered:
            return "covered", None
        clock = self._clocks.get(seat)
        if clock and clock.deadline is not None:
            return clock.reason, clock.deadline
        return "here" if seat in self.here else "away", None

    def mark_active(self, seat: int) -> None:
        self.here.add(seat)
        self.covered.discard(seat)
        self._stop(seat)

    def wind(self, humans: Collection[int], awaited: Collection[int]) -> None:
        """Run a clock on each seat that is away or awaited, while anyone else is there."""
        if self._patience is None:
            return
        for seat in {*humans, *self._clocks}:
            matters = seat in humans and seat not in self.covered and bool(self.active - {seat})
            away = seat not in self.here
            reason = "away" if away else "idle" if seat in awaited else None
            clock = self._clocks.get(seat)
            if matters and clock and clock.reason == reason:
                continue
            self._stop(seat)
            if matters and away:
                self._count_down(seat, "away", self._patience.away)
            elif matters and reason:
                quiet, warned = self._patience.idle * 2 / 3, self._patience.idle / 3
                timer = asyncio.get_running_loop().call_later(quiet, self._warn, seat, warned)
                self._clocks[seat] = _Clock("idle", timer, None)

    def _warn(self, seat: int, seconds: float) -> None:
        self._count_down(seat, "idle", seconds)
        self._changed()

    def _count_down(self, seat: int, reason: Literal["away", "idle"], seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._cover, seat)
        self._clocks[seat] = _Clock(reason, timer, time.monotonic() + seconds)

    def _cover(self, seat: int) -> None:
        self._stop(seat)
        self.covered.add(seat)
        self._changed()

    def _stop(self, seat: int) -> None:
        if clock := self._clocks.pop(seat, None):
            clock.timer.cancel()

"""Advances a playback in real time. No timer runs once the screen has caught up."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from textual.screen import Screen

from ..terminal.keyboard import now
from .playback import Beat, Playback

#: A timer that fires this early still ends the beat.
_SLACK_SECONDS = 0.005


class Tempo(NamedTuple):
    #: Each beat's duration is multiplied by this. At 0, moves appear at once.
    pace: float
    #: Frames a second. At 0 nothing is animated, and below 0 there are no pauses between moves
    #: either.
    frame_rate: int


class Pacer:
    def __init__(
        self,
        screen: Screen[Any],
        playback: Playback[Any],
        tempo: Callable[[], Tempo],
        on_beat: Callable[[], None],
        on_frame: Callable[[], None],
    ) -> None:
        """``on_beat`` is called for a new scene, and ``on_frame`` for motion over the same one."""
        self._screen = screen
        self._playback = playback
        self._tempo = tempo
        self._on_beat = on_beat
        self._on_frame = on_frame
        self.paused = False
        #: Frames a second during this beat, or 0 if nothing moves.
        self._frame_rate = 0.0
        self._began = 0.0
        self._ends = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._due = asyncio.Event()

    async def run(self) -> None:
        """Advance the playback for as long as the screen lasts.

        A worker for each move would be costly.
        """
        while await self._due.wait():
            self.play_on()

    def play_on(self) -> None:
        """Show what is due now, and go on until the screen has caught up."""
        self._due.clear()
        if self._timer:
            self._timer.cancel()
        if wait := self._advance():
            self._timer = asyncio.get_running_loop().call_later(wait, self._due.set)

    def hurry(self) -> None:
        self._playback.hurry()
        self.play_on()

    def skip(self) -> None:
        self._playback.skip()
        self.play_on()

    @property
    def motion(self) -> tuple[Beat, float] | None:
        """The current beat and its progress from 0 to 1. A beat that is not animated is at 1."""
        beat = self._playback.beat
        if beat and self._frame_rate:
            elapsed = now() - self._began + 0.5 / self._frame_rate
            return beat, min(1.0, elapsed / (self._ends - self._began))
        return (beat, 1.0) if beat and not beat.frames else None

    def _advance(self) -> float:
        """Returns how long until the next frame or beat, or 0 if there is none to come."""
        playback = self._playback
        moment = now()
        active = self._screen.is_active
        due = playback.beat is None or moment >= self._ends - _SLACK_SECONDS
        if due and playback.behind and not self.paused:
            pace, rate = self._tempo()
            if not pace or rate < 0:
                playback.skip()
            elif active and (beat := playback.step(rate > 0)):
                self._began = moment
                self._ends = moment + beat.seconds * pace
                self._frame_rate = min(rate, beat.frames / (beat.seconds * pace))
        if due or not playback.beat:
            self._on_beat()
        else:
            self._on_frame()
        if not (playback.beat and active):
            return 0
        left = self._ends - moment
        return max(0.001, left / max(1, round(left * self._frame_rate)))

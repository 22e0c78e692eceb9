"""Steps through a playback's animation in real time.

No timer runs once every move has been shown.
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from textual.screen import Screen

from ..terminal.keyboard import now
from .playback import Beat, Playback

#: A beat counts as finished if the timer fires within this many seconds of its end.
_TIMER_TOLERANCE_SECONDS = 0.005


class Tempo(NamedTuple):
    #: Each beat's duration is multiplied by this. At 0, moves appear at once.
    pace: float
    #: Frames per second. 0 turns animation off, and a negative number also turns off the pauses
    #: between moves.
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
        """``on_beat`` is called when a beat begins, and ``on_frame`` for each later frame of it."""
        self._screen = screen
        self._playback = playback
        self._tempo = tempo
        self._on_beat = on_beat
        self._on_frame = on_frame
        self.paused = False
        #: The frames per second during the current beat, or 0 if it is not animated.
        self._frame_rate = 0.0
        self._beat_began_at = 0.0
        self._beat_ends_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._timer_fired = asyncio.Event()

    async def run(self, batch_into_one_frame: Callable[[], AbstractContextManager[None]]) -> None:
        """Advance the playback whenever its timer fires, until the screen closes.

        One long-lived worker costs less than starting one for each move.
        """
        while await self._timer_fired.wait():
            with batch_into_one_frame():
                self.resume()

    def resume(self) -> None:
        """Show the beat or frame that is due now, and set a timer for the next one."""
        self._timer_fired.clear()
        if self._timer:
            self._timer.cancel()
        if wait := self._advance():
            self._timer = asyncio.get_running_loop().call_later(wait, self._timer_fired.set)

    def hurry(self) -> None:
        self._playback.hurry()
        self.resume()

    def skip(self) -> None:
        self._playback.skip()
        self.resume()

    @property
    def motion(self) -> tuple[Beat, float] | None:
        """The current beat and its progress from 0 to 1. A beat that is not animated is at 1."""
        beat = self._playback.beat
        if beat and self._frame_rate:
            elapsed = now() - self._beat_began_at + 0.5 / self._frame_rate
            return beat, min(1.0, elapsed / (self._beat_ends_at - self._beat_began_at))
        return (beat, 1.0) if beat and not beat.frames else None

    def _advance(self) -> float:
        """Show what is due.

        Return the seconds until the next frame or beat, or 0 if there is none.
        """
        playback = self._playback
        moment = now()
        active = self._screen.is_active
        due = playback.beat is None or moment >= self._beat_ends_at - _TIMER_TOLERANCE_SECONDS
        if due and playback.is_behind and not self.paused:
            pace, rate = self._tempo()
            if not pace or rate < 0:
                playback.skip()
            elif active and (beat := playback.step(rate > 0)):
                self._beat_began_at = moment
                self._beat_ends_at = moment + beat.seconds * pace
                self._frame_rate = min(rate, beat.frames / (beat.seconds * pace))
        if due or not playback.beat:
            self._on_beat()
        else:
            self._on_frame()
        if not (playback.beat and active):
            return 0
        left = self._beat_ends_at - moment
        return max(0.001, left / max(1, round(left * self._frame_rate)))

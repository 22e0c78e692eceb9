"""Decides whether a key or click was meant for the decision that is now on the screen."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from textual.geometry import Offset

from gofish_tui.model.actions import Phase
from gofish_tui.tables.values.link import Update

from ..terminal.double_press import is_near
from ..terminal.keyboard import now
from ..terminal.receipts import SentFrame
from ..terminal.terminal_app import TerminalApp

#: After the table has closed another screen to get the player's attention, input is ignored for
#: this long, since it was probably meant for that screen.
_IGNORE_AFTER_TAKEOVER_SECONDS = 1.5
#: After a key or click skips an animation or closes something, a repeat could make a move by
#: accident. So the same key, or any click, is ignored for _IGNORE_REPEAT_SECONDS. Clicks on the
#: same spot are ignored until there is a gap of _SAME_SPOT_CLICK_GAP_SECONDS between them.
_IGNORE_REPEAT_SECONDS = 0.7
_SAME_SPOT_CLICK_GAP_SECONDS = 1.5


class _Press(NamedTuple):
    time: float
    key: str
    point: Offset | None
    by_pointer: bool


class InputGuard:
    def __init__(self, app: TerminalApp) -> None:
        self._input = app.input
        self._receipts = app.receipts
        #: The decision that the player now faces, and the frame that first showed it.
        self._decision: tuple[Phase, tuple[int, int], int] | None = None
        self._frame: SentFrame | None = None
        #: The frame that first showed that this player can act, after a wait for other people. None
        #: until that frame is sent. Keys typed before it appeared are ignored, even if typing ahead
        #: is allowed.
        self._awaited_frame: SentFrame | None = SentFrame(0, 0.0)
        self._taken_over_at = -inf
        self._dismissal: _Press | None = None

    def record_current_decision(self, phase: Phase, update: Update) -> Callable[[], None] | None:
        """Record which decision the player now faces.

        If it is a new one, return a function to call when the frame that shows it is sent.
        """
        was = self._decision
        self._decision = (phase, update.position, update.takebacks)
        if was == self._decision:
            return None
        self._frame = None
        if (
            was
            and was[0] in ("others", "waiting", "result")
            and update.human_seat_count > len(update.own_seats)
        ):
            self._awaited_frame = None
        return None if phase in ("pacing", "others") else self._note_shown

    def note_new_decision(self) -> Callable[[], None]:
        """Record that the player has a new decision to make outside a game, as in a puzzle.

        Return a function to call once the frame that shows the decision has been sent.
        """
        self._frame = None
        return self._note_shown

    def note_forced_return_to_table(self) -> None:
        self._taken_over_at = now()

    def note_dismissal(self) -> None:
        """Record that the current key or click has skipped an animation or closed something."""
        source = self._input
        self._dismissal = _Press(source.time, source.key, source.point, source.by_pointer)

    def is_repeat_of_dismissing_press(self) -> bool:
        source = self._input
        last = self._dismissal
        if last is None:
            return False
        gap = source.time - last.time
        if not source.by_pointer:
            repeats = (
                last.point is None
                and source.is_repeat_of(last.key)
                and gap < _IGNORE_REPEAT_SECONDS
            )
        elif (
            source.point is not None
            and last.point is not None
            and is_near(source.point, last.point)
        ):
            repeats = gap < _SAME_SPOT_CLICK_GAP_SECONDS
            last = last._replace(time=source.time)
        else:
            repeats = last.by_pointer and gap < _IGNORE_REPEAT_SECONDS
        self._dismissal = last if repeats else None
        return repeats

    async def is_deliberate(self, *, paced: bool) -> bool:
        """Return whether the current key or click is deliberate.

        It is not if it was made before the screen showed that the player could act, if it is an
        accidental repeat, or if it comes from a key held down.
        """
        source = self._input
        if (
            self.is_repeat_of_dismissing_press()
            or source.is_double_press
            or not self._has_seen_decision(paced)
        ):
            return False
        return not (paced and await source.is_key_auto_repeat())

    def _has_seen_decision(self, paced: bool) -> bool:
        source = self._input
        if source.time - self._taken_over_at < _IGNORE_AFTER_TAKEOVER_SECONDS:
            return False
        may_type_ahead = not paced and source.point is None
        frame = self._awaited_frame if may_type_ahead else self._frame
        return frame is not None and source.was_frame_seen_before_input(frame)

    def _note_shown(self) -> None:
        self._frame = self._receipts.request()
        self._awaited_frame = self._awaited_frame or self._frame

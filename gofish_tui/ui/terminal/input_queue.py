"""Delivers keys and clicks one at a time and in order, dropping the accidental ones."""

import asyncio
import unicodedata
from collections import deque
from collections.abc import Awaitable, Callable
from math import inf
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import Screen

from .double_press import DoublePress
from .internals import DirectScreen, is_busy
from .keyboard import AltKey, now
from .receipts import FrameArrived, Receipt, Receipts, SentFrame

#: If the same key arrives again within this time, it is being held down.
HELD_KEY_GAP_SECONDS = 0.2
#: ``FIRST_REPEAT_SECONDS`` is the longest delay before a held key starts repeating.
#: ``NEXT_REPEAT_SECONDS`` is the longest gap between later repeats.
FIRST_REPEAT_SECONDS = 0.7
NEXT_REPEAT_SECONDS = 0.12
DOUBLE_CLICK_SECONDS = 0.4
#: A click this soon after the window gains focus is ignored, as it was made only to focus it.
FOCUSING_CLICK_SECONDS = 0.2
#: If a text field closes while the player is typing, further keys are dropped until the player
#: stops typing for this long.
TYPING_PAUSE_SECONDS = 1.0
MAX_QUEUED_EVENTS = 5000
#: While more events than this are queued, a server stops reading the player's input.
_FULL_QUEUE_LENGTH = 16
#: How long a key or click waits for a late receipt (the terminal's confirmation that it has shown a
#: frame), in case the network has only stalled.
OVERDUE_RECEIPT_WAIT_SECONDS = 1.0
#: The longest that a key waits for the next frame to be drawn, in case no frame comes.
MAX_FRAME_WAIT_SECONDS = 1.0
#: The Alt key combinations that edit text in a field.
ALT_EDITING_KEYS = ("alt+backspace", "alt+b", "alt+f", "alt+d")

_LEFT_BUTTON = 1


class ButtonPress(events.InputEvent):
    """A press of a button on the web page.

    It is handled as a key press, but is dropped if it was made before the player saw the current
    screen.
    """

    def __init__(self, key: events.Key) -> None:
        super().__init__()
        self.key = key


class InputQueue:
    """Delivers each input event only once the previous one has been fully handled.

    Textual gives an event to whichever widget has the focus when it arrives. Without this queue,
    the second of two quick keys could go to the old screen while the first was still opening a new
    one.
    """

    def __init__(
        self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]], receipts: Receipts
    ) -> None:
        #: When the event being handled arrived and, if it is a click, its position.
        self.time = 0.0
        self.point: Offset | None = None
        #: Whether the event is a click, a tap or a web page's button, rather than a real key.
        self.by_pointer = False
        #: Whether the web page shows touch buttons. If it does not, the browser's Back button is
        #: the only one that the player can press.
        self.has_touch_buttons = False
        self.double_press = DoublePress(DOUBLE_CLICK_SECONDS)
        self._app = app
        self._deliver = deliver
        self._receipts = receipts
        self._queued_events: deque[events.Event] = deque()
        self._event_arrived = asyncio.Event()
        self._idle = asyncio.Event()
        #: ``key`` is the key being handled. If the previous input was the same key, ``_key_gap`` is
        #: the number of seconds between the two presses. Otherwise it is infinity.
        self.key = ""
        self._key_gap = 0.0
        #: The key event made by the latest press of a web page's button.
        self._button_key: events.Key | None = None
        self._dropping_click = False
        #: Whether the last input was a letter typed into a field.
        self._typing = False
        self._focused_at: float | None = 0.0
        #: ``_opening_event_time`` is the arrival time of the input event that opened the current
        #: screen. ``_screen_opened_at`` is when that screen finished opening.
        self._opening_event_time = self._screen_opened_at = 0.0
        self._screen_shown = SentFrame(0, 0.0)

    def put(self, event: events.Event) -> None:
        last = self._queued_events[-1] if self._queued_events else None
        if isinstance(event, events.MouseMove) and isinstance(last, events.MouseMove):
            self._queued_events.pop()  # only the last of several mouse movements matters
        if len(self._queued_events) < MAX_QUEUED_EVENTS:
            self._queued_events.append(event)
            self._idle.clear()
            self._event_arrived.set()

    @property
    def idle(self) -> bool:
        return self._idle.is_set()

    @property
    def is_full(self) -> bool:
        return len(self._queued_events) > _FULL_QUEUE_LENGTH

    @property
    def is_double_press(self) -> bool:
        """Whether the input being handled is the second half of a double click or tap."""
        return self.double_press.is_second

    @property
    def window_has_focus(self) -> bool:
        """Whether the window has the focus. Assumed true if the terminal does not report focus."""
        return self._focused_at is not None

    def is_repeat_of(self, key: str) -> bool:
        """Return whether both the input being handled and the one before it are this key."""
        return self.point is None and self.key == key and self._key_gap < inf

    async def drained(self) -> None:
        await self._idle.wait()

    def note_new_screen(self) -> None:
        self._screen_shown = self._receipts.request()

    def was_frame_seen_before_input(self, shown: SentFrame) -> bool:
        """Return whether the given frame was on screen when the player made the current input."""
        return self._receipts.was_seen(shown, self.time)

    async def is_key_auto_repeat(self) -> bool:
        """Return whether the current key is an auto-repeat, waiting briefly if that is unclear."""
        if self.point is not None or self._key_gap > FIRST_REPEAT_SECONDS:
            return False
        if self._key_gap > HELD_KEY_GAP_SECONDS:
            await asyncio.sleep(self.time + NEXT_REPEAT_SECONDS - now())
            following = self._queued_events[0] if self._queued_events else None
            return isinstance(following, events.Key) and following.key.lower() == self.key
        return True

    async def run(self) -> None:
        while True:
            while self._queued_events:
                if self._needs_layout(self._queued_events[0]):
                    await _wait_for_frame(self._app.screen)
                event = self._queued_events.popleft()
                is_press = isinstance(event, events.Key | events.MouseDown)
                if is_press and self._receipts.is_overdue(event.time):
                    await self._wait_for_overdue_receipt(event.time + OVERDUE_RECEIPT_WAIT_SECONDS)
                screen = self._app.screen
                if self._should_deliver(event):
                    await self._deliver_and_wait(event)
                if isinstance(event, events.Key | events.MouseUp):
                    self.double_press.end()
                if self._app.screen is not screen:
                    self._opening_event_time = event.time
                    self._screen_opened_at = now()
            self._idle.set()
            self._event_arrived.clear()
            await self._event_arrived.wait()

    async def _wait_for_overdue_receipt(self, deadline: float) -> None:
        await asyncio.sleep(deadline - now())
        # If the queue is full, the receipt may have arrived without being read yet.
        if self.is_full or any(map(self._receipts.is_new_receipt, self._queued_events)):
            self._receipts.restart_receipt_timeout()
        else:
            self._receipts.stop_waiting_for_receipts()

    def _needs_layout(self, event: events.Event) -> bool:
        """Return whether this event must wait until the next frame has been laid out.

        Most keys must wait, since Textual uses the last frame's layout to move the focus and to
        scroll. The exceptions are typed text, a repeated key, and any key at a table.
        """
        screen = self._app.screen
        at_table = isinstance(screen, DirectScreen) and screen.bypasses_compositor
        return isinstance(event, events.Key) and not (
            at_table or self._typing or self.is_repeat_of(event.key)
        )

    def _should_deliver(self, event: events.Event) -> bool:
        """Update the queue's state for an event, and return whether the app should get it."""
        if isinstance(event, Receipt | events.CursorPosition):
            self._receipts.record(event)
            return False
        if isinstance(event, FrameArrived):
            self._receipts.note_arrival(event.number, event.time)
            return False
        if isinstance(event, ButtonPress):
            if self._receipts.was_seen(self._screen_shown, event.time):
                event.key.time = event.time
                self._typing = False
                self._button_key = event.key
                self._queued_events.appendleft(event.key)
            return False
        if isinstance(event, events.AppBlur | events.AppFocus):
            self._focused_at = event.time if isinstance(event, events.AppFocus) else None
            return False
        if isinstance(event, events.Key):
            return self._should_deliver_key(event)
        if isinstance(event, events.MouseDown):
            self._dropping_click = not self._should_deliver_click(event)
        if isinstance(event, events.MouseDown | events.MouseUp):
            return not self._dropping_click
        return True

    def _should_deliver_key(self, event: events.Key) -> bool:
        in_field = self._app.focused is not None and self._app.focused.check_consume_key("a", "a")
        if isinstance(event, AltKey):
            keys = []
            if in_field and event.key in ALT_EDITING_KEYS:
                # Deliver it as a plain Key, since Textual would not call ``on_key`` for a subclass.
                keys = [events.Key(event.key, None)]
            elif event.time == self._opening_event_time:
                # This key arrived together with the key that opened the screen. So it is probably
                # two presses, Esc and then another key, rather than an Alt combination.
                keys = [events.Key("escape", "\x1b"), event.second]
            for key in reversed(keys):
                key.time = event.time
                self._queued_events.appendleft(key)
            return False
        stray = self._typing and not in_field and event.time - self.time < TYPING_PAUSE_SECONDS
        self._typing = (in_field or stray) and (event.is_printable or event.key == "backspace")
        if stray and (self._typing or event.key == "enter"):
            self.time = event.time
            return False
        if event.is_printable and event.character and not in_field:
            plain = unicodedata.normalize("NFKC", event.character).casefold()
            if plain.isascii() and plain.isalnum() and len(plain) == 1:
                event.key = plain
        same = event.key == self.key and self.point is None
        self.key = event.key
        self._key_gap = event.time - self.time if same else inf
        self.time = event.time
        self.point = None
        self.by_pointer = self.has_touch_buttons and event is self._button_key
        if self.by_pointer:
            self.double_press.record_press(event.time, None)
        else:
            self.double_press.reset()
        self._focused_at = self._focused_at or 0.0  # a key proves that the window has the focus
        return True

    def _should_deliver_click(self, event: events.MouseDown) -> bool:
        focused_at = self._focused_at
        self._focused_at = 0.0
        if event.button != _LEFT_BUTTON:
            return False
        if focused_at is None or (focused_at and event.time - focused_at < FOCUSING_CLICK_SECONDS):
            return False
        self.time = event.time
        self.point = event.screen_offset
        self.by_pointer = True
        self._typing = False
        self.double_press.record_press(event.time, self.point)
        # Drop a click that was made before this screen opened, or that completes the double click
        # which opened it.
        if event.time < self._screen_opened_at or (
            self.is_double_press and self.double_press.first_at <= self._screen_opened_at
        ):
            return False
        return self.was_frame_seen_before_input(self._screen_shown)

    async def _deliver_and_wait(self, event: events.Event) -> None:
        app = self._app
        target: DOMNode = app.focused or app.screen
        if isinstance(event, events.MouseEvent):
            try:
                target, _ = app.get_widget_at(event.x, event.y)
            except NoWidget:
                return
        await self._deliver(event)
        if isinstance(event, events.MouseMove):
            return
        # Wait until all the handlers have finished. Loop, since one may post a message to another
        # widget or move the focus.
        while await _wait_for_busy_ancestor(target) or await _wait_for_busy_ancestor(
            app.focused or app.screen
        ):
            pass


async def _wait_for_frame(screen: Screen[Any]) -> None:
    """Wait for the next frame.

    Unlike ``wait_for_refresh``, this also returns if the screen closes.
    """
    marker = _CallbackFuture()
    if screen.call_after_refresh(marker.finish):
        await asyncio.wait(
            (marker, screen.task),
            timeout=MAX_FRAME_WAIT_SECONDS,
            return_when=asyncio.FIRST_COMPLETED,
        )


async def _wait_for_busy_ancestor(target: DOMNode) -> bool:
    """Wait until the nearest busy widget has handled its messages.

    The search starts at the target and goes up through its ancestors. Return False if none was
    busy.
    """
    for node in target.ancestors_with_self:
        if node.is_running and is_busy(node):
            marker = _CallbackFuture()
            if node.post_message(events.Callback(marker.finish)):
                # Stop waiting if the widget is removed. The app itself always outlives this wait.
                ends = () if isinstance(node, App) else (node.task,)
                await asyncio.wait((marker, *ends), return_when=asyncio.FIRST_COMPLETED)
                return True
    return False


class _CallbackFuture(asyncio.Future[None]):
    def finish(self) -> None:
        """Mark the future as done.

        This method exists to be passed as a callback, since Textual is slow to call a lambda or a
        partial.
        """
        self.set_result(None)

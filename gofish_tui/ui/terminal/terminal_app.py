"""An app that handles its input strictly in order, and sends frames to one player's terminal."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.console import Console
from textual import events, on
from textual.driver import Driver
from textual.message import Message

from .frames import Frames
from .input_queue import InputQueue
from .internals import SharedApp, blocking_system_exit
from .receipts import FrameArrived, Receipt, Receipts
from .window import Window

_MOUSE_MODE_TEMPLATE = "\x1b[?1000{0}\x1b[?1003{0}\x1b[?1006{0}"
_QUEUED_EVENTS = (
    *(events.InputEvent, events.Paste, events.AppFocus, events.AppBlur),
    *(events.CursorPosition, Receipt, FrameArrived),
)
#: These keys skip the input queue, so that they work even if it is stuck.
_URGENT_KEYS = ("ctrl+c", "ctrl+z")


#: ``_WIDTH_PROBE`` measures how wide the terminal draws two symbols. It writes them on a row that
#: receipts never use, asks where the cursor is, and erases them.
_PROBE_ROW = 14
_PROBE_SYMBOLS = "▄♠"
_WIDTH_PROBE = f"\x1b[{_PROBE_ROW + 1};1H{_PROBE_SYMBOLS}\x1b[6n\r\x1b[K"


class SymbolsTooWide(Message):
    """Posted if the terminal draws symbols such as ♠ two cells wide, where the game expects one."""


class TerminalLagged(Message):
    """Posted when a key or click is dropped because the terminal was still showing an older
    frame."""


def is_tmux(environment: Mapping[str, str]) -> bool:
    """Return whether the player is in tmux, whose older versions set ``TERM`` to ``screen``."""
    return "TMUX" in environment or environment.get("TERM", "").startswith(("tmux", "screen"))


def mouse_mode_codes(on: bool) -> str:
    """Return the escape codes that turn mouse reporting on or off."""
    return _MOUSE_MODE_TEMPLATE.format("h" if on else "l")


class TerminalApp(SharedApp):
    """An app whose output all passes through ``frames``.

    Its driver must set ``send`` and ``flush``.
    """

    def __init__(self, frames: Frames, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.frames = frames
        self.receipts = Receipts(frames, lambda: self.flush(), self._report_lag)
        self.input = InputQueue(self, self._deliver, self.receipts)
        self.mouse_on = False
        self.in_tmux = False
        self.animation_level = "none"  # animated scrolling would send a dozen frames
        #: A function that writes text straight to the terminal. The driver sets it.
        self.send: Callable[[str], None] = lambda data: None
        #: A function that sends the changes waiting in ``frames``. The driver sets it.
        self.flush: Callable[[], None] = lambda: None
        self.window = Window(lambda data: self.send(data))
        # Render in true colour whatever the terminal, since Rich shares one cache of style codes
        # among all apps. ``frames`` reduces the colours afterwards.
        self.console = Console(
            color_system="truecolor",
            file=self.console.file,
            highlight=False,
            emoji=False,
            legacy_windows=False,
            force_terminal=True,
            safe_box=False,
        )

    def use_mouse(self, wanted: bool) -> None:
        if wanted != self.mouse_on:
            self.mouse_on = wanted
            self.send(mouse_mode_codes(wanted))

    def repaint_terminal(self, *_: Any) -> None:
        """Send the whole screen again, when the terminal may have lost or missed some of it."""
        self.frames.forget_screen(*self.size)
        self.refresh()
        self.call_after_refresh(self.receipts.request_again)

    def _report_lag(self) -> None:
        self.post_message(TerminalLagged())

    @on(events.Mount)
    def _set_up_terminal(self) -> None:
        self.frames.forget_screen(*self.size)
        if not self.frames.ascii:
            self.send(_WIDTH_PROBE)
        self.app_resume_signal.subscribe(self, self.repaint_terminal)
        self.app_suspend_signal.subscribe(self, self._restore_title, immediate=True)
        self.run_worker(self.input.run())

    def _restore_title(self, *_: Any) -> None:
        self.window.set_title("")

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self.size:
            self.frames.forget_screen(*event.size)
            self.call_later(self.repaint_terminal)

    async def on_event(self, event: events.Event) -> None:
        urgent = isinstance(event, events.Key) and event.key in _URGENT_KEYS
        if isinstance(event, events.CursorPosition) and event.y == _PROBE_ROW:
            if event.x > len(_PROBE_SYMBOLS):
                self.post_message(SymbolsTooWide())
        elif isinstance(event, _QUEUED_EVENTS) and not (event.is_forwarded or urgent):
            self.input.put(event)
        else:
            if urgent:
                self.input.double_press.reset()
            await super().on_event(event)

    async def before_input(self, event: events.Event) -> bool:
        """Called just before each input event is delivered. Return False to drop the event."""
        return True

    async def _deliver(self, event: events.Event) -> None:
        with blocking_system_exit():
            if await self.before_input(event):
                await super().on_event(event)
